"""Reads records by the index, and keeps the list of those found damaged."""

from voicebooth.storage import index
from voicebooth.storage.records import DamagedRecord, from_file, path_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.storage.batch_folder import BatchFolder
    from voicebooth.storage.record_files import RecordFiles


class Reader:
    def __init__(
        self, files: "RecordFiles", has_index: bool, on_damage: "Callable[[str, str], object] | None"
    ) -> None:
        self._files = files
        self._on_damage = on_damage
        self.on_write: Callable[[dict[str, bool]], None] = lambda changes: None
        self.damaged: set[tuple[str, str]] = set()
        self.index = index.Index(files, self._report, has_index)

    def read(self, table: str, key: str, batch: "BatchFolder | None" = None) -> "bytes | None":
        path = path_of(table, key)
        if batch and path in batch.changes:
            if not batch.changes[path]:
                return None
        elif not self.index.lists(path):
            if self.index.may_have_lost(path):
                self._report(index.TABLE, index.page_of(path))
                raise DamagedRecord(table, key)
            return None
        data = from_file(path, self._files.read(path, batch))
        if data is None:
            self._report(table, key)
            raise DamagedRecord(table, key)
        return data

    def check(self, table: str, key: str) -> None:
        try:
            self.read(table, key)
            self.damaged.discard((table, key))  # a read can fail and then work
        except DamagedRecord:
            pass

    def check_for_short_pages(self) -> None:
        for page in self.index.short_pages():
            self._report(index.TABLE, page)

    def accept_losses(self) -> None:
        for page in self.index.short_pages():
            self.damaged.discard((index.TABLE, page))
        self.index.accept_losses()

    def written(self, changes: "dict[str, bool]") -> None:
        """Writing or deleting a record cures it, but no page of the index brings back its losses."""
        self.on_write(changes)
        for table, key in list(self.damaged):
            is_short = table == index.TABLE and key in self.index.short_pages()
            if path_of(table, key) in changes and not is_short:
                self.damaged.remove((table, key))

    def _report(self, table: str, key: str) -> None:
        if (table, key) not in self.damaged:
            self.damaged.add((table, key))
            if self._on_damage:
                self._on_damage(table, key)
