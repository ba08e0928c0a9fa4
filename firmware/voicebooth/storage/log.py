"""The audit log: numbered events in two chains, so that noise can only ever push out older noise."""

from voicebooth.storage.formats import NO_SPACE, disk_error, folder_name, require_version
from voicebooth.storage.log_chain import LogChain
from voicebooth.storage.log_lines import Filter
from voicebooth.storage.reserve import PIECES, Reserve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from voicebooth.storage.disk import Disk
    from voicebooth.storage.log_lines import Event

VERSION = 1
CAPACITY = 128 * 1024 * 1024
MOST_WAITING = 200  # events in memory, between flushes or while the disk refuses them


class AuditLog:
    """`capacity` is in bytes. Noise gets an eighth as much again."""

    def __init__(self, disk: "Disk", capacity: int = CAPACITY) -> None:
        require_version(disk, "log", VERSION)
        folder = folder_name("log", VERSION)
        file_size = max(2048, min(128 * 1024, capacity // 64))  # a file is read whole, on a Pico too
        files = max(2, capacity // file_size)
        self.main = LogChain(disk, folder + "/main", file_size, files)
        self.noise = LogChain(disk, folder + "/noise", file_size, max(2, files // 8))
        self.last_seq = max(self.main.last_seq, self.main.newest, self.noise.last_seq, self.noise.newest)
        self.last_seq += self.main.lost_at_end  # their numbers are not given out again, so the gap shows
        self.ended_badly = self.main.ends_badly or self.noise.ends_badly  # when it was opened
        self.fault = ""
        self._reserve = Reserve(disk)
        self._waiting: list[tuple[LogChain, Event]] = []

    def append(
        self,
        kind: str,
        time: int,
        person: int = 0,
        reason: str = "",
        details: "dict[str, Any] | None" = None,
        noise: bool = False,
        durable: bool = True,
    ) -> "Event":
        """Noise, and what need not be durable, waits for the next flush. A disk fault sets `fault`."""
        self.last_seq += 1
        event = {"seq": self.last_seq, "time": int(time), "kind": kind, "person": person, "reason": reason}
        event["details"] = details or {}
        self._waiting.append((self.noise if noise else self.main, event))
        if (durable and not noise) or len(self._waiting) >= MOST_WAITING:
            self.flush()
        if len(self._waiting) > MOST_WAITING:
            noisy = (index for index, (chain, _) in enumerate(self._waiting) if chain is self.noise)
            del self._waiting[min(noisy, default=0)]
        return event

    def flush(self) -> None:
        """Write what waits, strictly in order, so that a power cut leaves no gap in the numbers."""
        while self._waiting:
            try:
                self._write_waiting()
                self.fault = ""
            except OSError as error:
                self.fault = disk_error(error).message
                if error.errno != NO_SPACE or not self._make_room():
                    return

    def _make_room(self) -> bool:
        """Not for noise alone, and never the half of the reserve that the records need."""
        try:
            return any(chain is self.main for chain, _ in self._waiting) and self._reserve.release(
                PIECES // 2
            )
        except OSError:
            return False

    def _write_waiting(self) -> None:
        if self.fault:
            self.main.load()
            self.noise.load()
            self._waiting = [
                (chain, event) for chain, event in self._waiting if event["seq"] > chain.last_seq
            ]
        while self._waiting:
            chain = self._waiting[0][0]
            count = 1
            while count < len(self._waiting) and self._waiting[count][0] is chain:
                count += 1
            chain.write([event for _, event in self._waiting[:count]])
            del self._waiting[:count]

    def search(
        self,
        before: "int | None" = None,
        after: "int | None" = None,
        person: "int | None" = None,
        kinds: "list[str] | None" = None,
        since: "int | None" = None,
        until: "int | None" = None,
    ) -> "Iterator[Event | None]":
        """Events, newest first, or oldest first if `after` is given; and None wherever a caller may pause."""
        self.flush()  # a number that has been seen must not be given out again after a power cut
        wanted = Filter(person, kinds, since, until)
        forward = after is not None
        above, below = after or 0, min(self.last_seq + 1, self.last_seq + 1 if before is None else before)
        unwritten = [
            event for _, event in self._waiting if above < event["seq"] < below and wanted.matches(event)
        ]
        sources = [chain.search(wanted, above, below, forward) for chain in (self.main, self.noise)]
        sources.append(iter(unwritten if forward else unwritten[::-1]))
        return merged(sources, 1 if forward else -1)

    def page(self, limit: int = 100, **filters: "Any") -> "list[Event]":
        """The first events that `search` finds."""
        events = []
        for event in self.search(**filters):
            if event:
                events.append(event)
                if len(events) >= limit:
                    break
        return events


def merged(sources: "list[Iterator[Event | None]]", direction: int) -> "Iterator[Event | None]":
    """Join runs of events in rising (1) or falling (-1) order, passing their pauses on."""
    heads: list[tuple[Event, Iterator[Event | None]]] = []
    previous = None
    while True:
        for source in sources:
            for event in source:
                if event:
                    heads.append((event, source))
                    break
                yield None
        if not heads:
            return
        heads.sort(key=lambda head: direction * head[0]["seq"])
        event, source = heads.pop(0)
        if event["seq"] != previous:  # after a failed write, an event can be both on the disk and waiting
            yield event
        previous, sources = event["seq"], [source]
