"""A table for what everyone's entry depends on. It is stored twice, so one damaged file shuts nobody out."""

from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.storage.records import Records
    from voicebooth.storage.store import Batch, Store

TABLES = ("identity", "keys", "schedules", "holidays", "groups", "cards", "settings")
SPARE = "_spare"


def mend_copy(records: "Records", table: str, key: str) -> None:
    """Write a record again from its other copy, if it has a sound one."""
    other = table[: -len(SPARE)] if table.endswith(SPARE) else table + SPARE
    if table in TABLES or other in TABLES:
        try:
            data = records.get_blob(other, key)
        except DamagedRecord:
            return
        if data is not None:
            records.put_blob(table, key, data)


class TwiceStored:
    def __init__(self, store: "Store", table: str) -> None:
        self._store = store
        self._table = table
        self._spare = table + SPARE

    def keys(self) -> "list[str]":
        return self._store.keys(self._table)

    def get(self, key: str, default: "Any", tables: "Records | None" = None) -> "Any":
        tables = tables or self._store
        try:
            return tables.get(self._table, key, default)
        except DamagedRecord:
            return tables.get(self._spare, key, default)

    def get_to_replace(self, key: str, default: "Any", tables: "Records | None" = None) -> "Any":
        """With both copies damaged, a new value is the cure, so it must be possible to write one."""
        try:
            return self.get(key, default, tables)
        except DamagedRecord:
            return default

    def put(self, key: str, value: object, batch: "Batch | None" = None) -> None:
        """At once, or as part of a batch."""
        if batch is None:
            with self._store.batch() as own:
                self.put(key, value, own)
        else:
            batch.put(self._table, key, value)
            batch.put(self._spare, key, value)
