"""The few file operations that storage needs, and the real disk behind them."""

import errno
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol
else:
    Protocol = object

# MicroPython has no file modes, and its file systems have a change on flash once the file is closed.
CPYTHON = sys.implementation.name != "micropython"
_WINDOWS = sys.platform == "win32"
_SYNC_SINGLY_UP_TO = 64  # beyond this, one flush of everything is quicker


class Disk(Protocol):
    """Paths are relative, with "/". Folders appear as needed. Failures are OSError.

    Only what is synced survives a power cut: a file's content by its path, its name by its folder's.
    """

    def read(self, path: str, offset: int = 0, size: int = -1) -> "bytes | None":
        """None if there is no such file. A negative offset counts from the end."""
        raise NotImplementedError

    def size(self, path: str) -> "int | None":
        """None if there is no such file."""
        raise NotImplementedError

    def names(self, folder: str) -> "list[str]":
        """In no order; none if there is no such folder."""
        raise NotImplementedError

    def free(self) -> int:
        """Bytes."""
        raise NotImplementedError

    def write(self, path: str, data: bytes, append: bool = False) -> None:
        raise NotImplementedError

    def rename(self, source: str, target: str) -> None:
        """A file or a folder, in one step. A file replaces the target."""
        raise NotImplementedError

    def remove(self, path: str) -> None:
        """A file or an empty folder, if it is there."""
        raise NotImplementedError

    def sync(self, paths: "list[str]") -> None:
        """Files and folders; missing ones are passed over."""
        raise NotImplementedError


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def _unless_missing(error: OSError) -> None:
    if error.errno != errno.ENOENT:
        raise error


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class FileDisk(Disk):
    """A folder of the real file system, readable by this user alone."""

    def __init__(self, root: object) -> None:
        self._root = str(root).rstrip("/") + "/"
        if CPYTHON:
            os.makedirs(self._root, 0o700, exist_ok=True)
            if os.stat(self._root).st_mode & 0o077 and os.access(self._root, os.W_OK):
                os.chmod(self._root, 0o700)

    def read(self, path: str, offset: int = 0, size: int = -1) -> "bytes | None":
        try:
            with open(self._root + path, "rb") as file:
                if offset:
                    file.seek(offset if offset > 0 else max(0, file.seek(0, 2) + offset))
                return file.read(size)
        except OSError as error:
            _unless_missing(error)
            return None

    def size(self, path: str) -> "int | None":
        try:
            return int(os.stat(self._root + path)[6])
        except OSError as error:
            _unless_missing(error)
            return None

    def names(self, folder: str) -> "list[str]":
        try:
            return os.listdir(self._root + folder)
        except OSError as error:
            _unless_missing(error)
            return []

    def free(self) -> int:
        if _WINDOWS:
            return 2**53  # unknown, where only a simulator runs; a write still finds a disk full
        facts = os.statvfs(self._root)
        return int(facts[1] * facts[4])  # the size of a block, and how many this user may still take

    def write(self, path: str, data: bytes, append: bool = False) -> None:
        mode, full = "ab" if append else "wb", self._root + path

        def write() -> None:
            with open(full, mode, opener=_open_private) if CPYTHON else open(full, mode) as file:
                file.write(data)
                file.flush()

        self._in_folder(folder_of(path), write)

    def rename(self, source: str, target: str) -> None:
        rename = os.replace if CPYTHON else os.rename
        self._in_folder(folder_of(target), lambda: rename(self._root + source, self._root + target))

    def remove(self, path: str) -> None:
        path = self._root + path
        try:
            (os.rmdir if os.stat(path)[0] & 0x4000 else os.remove)(path)
        except OSError as error:
            _unless_missing(error)

    def sync(self, paths: "list[str]") -> None:
        if not CPYTHON:
            return
        if len(paths) > _SYNC_SINGLY_UP_TO and sys.platform == "linux":
            os.sync()
            paths = paths[-1:]  # sync() reports no failure; fsync() does
        for path in paths:
            if _WINDOWS and os.path.isdir(self._root + path):
                continue  # it cannot open a folder, and journals names by itself
            try:
                descriptor = os.open(self._root + path, os.O_RDWR if _WINDOWS else os.O_RDONLY)
            except OSError as error:
                _unless_missing(error)
                continue
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def _in_folder(self, folder: str, action: "Callable[[], None]") -> None:
        """The folder is nearly always there, so it is not looked for first."""
        try:
            action()
        except OSError as error:
            _unless_missing(error)
            self._make_folder(folder)
            action()

    def _make_folder(self, folder: str) -> None:
        if self.size(folder) is not None:
            return
        if folder:
            self._make_folder(folder_of(folder))
        path = (self._root + folder).rstrip("/")
        if CPYTHON:
            os.mkdir(path, 0o700)
        else:
            os.mkdir(path)
        self.sync([folder_of(folder)])
