"""The files of the record store, and the order of writes that makes a change whole or absent after a cut."""

import binascii
import os

from voicebooth.storage.batch_folder import BatchFolder
from voicebooth.storage.disk import folder_of
from voicebooth.storage.formats import folder_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voicebooth.storage.disk import Disk

NAME = "records"


class RecordFiles:
    """A path is `table/file name`. Failures are OSError."""

    def __init__(self, disk: "Disk", version: int) -> None:
        self._disk = disk
        self._version = version
        self._root = folder_name(NAME, version)
        self._tables = self._root + "/tables"
        self._next = self._root + "/next"
        self._committed: BatchFolder | None = None  # not yet wholly in place; reads look here first
        self._unwanted: list[BatchFolder] = []
        self.in_doubt = False  # a commit failed, and its marker could not be taken back
        for folder in self.batch_folders(version):
            if folder.is_committed() and folder.changes:
                self._committed = folder
            else:
                self._unwanted.append(folder)

    def batch_folders(self, version: int) -> "list[BatchFolder]":
        parent = self._batches(version)
        return [BatchFolder(self._disk, parent + "/" + name) for name in self._disk.names(parent)]

    def new_batch_folder(self, version: int = 0) -> BatchFolder:
        name = binascii.hexlify(os.urandom(6)).decode()
        return BatchFolder(self._disk, self._batches(version or self._version) + "/" + name)

    def tables(self) -> "list[str]":
        moving = [folder_of(path) for path in self._committed.changes] if self._committed else []
        return sorted(set(self._disk.names(self._tables) + moving))

    def names(self, table: str) -> "list[str]":
        names = self._disk.names(self._tables + "/" + table)
        return changed_names(names, table, self._committed.changes) if self._committed else names

    def read(self, path: str, batch: "BatchFolder | None" = None) -> bytes:
        """Empty if the file is gone or its sectors cannot be read."""
        try:
            for folder in (batch, self._committed):
                if folder and path in folder.changes:
                    content = self._disk.read(folder.file(path))
                    if content is not None:
                        return content
            return self._disk.read(self._tables + "/" + path) or b""
        except OSError:
            return b""

    def recover(self) -> None:
        """Tidy up after whatever stopped the last run."""
        if self._disk.size(self._next) is not None:
            self._disk.remove(self._next)
        self.settle()
        # A killed process may have left names unsynced, which its successor would take as safe.
        self._disk.sync([self._tables + "/" + table for table in self.tables()])

    def settle(self) -> None:
        """Finish the last commit and clear away failed ones. This comes before any other change."""
        self._clear_unwanted()
        if self._committed:
            self._disk.sync([""])  # an upgrade counts only once the folder's new name is safe
            self._committed.sync()
            for _ in self.finish_commit():
                pass

    def write_next(self, content: bytes) -> None:
        try:
            self._disk.write(self._next, content)
            self._disk.sync([self._next])
        except OSError:
            self._disk.remove(self._next)
            raise

    def move_next(self, path: str) -> None:
        self._disk.rename(self._next, self._tables + "/" + path)
        self._disk.sync([self._tables + "/" + folder_of(path)])

    def test_writing(self) -> None:
        self.write_next(bytes(1024))
        self._disk.remove(self._next)

    def commit(self, folder: BatchFolder) -> None:
        folder.commit()
        self._committed = folder

    def finish_commit(self) -> "Iterator[None]":
        folder = self._committed
        if folder:
            yield from folder.move_into(self._tables)
            if self._committed is folder:
                self._committed = None

    def abandon(self, folder: BatchFolder) -> None:
        """What cannot be cleared now is cleared before the next change."""
        self._unwanted.append(folder)
        self.in_doubt = self.in_doubt or folder.is_committed()
        self._clear_unwanted()

    def _clear_unwanted(self) -> None:
        while self._unwanted:
            self._unwanted[-1].abandon()
            self._unwanted.pop()
        self.in_doubt = False

    def _batches(self, version: int) -> str:
        """Each version has its own, so an upgrade can be made ready where the older program never looks."""
        return self._root + "/" + ("staging" if version == 1 else folder_name("staging", version))


def changed_names(names: "list[str]", table: str, changes: "dict[str, bool]") -> "list[str]":
    """The file names of a table once a batch's changes are made."""
    result, prefix = set(names), table + "/"
    for path, is_written in changes.items():
        if path.startswith(prefix):
            (result.add if is_written else result.discard)(path[len(prefix) :])
    return list(result)
