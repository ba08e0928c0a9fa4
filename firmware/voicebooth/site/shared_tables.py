"""Schedules, holidays and groups, and the site's PIN keys: the shared records that are not people."""

from voicebooth.errors import NOT_FOUND, TOO_LARGE, BoothError
from voicebooth.rules.shared_rules import REMOVED, settled
from voicebooth.site.twice_stored import TwiceStored
from voicebooth.storage.store import DamagedRecord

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
        self._store = store
        self._kind = noun + "s"
        self._table = TwiceStored(store, self._kind)
        self._identity = identity
        self._noun = noun

    def get(self, name: str) -> "dict[str, Any]":
        """Its fields, or nothing if there is no such record."""
        return settled(self._kind, self._table.get(name, {}))

    def names(self) -> "list[str]":
        """Removed ones too."""
        return self._table.keys()

    def record(self, name: str, batch: "Batch | None" = None) -> "Record":
        """With its stamps, as it travels between booths. Raises DamagedRecord if both copies are lost."""
        record: Record = self._table.get(name, {}, batch)
        return record

    def is_damaged(self, name: str) -> bool:
        """Whether either copy has been found damaged."""
        return any((self._kind + ending, name) in self._store.damaged for ending in ("", "_spare"))

    def stage(self, batch: "Batch", name: str, record: "Record") -> None:
        self._table.put(name, record, batch)

    def require(self, name: str) -> "dict[str, Any]":
        fields = self.get(name)
        if not fields:
            raise BoothError(NOT_FOUND, f"There is no {self._noun} called {name!r}.")
        return fields

    def all(self) -> "list[tuple[str, dict[str, Any]]]":
        names = self._table.keys()
        found = [(name, settled(self._kind, self._table.get_to_replace(name, {}))) for name in names]
        return [(name, fields) for name, fields in found if fields]

    def set(self, name: str, fields: "dict[str, Any]", batch: "Batch | None" = None) -> None:
        """This also replaces a record that was lost."""
        try:
            record, author = self.record(name, batch), self._identity.author()
        except DamagedRecord:
            record, author = {}, self._identity.new_author()
            if self._kind == "groups" and self._identity.door():
                # It may have lost this door, and another booth's copy must not give that back.
                author.set(record, self._identity.door(), None)
        is_new = not settled(self._kind, record)
        if is_new and len(self._table.keys()) >= MAX_RULES and len(self.all()) >= MAX_RULES:
            raise BoothError(TOO_LARGE, f"A booth holds at most {MAX_RULES} {self._noun}s.")
        if is_new and self._kind == "groups":  # it gets none of the doors of a removed one of its name
            for door in list(record.get("fields", {})):
                if door != REMOVED:
                    author.set(record, door, None)
        for field, value in fields.items():
            author.set(record, field, value)
        if self._kind != "keys" and _gives(fields):
            author.set(record, REMOVED, False)
            if len(record["fields"]) > MAX_DOORS + 1:
                raise BoothError(TOO_LARGE, f"A group has at most {MAX_DOORS} doors.")
        self._table.put(name, record, batch)

    def remove(self, name: str, batch: "Batch | None" = None) -> None:
        record = self.record(name, batch)
        self._identity.author().set(record, REMOVED, True)
        self._table.put(name, record, batch)


def _gives(fields: "dict[str, Any]") -> bool:
    """False for a change that only takes doors from a group."""
    return any(value is not None for value in fields.values())
