"""A batch that is never committed, to find out what a change would do."""

from voicebooth.storage.batch import Batch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.storage.store import Store


class Rehearsal(Batch):
    """Its changes stay in memory, so keep it small."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._changes: dict[tuple[str, str], bytes | None] = {}

    def get_blob(self, table: str, key: str) -> "bytes | None":
        if (table, key) in self._changes:
            return self._changes[table, key]
        return self._store.get_blob(table, key)

    def has(self, table: str, key: str) -> bool:
        if (table, key) in self._changes:
            return self._changes[table, key] is not None
        return self._store.has(table, key)

    def keys(self, table: str) -> "list[str]":
        changed = [key for changed_table, key in self._changes if changed_table == table]
        return sorted(key for key in set(self._store.keys(table) + changed) if self.has(table, key))

    def put_blob(self, table: str, key: str, data: bytes) -> None:
        self._changes[table, key] = data

    def put_lost(self, table: str, key: str) -> None:
        self._changes[table, key] = b""

    def delete(self, table: str, key: str) -> None:
        self._changes[table, key] = None

    def keep_absent(self, table: str, key: str) -> None:
        self._changes[table, key] = None
