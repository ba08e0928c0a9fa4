"""Schedules, holidays and groups, and the site's PIN keys: the shared records that are not people."""

from voicebooth.errors import NOT_FOUND, TOO_LARGE, BoothError
from voicebooth.rules import merge
from voicebooth.site.twice_stored import TwiceStored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.merge import Record
    from voicebooth.site.identity import Identity
    from voicebooth.storage.store import Batch, Store

MAX_RULES = 1000  # of each kind
MAX_DOORS = 200  # in one group


class SharedTable:
    """All the records of one kind, by name."""

    def __init__(self, store: "Store", identity: "Identity", noun: str) -> None:
        self._table = TwiceStored(store, noun + "s")
        self._identity = identity
        self._noun = noun

    def get(self, name: str) -> "dict[str, Any]":
        """Its fields, or nothing if there is no such record."""
        return merge.values(self._table.get(name, {}))

    def names(self) -> "list[str]":
        """Tombstones too."""
        return self._table.keys()

    def record(self, name: str) -> "Record":
        """With its stamps, as it travels between booths."""
        record: Record = self._table.get(name, {})
        return record

    def merge_in(self, batch: "Batch", name: str, incoming: "Record") -> "tuple[Record, Record]":
        """Returns the record before and after."""
        before = self._table.get_to_replace(name, {}, batch)
        after = merge.merge(before, incoming)
        self._table.put(name, after, batch)
        return before, after

    def require(self, name: str) -> "dict[str, Any]":
        fields = self.get(name)
        if not fields:
            raise BoothError(NOT_FOUND, f"There is no {self._noun} called {name!r}.")
        return fields

    def all(self) -> "list[tuple[str, dict[str, Any]]]":
        names = self._table.keys()
        found = [(name, merge.values(self._table.get_to_replace(name, {}))) for name in names]
        return [(name, fields) for name, fields in found if fields]

    def set(self, name: str, fields: "dict[str, Any]", batch: "Batch | None" = None) -> None:
        record = self._table.get_to_replace(name, {}, batch)
        crowded = not merge.is_live(record) and len(self._table.keys()) >= MAX_RULES
        if crowded and len(self.all()) >= MAX_RULES:
            raise BoothError(TOO_LARGE, f"A booth holds at most {MAX_RULES} {self._noun}s.")
        author = self._identity.author()
        for field, value in fields.items():
            author.set(record, field, value)
        self._table.put(name, record, batch)

    def remove(self, name: str, batch: "Batch | None" = None) -> None:
        record = self._table.get_to_replace(name, {}, batch)
        self._table.put(name, self._identity.author().erased(record), batch)


def doors_of(group: "dict[str, Any]") -> "dict[str, str]":
    """A group's fields are its doors, each with a schedule, "" for any time, or None once revoked."""
    return {door: schedule for door, schedule in group.items() if schedule is not None}
