"""Changes that take effect together or not at all. They wait on the disk, so they may be of any size."""

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.storage.record_files import changed_names
from voicebooth.storage.records import Records, key_of, path_of, to_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from voicebooth.storage.batch_folder import BatchFolder
    from voicebooth.storage.reader import Reader
    from voicebooth.storage.writer import Writer


class Batch(Records):
    def __init__(
        self,
        reader: "Reader",
        writer: "Writer",
        folder: "BatchFolder",
        urgent: bool,
        before_commit: "Callable[[Batch], None]",
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._folder = folder
        self._urgent = urgent
        self._before_commit = before_commit
        self._failure: BoothError | None = None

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
        self._check_not_spoiled()  # some of its files would be gone, and that is no damage
        return self._reader.read(table, key, self._folder)

    def has(self, table: str, key: str) -> bool:
        path = path_of(table, key)
        is_written = self._folder.changes.get(path)
        return self._reader.index.lists(path) if is_written is None else is_written

    def keys(self, table: str) -> "list[str]":
        names = changed_names(self._reader.index.names(table), table, self._folder.changes)
        return sorted(map(key_of, names))

    def put_blob(self, table: str, key: str, data: bytes) -> None:
        path = path_of(table, key)
        self._add(path, to_file(path, data))

    def put_lost(self, table: str, key: str) -> None:
        """A record that is known to exist, but not what it holds. It reads as damaged."""
        self._add(path_of(table, key), b"lost")

    def delete(self, table: str, key: str) -> None:
        if self._writer.is_in_doubt() or self.has(table, key):
            self.keep_absent(table, key)

    def keep_absent(self, table: str, key: str) -> None:
        """As `delete`, but the commit also fails if somebody makes the record meanwhile."""
        self._add(path_of(table, key), b"")

    def commit(self) -> None:
        for _ in self.commit_in_steps():
            pass

    def commit_in_steps(self) -> "Iterator[None]":
        """The first step commits. The rest tidy up, and the store may be used between them."""
        if self._folder.changes:
            self.commit_without_moving()
            yield from self._writer.finish()
        else:
            self._check_open()
            self.discard()

    def commit_without_moving(self) -> None:
        """The next write, or the next store to open, moves the changes into place."""
        try:
            self._check_open()
            lists, changes = self._reader.index.lists, self._folder.changes
            growth = sum(is_written - lists(path) for path, is_written in changes.items())
            self._before_commit(self)
            self._writer.commit(self._folder, needs_room=growth > 0 and not self._urgent)
        except BoothError:
            self.discard()
            raise

    def discard(self) -> None:
        """Does nothing after a commit."""
        self._writer.discard(self._folder)

    def _check_not_spoiled(self) -> None:
        if self._failure:
            raise self._failure
        if self._folder.is_overtaken:
            raise BoothError(CONFLICT, "A record changed meanwhile, so nothing was applied. Try again.")

    def _check_open(self) -> None:
        self._check_not_spoiled()
        if not self._writer.is_open(self._folder):
            raise BoothError(CONFLICT, "That batch of changes has already ended.")

    def _add(self, path: str, content: bytes) -> None:
        self._check_open()
        try:
            self._writer.add(self._folder, path, content)
        except BoothError as error:
            self._failure = error
            self.discard()  # at once, since it may be what fills the disk
            raise
