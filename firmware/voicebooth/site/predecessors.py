"""The booths whose place this one has taken, and their logs, which go on in its own."""

from voicebooth import events
from voicebooth.errors import CONFLICT, DISK, INVALID, BoothError
from voicebooth.events import INHERITED
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.storage.log import AuditLog
    from voicebooth.storage.store import Batch, Store

_TABLE = "predecessors"  # by each one's mark
_ROOM_KEPT = 128 * 1024  # bytes of the disk that an old log may not take
_FORM = (("seq", int), ("time", int), ("kind", str), ("person", int), ("reason", str), ("details", dict))


class Predecessors:
    """A place in a log is [run, seq]. A new run begins where a booth lost its log, and began again."""

    def __init__(self, store: "Store", log: "AuditLog", audit: "Audit") -> None:
        self._store = store
        self._log = log
        self._audit = audit

    def all(self) -> "dict[str, list[int]]":
        """By each one's mark, the place up to which its log is here."""
        return {mark: self._place(record) for mark, record in self._store.items(_TABLE)}

    def stage(self, batch: "Batch", mark: str, place: "list[int]") -> None:
        if mark not in self.all():
            batch.put(_TABLE, mark, {"place": [int(place[0]), int(place[1])], "writing_after": None})

    def inherit(self, mark: str, run: int, old_events: "list[dict[str, Any]]") -> None:
        """Append a page of a predecessor's log, but for what is here already."""
        if any(type(event.get(name)) is not kind for event in old_events for name, kind in _FORM):
            raise BoothError(INVALID, "An event in the backup is malformed.")
        try:
            record = self._store.get(_TABLE, mark)
        except DamagedRecord:
            record = None
        if record is None:
            raise BoothError(CONFLICT, "This booth has not taken the place of the one that kept that log.")
        self._log.flush()
        if self._log.fault or self._store.disk.free() < _ROOM_KEPT:
            raise BoothError(DISK, self._log.fault or "The booth's disk is nearly full.")
        place = self._place(record)
        # With this, the log itself shows how far a page got before a power cut.
        self._store.put(_TABLE, mark, {"place": place, "writing_after": self._log.last_seq})
        for event in old_events:
            if [run, event["seq"]] > place:
                place = [run, event["seq"]]
                details = dict(event["details"], **{INHERITED: place})
                kind, time, person, reason = (event[name] for name in ("kind", "time", "person", "reason"))
                self._log.append(kind, time, person, reason, details, durable=False)
        self._log.flush()
        if self._log.fault:
            raise BoothError(DISK, self._log.fault)
        self._store.put(_TABLE, mark, {"place": place, "writing_after": None})

    def log_inherited(self, count: int, by: str) -> None:
        detail = f"{by}: the {count} events before this are from the booth that this one replaces"
        self._audit.write(events.RESTORED, "log", detail=detail)

    def _place(self, record: "dict[str, Any]") -> "list[int]":
        place: list[int] = record["place"]
        if record["writing_after"] is not None:
            for event in self._log.search(after=record["writing_after"]):
                if event:
                    if INHERITED not in event["details"]:
                        break
                    place = event["details"][INHERITED]
        return place
