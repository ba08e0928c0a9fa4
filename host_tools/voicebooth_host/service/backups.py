"""Nightly backups: where and when they are made, and which are kept."""

import re
import secrets
import shutil
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from voicebooth.errors import DISK, BoothError
from voicebooth_host.admin.backup.saving import back_up
from voicebooth_host.client.operations import Booth
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts

SPARE_BYTES = 100_000_000  # alerts must still find room on this disk


class Routine(NamedTuple):
    folder: str
    at: str = "02:30"  # by this computer's clock
    nights: int = 7
    weeks: int = 4

    def night(self, now: datetime) -> date:
        """The date of the latest backup that has fallen due."""
        return now.date() - timedelta(days=now.time() < time.fromisoformat(self.at))

    def kept(self, days: Iterable[date]) -> set[date]:
        """Counted in backups and not in days, so that an outage or a wrong clock never empties the folder."""
        newest_first = sorted(days, reverse=True)
        first_of_week: dict[tuple[int, int], date] = {}
        for day in newest_first[self.nights :]:
            first_of_week[day.isocalendar()[:2]] = day
        return {*newest_first[: self.nights], *list(first_of_week.values())[: self.weeks]}


class Backups:
    def __init__(self, database: Database, laptop_folder: Path) -> None:
        self._database = database
        self._facts = Facts(database)
        self._laptop_folder = laptop_folder

    def routine(self) -> Routine:
        return Routine(str(self._usual_folder()))._replace(**self._facts.get("routine", {}))

    def change_routine(self, changes: dict[str, object]) -> None:
        self._facts.set("routine", self._facts.get("routine", {}) | changes)

    def passphrase(self) -> str:
        """One is made up at first, so that there are backups before anyone has thought about them."""
        with self._database.together():
            if not self._facts.get("passphrase"):
                self.set_passphrase("-".join(secrets.token_hex(3) for _ in range(5)))
            return str(self._facts.get("passphrase"))

    def set_passphrase(self, passphrase: str) -> None:
        self._facts.set("passphrase", passphrase)

    def make(self, booth: Booth, mark: str, night: date) -> Path:
        """Older backups go only once a whole one is in their place."""
        routine = self.routine()
        folder = Path(routine.folder)
        # A folder that an admin chose may be on a disk that is not mounted.
        if folder == self._usual_folder():
            folder.mkdir(mode=0o700, exist_ok=True)
        elif not folder.is_dir():
            raise BoothError(DISK, f"The folder {folder} is missing.")
        sizes = [path.stat().st_size for path in _files(folder, mark)]
        if shutil.disk_usage(folder).free < SPARE_BYTES + 2 * max(sizes, default=0):
            raise BoothError(DISK, f"The disk of {folder} is nearly full.")
        name = re.sub(r"\W+", "-", booth.name)
        path = folder / f"{name}-{night}-{mark}.vbk"
        outcome = back_up(booth, path, self.passphrase(), self._laptop_folder)
        damaged = bool(outcome.result["damaged"])
        saved = Path(outcome.result["file"])
        if damaged and saved == path:
            saved = path.replace(path.with_suffix(".incomplete.vbk"))
        _rotate(routine, saved, mark, damaged)
        if damaged:
            raise BoothError(DISK, f"Records of the booth are damaged, so {saved.name} is incomplete.")
        return saved

    def _usual_folder(self) -> Path:
        return self._laptop_folder / "backups"


def _files(folder: Path, mark: str) -> dict[Path, tuple[date, str]]:
    """The night and the ending of each file that the service made for these records, and of no other."""
    form = re.compile(
        rf".*-(\d{{4}}-\d\d-\d\d)-{re.escape(mark)}((?:\.incomplete)?\.vbk(?:\.partial|\.new)?)"
    )
    matches = {path: form.fullmatch(path.name) for path in folder.glob(f"*-{mark}.*")}
    return {path: (date.fromisoformat(match[1]), match[2]) for path, match in matches.items() if match}


def _rotate(routine: Routine, newest: Path, mark: str, damaged: bool) -> None:
    files = _files(newest.parent, mark)
    whole = {night for night, ending in files.values() if ending == ".vbk"}
    kept = whole if damaged else routine.kept(whole)
    for path, (night, ending) in files.items():
        if path != newest and not (ending == ".vbk" and night in kept):
            path.unlink()
