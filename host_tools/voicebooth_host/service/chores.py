"""What is done for one booth from time to time: archiving its news, and each night a seal and a backup."""

import logging
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from voicebooth.errors import BoothError
from voicebooth_host.client.operations import Booth, backup
from voicebooth_host.service.alerts.alert import ARCHIVE_FAILED, BACKUP_FAILED, LOG_HARMED, noticed_now
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.backups import Backups
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts
from voicebooth_host.service.sealed_log import SealedLog

RETRY_SECONDS = 900
log = logging.getLogger(__name__)


class Chores:
    def __init__(
        self,
        booth: Booth,
        facts: Facts,
        database: Database,
        laptop_folder: Path,
        now: Callable[[], float] = time.time,
    ) -> None:
        self._booth = booth
        self._facts = facts
        self._database = database
        self._laptop_folder = laptop_folder
        self._now = now
        self._backups = Backups(database, laptop_folder)
        self._logs: dict[str, SealedLog] = {}
        self._failed_at: dict[str, float] = {}

    def archive(self) -> None:
        """A fault that lasts is told at night, when the seal fails."""
        copy = self._log().copy
        copy.catch_up(self._booth)
        if copy.run > self._facts.get(f"run {copy.path.name}", 1):
            with self._database.together():
                self._alert(LOG_HARMED, "The log was lost, cut short or rewritten. The archive has the old.")
                self._facts.set(f"run {copy.path.name}", copy.run)

    def nightly(self) -> None:
        """What is due. A night that was missed is made up, and a failure is told once a night."""
        night = self._backups.routine().night(datetime.fromtimestamp(self._now()))
        self._once("sealed", str(night), ARCHIVE_FAILED, self._seal)
        self._once(
            "backed up",
            str(night),
            BACKUP_FAILED,
            lambda: self._backups.make(self._booth, self._mark(), night),
        )

    def _once(self, done: str, night: str, failure: str, work: Callable[[], object]) -> None:
        failed_at = self._failed_at.get(done)
        if self._facts.get(done) == night or (failed_at and abs(self._now() - failed_at) < RETRY_SECONDS):
            return
        try:
            work()
        except Exception as error:  # whatever the cause, someone must hear that it was not done
            self._failed_at[done] = self._now()
            why = error.message if isinstance(error, BoothError) else f"{error}."
            with self._database.together():
                self._facts.set(f"why not {done}", why)
                if self._facts.get(failure) != night:
                    self._alert(failure, f"The booth was not {done} for {night}. {why}")
                    self._facts.set(failure, night)
        else:
            self._facts.set(done, night)
            log.info("%s: %s for %s.", self._booth.name, done, night)

    def _seal(self) -> None:
        if problems := self._log().seal(self._booth):
            self._alert(LOG_HARMED, " ".join(problems[:5]))

    def _mark(self) -> str:
        """It changes when the booth loses its records, so what was saved before then is left alone."""
        mark = backup.target(self._booth)["mark"]
        mark = mark if mark.isalnum() else "unmarked"
        if self._facts.get("mark") != mark:
            self._facts.set("mark", mark)
        return mark

    def _log(self) -> SealedLog:
        mark = self._mark()
        if mark not in self._logs:
            self._logs[mark] = SealedLog(self._laptop_folder, mark)
        return self._logs[mark]

    def _alert(self, kind: str, text: str) -> None:
        Outbox(self._database).post(noticed_now(self._booth.name, kind, text))
