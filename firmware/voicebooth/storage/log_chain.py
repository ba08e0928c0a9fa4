"""One hash-chained run of log files, bounded by dropping the oldest."""

from voicebooth.storage import log_lines
from voicebooth.storage.log_lines import FIRST_LINK, event_of, link_of
from voicebooth.storage.records import from_file, to_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voicebooth.storage.disk import Disk
    from voicebooth.storage.log_lines import Event, Filter

_SUMMARY_ROOM = 2560  # bytes at the end of a file in which its summary is looked for


class LogChain:
    """Files are named by the sequence number of their first event.

    The file `bounds` says where the chain should begin and end, so that files removed by hand are missed.
    """

    def __init__(self, disk: "Disk", folder: str, file_size: int, most_files: int) -> None:
        self._disk = disk
        self.folder = folder
        self._file_size = file_size
        self._most_files = most_files
        self._bounds_file = folder + "/bounds"
        self.load()

    def load(self) -> None:
        """Find where the chain ends: at start-up, and after a write that failed part-way."""
        self.files = sorted(int(name) for name in self._disk.names(self.folder) if name.isdigit())
        # Events up to `dropped` have made room, and `dropped_link` was the last one's link.
        self.dropped, self.dropped_link, self.newest = 0, FIRST_LINK, 0
        try:
            bounds = from_file("bounds", self._disk.read(self._bounds_file) or b"") or b""
            dropped, link, newest = bounds.split()
            self.dropped, self.dropped_link, self.newest = int(dropped), link, int(newest)
        except (OSError, ValueError):
            pass
        self.last_seq, self.link = self.dropped, self.dropped_link
        for first in reversed(self.files):
            end = self._end_of(first)
            if end:
                self.last_seq, self.link = end
                break
        content = self.read(self.files[-1]) if self.files else b""
        self._size = len(content)
        unfinished = content.rpartition(b"\n")[2]
        is_whole = log_lines.is_sound(log_lines.mended(unfinished))
        self._missing_end = (b"\n" if is_whole else log_lines.TORN + b"\n") if unfinished else b""
        self.lost_at_end = 0 if is_whole else log_lines.lost_at_end(content)
        last = unfinished or content[:-1].rpartition(b"\n")[2]
        self.ends_badly = (
            bool(self.lost_at_end) or log_lines.mended(last) != last or self.newest > self.last_seq
        )
        self._closed = not self.files or log_lines.is_summary(content[:-1].rpartition(b"\n")[2])
        try:
            # What a killed process wrote counts from now on, so it has to be safe.
            self._disk.sync([self.path(first) for first in self.files[-1:]] + [self.folder])
        except OSError:
            pass

    def path(self, first: int) -> str:
        return f"{self.folder}/{first:012d}"

    def read(self, first: int, offset: int = 0) -> bytes:
        try:
            return self._disk.read(self.path(first), offset) or b""
        except OSError:
            return b""  # shows as a gap

    def write(self, events: "list[Event]") -> None:
        """Append and sync. After an OSError, `load` tells how far it got."""
        while events:
            if not self._closed and self._size >= self._file_size and self.last_seq >= self.files[-1]:
                self._append(log_lines.summarize(self.read(self.files[-1]), self._file_size // 256))
                self._closed = True
            if self._closed:
                self.files.append(events[0]["seq"])
                self._size, self._closed, self._missing_end = 0, False, b""
            lines, link, size = [], self.link, self._size
            for event in events:
                body = log_lines.body_of(event)
                link = log_lines.next_link(link, body)
                lines.append(log_lines.with_checksum(link + b" " + body))
                size += len(lines[-1])
                if size >= self._file_size:
                    break
            self._append(b"".join(lines))
            self.link, self.last_seq = link, events[len(lines) - 1]["seq"]
            events = events[len(lines) :]
            if self.newest < self.files[-1]:
                self._move_bounds()

    def search(self, wanted: "Filter", above: int, below: int, forward: bool) -> "Iterator[Event | None]":
        """Wanted events between two sequence numbers, and None before each file."""
        files = list(self.files)
        for index in range(len(files)) if forward else range(len(files) - 1, -1, -1):
            last = files[index + 1] - 1 if index + 1 < len(files) else self.last_seq
            if files[index] >= below or last <= above:
                continue
            yield None
            if not wanted.is_open:
                ending = self.read(files[index], -_SUMMARY_ROOM)[:-1].rpartition(b"\n")[2]
                if log_lines.rules_out(ending, wanted):
                    continue
            content = self.read(files[index])
            if above >= files[index]:  # following the log: skip what has been seen
                content = content[content.rfind(b"\n", 0, max(0, content.find(f" [{above},".encode()))) + 1 :]
            lines = wanted.narrow(content)
            for line in lines if forward else reversed(lines):
                event = event_of(line)
                if event and above < event["seq"] < below and wanted.matches(event):
                    yield event

    def _end_of(self, first: int) -> "tuple[int, bytes] | None":
        for line in reversed(self.read(first).split(b"\n")):
            event = event_of(line)
            if event:
                return event["seq"], link_of(log_lines.mended(line))
        return None

    def _append(self, data: bytes) -> None:
        path = self.path(self.files[-1])
        data = self._missing_end + data
        self._disk.write(path, data, append=True)
        self._disk.sync([path] if self.newest >= self.files[-1] else [path, self.folder])
        self._size += len(data)
        self._missing_end = b""

    def _move_bounds(self) -> None:
        surplus = self.files[: -self._most_files]
        dropped, link = (surplus and self._end_of(surplus[-1])) or (self.dropped, self.dropped_link)
        spare = self._bounds_file + ".next"
        self._disk.write(spare, to_file("bounds", f"{dropped} {link.decode()} {self.files[-1]}".encode()))
        self._disk.sync([spare])
        self._disk.rename(spare, self._bounds_file)
        self._disk.sync([self.folder])
        self.dropped, self.dropped_link, self.newest = dropped, link, self.files[-1]
        for first in surplus:
            self._disk.remove(self.path(first))
            self.files.remove(first)
