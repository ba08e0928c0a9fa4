"""Keeps the booths in step with this computer's copy of the site, and tells when one falls behind."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext

from voicebooth.errors import BoothError
from voicebooth_host.admin import sync
from voicebooth_host.client import Client
from voicebooth_host.service.alerts.alert import OUT_OF_STEP, noticed_now
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts

LATE_SECONDS = 60
_APART = "It has people of its own, and was never synced with this site. Run `voicebooth sync` to join it."
log = logging.getLogger(__name__)


class InStep:
    def __init__(self, copy: sync.SiteCopy, database: Database, now: Callable[[], float] = time.time) -> None:
        self._copy = copy
        self._database = database
        self._facts = Facts(database)
        self._now = now
        self._meeting = threading.Lock()
        self._failing: dict[str, tuple[float, str]] = {}  # by booth: since when, and why
        self._revoking_since: dict[str, float] = {}

    def exchange(self, client: Client) -> bool:
        """Returns whether the booth had news for the others."""
        # Joining two sites lets each one's groups in at the other, so that is left to an admin. Booths are
        # met one at a time, or two could each find the copy empty, and become part of it.
        try:
            with nullcontext() if self._copy.roll.named(client.name).met else self._meeting:
                done = sync.exchange(self._copy, client, joins_sites=False)
        except BoothError as error:
            self._note_failure(client.name, error.message)
            raise
        if self._copy.roll.named(client.name).standing == "apart":
            self._note_failure(client.name, _APART)
        else:
            self._failing.pop(client.name, None)
        for warning in done.warnings:
            log.warning("%s: %s", client.name, warning)
        return done.learned

    def _note_failure(self, booth: str, why: str) -> None:
        since, _ = self._failing.get(booth, (self._now(), ""))
        self._failing[booth] = since, why

    def pass_over(self, booth: str) -> None:
        """It is out of reach, which its watch tells."""
        self._failing.pop(booth, None)

    def look_for_late_booths(self) -> None:
        """One alert when a booth has lacked a revocation for a minute, and one when it refuses changes."""
        now = self._now()
        revoking = {one["booth"]: one["alarm"] for one in sync.pending(self._copy) if one["alarm"]}
        self._revoking_since = {booth: self._revoking_since.get(booth, now) for booth in revoking}
        faults = {
            f"revoking {booth}": (booth, self._revoking_since[booth], text)
            for booth, text in revoking.items()
        }
        for booth, (since, why) in list(self._failing.items()):
            faults[f"failing {booth}"] = (booth, since, f"Changes do not reach it. {why}")
        before = set(self._facts.get("told late", []))
        late = {key for key, (_, since, _) in faults.items() if key in before or now - since >= LATE_SECONDS}
        if late != before:
            with self._database.together():
                for booth, _, text in (faults[key] for key in sorted(late - before)):
                    Outbox(self._database).post(noticed_now(booth, OUT_OF_STEP, text))
                self._facts.set("told late", sorted(late))
