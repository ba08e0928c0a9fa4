"""The laptop's copy of a booth's log, so that each backup fetches only the events since the last one.

It is a file of checksummed lines, each a page of the log as a backup holds it. People are only numbers in it.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import filelock

from voicebooth.link.commands.backup import PAGE_EVENTS
from voicebooth.site.backup_items import pack, unpack
from voicebooth.site.replica import FORMAT
from voicebooth.storage.log_lines import is_sound, with_checksum
from voicebooth_host.admin.backup.contents import LOG
from voicebooth_host.admin.backup.encrypted_file import open_private
from voicebooth_host.admin.backup.paging import Progress
from voicebooth_host.client.operations import Booth, log
from voicebooth_host.client.operations.log import StoredEvent


class LogArchive:
    """A new run begins where a booth lost its log, and counted from 1 again.

    The service and a backup may each have one for the same file: whoever writes first reads what was added.
    """

    def __init__(self, folder: Path, mark: str) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / f"{mark if mark.isalnum() else 'unmarked'}.v{FORMAT}"
        self._lock = filelock.FileLock(self.path.with_suffix(".lock"))
        self.run = 1
        self._size = 0
        self._last: StoredEvent | None = None
        with self._lock:
            self._read_on()

    def items(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while file.tell() < self._size and (line := file.readline()):
                yield line.partition(b" ")[2]

    def extend(self, pages: Iterable[tuple[int, list[StoredEvent]]]) -> None:
        """With those of the events that come after its last."""
        with self._lock:
            self._read_on()
            self._append(pages)

    def catch_up(self, booth: Booth, progress: Progress | None = None) -> None:
        self.extend(self._news(booth, progress))

    def _append(self, pages: Iterable[tuple[int, list[StoredEvent]]]) -> None:
        with open_private(self.path) as file:
            for run, page in pages:
                place = (self.run, self._last["seq"] if self._last else 0)
                if not (events := [event for event in page if (run, event["seq"]) > place]):
                    continue
                key = f"{run}-{events[0]['seq']}"
                item = pack({"format": FORMAT, "kind": LOG, "key": key, "run": run, "events": events})
                self._size += file.write(with_checksum(item.removesuffix(b"\n")))
                self.run, self._last = run, events[-1]
            file.flush()
            os.fsync(file.fileno())

    def _news(self, booth: Booth, progress: Progress | None) -> Iterator[tuple[int, list[StoredEvent]]]:
        run, start = self.run, self._last["seq"] if self._last else 0
        if self._last:
            there = log.page(booth, {}, 1, after=start - 1)["events"]
            if not there or (there[0]["seq"] == start and there[0] != self._last):
                run, start = run + 1, 0
        place: int | None = start
        while place is not None:
            page = log.page(booth, {}, PAGE_EVENTS, after=place)
            place = page["next"]
            yield run, page["events"]
            if progress and place:
                progress(place - start, page["last_seq"] - start)

    def _read_on(self) -> None:
        """What follows a line that is torn or damaged is fetched again."""
        with open_private(self.path) as file:
            if file.seek(0, os.SEEK_END) < self._size:
                self.run, self._size, self._last = 1, 0, None
            file.seek(self._size)
            last = b""
            for line in file:
                if not (line.endswith(b"\n") and is_sound(line[:-1])):
                    if line.endswith(b"\n"):  # the booth may have dropped these events since
                        shutil.copy(self.path, self.path.with_suffix(f".damaged-at-{self._size}"))
                    file.truncate(self._size)
                    break
                self._size, last = self._size + len(line), line
        if last:
            page = unpack(last.partition(b" ")[2])
            self.run, self._last = page["run"], page["events"][-1]
