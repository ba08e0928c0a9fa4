"""The record store: one checksummed file a record, an index of them, and all-or-nothing batches.

Opening takes the same time and memory however much is stored. No journal keeps old copies, so a deleted
record is gone from the files.
"""

from voicebooth.errors import BoothError
from voicebooth.storage.batch import Batch
from voicebooth.storage.formats import require_version, to_json
from voicebooth.storage.reader import Reader
from voicebooth.storage.record_files import NAME, RecordFiles
from voicebooth.storage.records import DamagedRecord, Records, key_of, path_of
from voicebooth.storage.reserve import Reserve
from voicebooth.storage.writer import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from voicebooth.storage.disk import Disk

__all__ = ["Batch", "DamagedRecord", "Store"]

VERSION = 2
_FIRST_WITH_INDEX = 2


class Store(Records):
    """On a full disk, a change is still made if it is `urgent` or adds no more records than it deletes."""

    def __init__(
        self, disk: "Disk", on_damage: "Callable[[str, str], object] | None" = None, version: int = VERSION
    ) -> None:
        require_version(disk, NAME, version)
        self.disk = disk
        self._files = RecordFiles(disk, version)
        self.is_new = not self._files.tables()  # when it was opened
        self._reader = Reader(self._files, version >= _FIRST_WITH_INDEX and not self.is_new, on_damage)
        self._writer = Writer(self._files, self._reader, Reserve(disk))
        self._index = self._reader.index
        self._before_commit: Callable[[Batch], None] | None = None
        self.damaged = self._reader.damaged  # table and key of each record found so, until it is cured
        try:
            self._writer.recover(fill_reserve=version == VERSION)
        except BoothError:
            pass  # a read-only disk can still be read, and `fault` tells of it

    @property
    def fault(self) -> str:
        """Why the last write failed, or needed the reserve, until one works without."""
        return self._writer.fault

    def before_each_commit(self, add_to: "Callable[[Batch], None] | None") -> None:
        self._before_commit = add_to

    def after_each_write(self, note: "Callable[[dict[str, bool]], None]") -> None:
        """It is given the path of each record that was written or deleted."""
        self._reader.on_write = note

    def batch(self, urgent: bool = False) -> Batch:
        return Batch(self._reader, self._writer, self._writer.begin(), urgent, self._about_to_commit)

    def upgrading_batch(self) -> Batch:
        """One that only a store of the present version would find."""
        with self._writer:
            for folder in self._files.batch_folders(VERSION):
                folder.abandon()
        return Batch(self._reader, self._writer, self._writer.begin(VERSION), False, self._about_to_commit)

    def tables(self) -> "list[str]":
        return self._index.tables()

    def get_blob(self, table: str, key: str) -> "bytes | None":
        return self._reader.read(table, key)

    def has(self, table: str, key: str) -> bool:
        return self._index.lists(path_of(table, key))

    def keys(self, table: str) -> "list[str]":
        return sorted(map(key_of, self._index.names(table)))

    def count(self, table: str) -> int:
        return self._index.count(table)

    def put(self, table: str, key: str, value: object, urgent: bool = False) -> None:
        self.put_blob(table, key, to_json(value), urgent)

    def put_blob(self, table: str, key: str, data: bytes, urgent: bool = False) -> None:
        # After a fault, what is there may not have reached the disk.
        if not self.fault and self._holds(table, key, data):
            return
        if self.has(table, key) and not self._before_commit:
            self._writer.replace(path_of(table, key), data)
        else:
            with self.batch(urgent) as batch:
                batch.put_blob(table, key, data)

    def delete(self, table: str, key: str) -> None:
        with self.batch() as batch:
            batch.delete(table, key)

    def check(self) -> "Iterator[None]":
        """Read every record, a step for each, and so bring `damaged` up to date."""
        self._index.check()
        for table in self.tables():
            for key in self.keys(table):
                self._reader.check(table, key)
                yield
        self._reader.check_for_short_pages()

    def accept_losses(self) -> None:
        """Take records that were lost together with their part of the index as never having been there."""
        self._reader.accept_losses()
        self.mend()

    def mend(self) -> None:
        """Write lost parts of the index again, fill the reserve, and see whether a failed disk works."""
        try:
            if self._index.unwritten and (self.tables() or self.damaged):
                self.batch(urgent=True).commit_without_moving()
            self._writer.try_disk()
        except BoothError:
            pass  # `fault` tells of it

    def _about_to_commit(self, batch: Batch) -> None:
        if self._before_commit:
            self._before_commit(batch)
