"""A folder of changes waiting to take effect together.

Each change is a file named `table.key`: the new record, or empty for a deletion. Once the file `commit` is
on the disk beside them the changes count as made, and whoever opens the store next finishes moving them.
"""

from voicebooth.storage.disk import folder_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voicebooth.storage.disk import Disk

_MARKER = "commit"
_SYNC_EVERY = 256  # files; bounds the list of them and the wait for one sync
_MOVES_A_STEP = 50


class BatchFolder:
    def __init__(self, disk: "Disk", folder: str) -> None:
        self._disk = disk
        self._folder = folder
        self._marker = folder + "/" + _MARKER
        self._unsynced: set[str] = set()
        self._moved = False
        self.is_overtaken = False
        # By each record's path: True if it is written, False if it is deleted.
        self.changes = {
            name.replace(".", "/"): bool(disk.size(folder + "/" + name))
            for name in disk.names(folder)
            if name != _MARKER
        }

    def file(self, path: str) -> str:
        return self._folder + "/" + path.replace("/", ".")

    def add(self, path: str, content: bytes) -> None:
        self.changes[path] = bool(content)
        self._disk.write(self.file(path), content)
        self._unsynced.add(self.file(path))
        if len(self._unsynced) >= _SYNC_EVERY:
            self._sync_files()

    def drop_overtaken(self, changes: "dict[str, bool]") -> None:
        """Others have changed these records, so any version of them here is out of date."""
        for path in changes:
            if path in self.changes:
                self.is_overtaken = True
                try:
                    self._disk.remove(self.file(path))  # it may be a copy of what has just been erased
                except OSError:
                    pass  # it goes when the batch is discarded

    def is_committed(self) -> bool:
        return self._disk.size(self._marker) is not None

    def commit(self) -> None:
        self._sync_files()
        self._disk.write(self._marker, b"")
        self.sync()

    def sync(self) -> None:
        self._disk.sync([self._folder])

    def move_into(self, tables: str) -> "Iterator[None]":
        """Put the committed changes in place. May be interrupted and begun again."""
        folders = set()
        for index, (path, is_written) in enumerate(self.changes.items()):
            target = tables + "/" + path
            folders.add(folder_of(target))
            if not is_written:
                self._disk.remove(target)
            elif self._disk.size(self.file(path)) is not None:
                self._disk.rename(self.file(path), target)
            if index % _MOVES_A_STEP == _MOVES_A_STEP - 1:
                yield
                if self._moved:  # a write in between could not wait, and did the rest
                    return
        self._disk.sync(sorted(folders))
        self._clear()
        self._moved = True

    def abandon(self) -> None:
        # The marker goes first, or a power cut could leave it with half of the changes.
        self._disk.remove(self._marker)
        self.sync()
        self._clear()

    def _clear(self) -> None:
        for name in self._disk.names(self._folder):
            if name != _MARKER:
                self._disk.remove(self._folder + "/" + name)
        # A deletion that came back after a power cut would undo a later write.
        self.sync()
        self._disk.remove(self._marker)
        self._disk.remove(self._folder)

    def _sync_files(self) -> None:
        self._disk.sync(sorted(self._unsynced) + [self._folder])
        self._unsynced = set()
