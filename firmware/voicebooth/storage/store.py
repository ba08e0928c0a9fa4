"""The record store: one checksummed file a record, an index of them, and all-or-nothing batches.

Opening takes the same time and memory however much is stored. No journal keeps old copies, so a deleted
record is gone from the files.
"""

from voicebooth.errors import CONFLICT, IN_DOUBT, BoothError
from voicebooth.storage import index
from voicebooth.storage.formats import NO_SPACE, disk_error, require_version, to_json
from voicebooth.storage.record_files import NAME, RecordFiles, changed_names
from voicebooth.storage.records import DamagedRecord, Records, from_file, key_of, path_of, to_file
from voicebooth.storage.reserve import Reserve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from voicebooth.storage.batch_folder import BatchFolder
    from voicebooth.storage.disk import Disk

__all__ = ["Batch", "DamagedRecord", "Store"]

VERSION = 2
_FIRST_WITH_INDEX = 2
_SMALL_BATCH = 16  # changes; a larger one could use up the reserve before its commit is judged
_FULL = disk_error(OSError(NO_SPACE, "")).message


def _in_doubt(error: BoothError) -> BoothError:
    return BoothError(IN_DOUBT, error.message + " The change may or may not last: check it after a restart.")


class _Writing:
    """Turns the disk's failure into a refusal, and remembers it in `fault`."""

    def __init__(self, reserve: Reserve) -> None:
        self._reserve = reserve
        self.fault = ""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: "BaseException | None", trace: object) -> None:
        if isinstance(error, OSError):
            refusal = disk_error(error)
            self.put_back_reserve()
            self.fault = refusal.message
            raise refusal

    def worked(self) -> None:
        self.fault = ""
        self.put_back_reserve()

    def put_back_reserve(self) -> None:
        was_needed = self._reserve.drawn_on
        try:
            if not self._reserve.is_whole:
                self._reserve.fill()
        except OSError:
            was_needed = True
        if was_needed:
            self.fault = self.fault or _FULL


class Store(Records):
    """On a full disk, a change is still made if it is `urgent` or adds no more records than it deletes."""

    def __init__(
        self, disk: "Disk", on_damage: "Callable[[str, str], object] | None" = None, version: int = VERSION
    ) -> None:
        require_version(disk, NAME, version)
        self.disk = disk
        self.on_damage = on_damage
        self.before_commit: Callable[[Batch], None] | None = None  # may add to any batch that has changes
        self.damaged: set[tuple[str, str]] = set()
        self._files = RecordFiles(disk, version)
        self._reserve = Reserve(disk)
        self._writing = _Writing(self._reserve)
        self._open: list[Batch] = []
        self.is_new = not self._files.tables()
        self._index = index.Index(self._files, self._report, version >= _FIRST_WITH_INDEX and not self.is_new)
        try:
            with self._writing:
                self._reserve.make_room_for(self._files.recover)
                if version == VERSION:
                    self._reserve.fill()
        except BoothError:
            pass  # a read-only disk can still be read, and `fault` tells of it

    @property
    def fault(self) -> str:
        """Why the last write failed, or needed the reserve, until one works without."""
        return self._writing.fault

    def batch(self, urgent: bool = False) -> "Batch":
        return Batch(self, self._files.new_batch_folder(), urgent)

    def upgrading_batch(self) -> "Batch":
        """One that only a store of the next version would find. `Batch.prepare` ends it."""
        with self._writing:
            for folder in self._files.batch_folders(VERSION):
                folder.abandon()
        return Batch(self, self._files.new_batch_folder(VERSION), urgent=False)

    def tables(self) -> "list[str]":
        return self._index.tables()

    def get_blob(self, table: str, key: str) -> "bytes | None":
        return self._read(table, key, None)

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
        if self.has(table, key) and not self.before_commit:
            self._replace(path_of(table, key), data)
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
                try:
                    self.get_blob(table, key)
                    self.damaged.discard((table, key))
                except DamagedRecord:
                    pass
                yield
        for page in self._index.short_pages():
            self._report(index.TABLE, page)

    def accept_losses(self) -> None:
        """Take records that were lost together with their part of the index as never having been there."""
        self._index.accept_losses()
        self.damaged = {record for record in self.damaged if self.has(*record)}
        self.mend()

    def mend(self) -> None:
        """Write lost parts of the index again, fill the reserve, and see whether a failed disk works."""
        try:
            if self._index.unwritten and not self.is_new:
                self.batch(urgent=True).commit(even_if_empty=True)
                for page in self._index.short_pages():
                    self.damaged.add((index.TABLE, page))
            with self._writing:
                self._reserve.make_room_for(self._files.settle)
                self._reserve.fill()
                if self.fault:
                    self._files.test_writing()
            self._writing.worked()
        except BoothError:
            pass  # `fault` tells of it

    def _replace(self, path: str, data: bytes) -> None:
        """With one sync and no batch, since the index stays as it is."""
        content = to_file(path, data)
        with self._writing:
            self._reserve.make_room_for(self._files.settle)
            self._reserve.make_room_for(lambda: self._files.write_next(content))
        self._overtake({path: True})
        try:
            with self._writing:
                self._files.move_next(path)
        except BoothError as error:
            raise _in_doubt(error) if self._files.read(path) == content else error from None
        self._cured({path: True})
        self._writing.worked()

    def _overtake(self, changes: "dict[str, bool]") -> None:
        for batch in self._open:
            batch._overtaken_by(changes)

    def _cured(self, changes: "dict[str, bool]") -> None:
        self.damaged = {record for record in self.damaged if path_of(*record) not in changes}

    def _read(self, table: str, key: str, batch: "BatchFolder | None") -> "bytes | None":
        path = path_of(table, key)
        if batch and path in batch.changes:
            if not batch.changes[path]:
                return None
        elif not self._index.lists(path):
            if self._index.may_have_lost(path):
                self._report(index.TABLE, index.page_of(path))
                raise DamagedRecord(table, key)
            return None
        data = from_file(path, self._files.read(path, batch))
        if data is None:
            self._report(table, key)
            raise DamagedRecord(table, key)
        return data

    def _report(self, table: str, key: str) -> None:
        if (table, key) not in self.damaged:
            self.damaged.add((table, key))
            if self.on_damage:
                self.on_damage(table, key)


class Batch(Records):
    """Changes that take effect together or not at all. They wait on the disk, so they may be of any size."""

    def __init__(self, store: Store, folder: "BatchFolder", urgent: bool) -> None:
        self._store = store
        self._folder = folder
        self._urgent = urgent
        self._spoiled: BoothError | None = None
        store._open.append(self)

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if kind is None:
            self.commit()
        else:
            self.discard()

    def paths(self) -> "list[str]":
        """Of the records that it writes or deletes."""
        return sorted(self._folder.changes)

    def get_blob(self, table: str, key: str) -> "bytes | None":
        if self._spoiled:  # some of its files are gone, and that is no damage
            raise self._spoiled
        return self._store._read(table, key, self._folder)

    def has(self, table: str, key: str) -> bool:
        is_written = self._folder.changes.get(path_of(table, key))
        return self._store.has(table, key) if is_written is None else is_written

    def keys(self, table: str) -> "list[str]":
        return sorted(
            map(key_of, changed_names(self._store._index.names(table), table, self._folder.changes))
        )

    def put_blob(self, table: str, key: str, data: bytes) -> None:
        path = path_of(table, key)
        self._add(path, to_file(path, data))

    def put_lost(self, table: str, key: str) -> None:
        """A record that is known to exist, but not what it holds. It reads as damaged."""
        self._add(path_of(table, key), b"lost")

    def delete(self, table: str, key: str) -> None:
        # After a fault, a refused commit that made the record may still be on the disk.
        if self._store._files.in_doubt or self.has(table, key):
            self.keep_absent(table, key)

    def keep_absent(self, table: str, key: str) -> None:
        """As `delete`, but the commit also fails if somebody makes the record meanwhile."""
        self._add(path_of(table, key), b"")

    def commit(self, even_if_empty: bool = False) -> None:
        for _ in self.commit_in_steps(even_if_empty):
            pass

    def commit_in_steps(self, even_if_empty: bool = False) -> "Iterator[None]":
        """The first step commits. The rest tidy up, and the store may be used between them."""
        store, changes = self._store, self._folder.changes
        if not (changes or even_if_empty):
            self._check()
            store._open.remove(self)
            return
        pages = self.prepare()
        store._index.adopt(pages)
        store.is_new = False
        store._cured(changes)
        store._overtake(changes)
        try:
            with store._writing:
                try:
                    yield from store._files.finish_commit()
                except OSError:
                    store._reserve.make_room_for(store._files.settle)
            store._writing.worked()
        except BoothError:
            pass  # the commit stands; the next write, or the next start, finishes the move

    def prepare(self) -> "dict[str, bytes]":
        """Make the changes count, without moving them into place. Returns the index's new pages."""
        store, folder = self._store, self._folder
        was_in_doubt = store._files.in_doubt
        try:
            self._check()
            growth = sum(is_written - store._index.lists(path) for path, is_written in folder.changes.items())
            if store.before_commit and folder.changes:
                store.before_commit(self)
            pages = store._index.pages_after(folder.changes)
            with store._writing:
                store._reserve.make_room_for(store._files.settle)
                was_in_doubt = False
                for page, content in pages.items():
                    path = path_of(index.TABLE, page)
                    self._write(path, to_file(path, content), may_use_reserve=True)
                if growth > 0 and not self._urgent:
                    store._reserve.fill()
                store._reserve.make_room_for(lambda: store._files.commit(folder))
        except BoothError as error:
            self.discard()
            if store._files.in_doubt and not was_in_doubt:
                raise _in_doubt(error) from None
            raise
        store._open.remove(self)
        return pages

    def discard(self) -> None:
        """Does nothing after a commit."""
        store = self._store
        if self in store._open:
            store._open.remove(self)
            try:
                if self._folder.changes:
                    store._files.abandon(self._folder)
            except OSError:
                pass  # the next change, or the next start, clears it
            store._writing.put_back_reserve()

    def _check(self) -> None:
        if self._spoiled:
            raise self._spoiled
        if self not in self._store._open:
            raise BoothError(CONFLICT, "That batch of changes has already ended.")

    def _add(self, path: str, content: bytes) -> None:
        self._check()
        try:
            with self._store._writing:
                self._write(path, content, len(self._folder.changes) < _SMALL_BATCH)
        except BoothError as error:
            self._spoiled = error
            self.discard()  # at once, since it may be what fills the disk
            raise

    def _write(self, path: str, content: bytes, may_use_reserve: bool) -> None:
        if may_use_reserve:
            self._store._reserve.make_room_for(lambda: self._folder.add(path, content))
        else:
            self._folder.add(path, content)

    def _overtaken_by(self, changes: "dict[str, bool]") -> None:
        """Others have changed these records, so any version of them here is out of date."""
        stale = [path for path in changes if path in self._folder.changes]
        if stale:
            self._spoiled = BoothError(
                CONFLICT, "A record changed meanwhile, so nothing was applied. Try again."
            )
        try:
            for path in stale:  # it may be a copy of what has just been erased
                self._store.disk.remove(self._folder.file(path))
        except OSError:
            pass  # it goes when the batch is discarded
