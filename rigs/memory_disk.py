"""A disk in memory that fails as real ones do: it fills up, turns read-only, and loses power."""

import errno

from voicebooth.storage.disk import Disk, folder_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

_NO_SPACE = 28  # MicroPython's errno has no names for these
_READ_ONLY = 30
BLOCK = 4096


class PowerCut(BaseException):
    """The power went. Not an Exception, since no handler gets to run on a dead board."""


class _File:
    def __init__(self, data: bytes = b"") -> None:
        self.data = bytearray(data)
        self.synced = len(data)  # this much of it is safe

    def after_power_cut(self, random: "Random") -> "_File":
        kept = random.choice([self.synced, len(self.data), random.randint(self.synced, len(self.data))])
        # The length can reach the disk before the content does.
        zeros = random.choice([0, len(self.data) - kept])
        return _File(bytes(self.data[:kept]) + bytes(zeros))


class MemoryDisk(Disk):
    def __init__(self) -> None:
        self.full = False  # whatever is deleted, as when something else takes all the room
        self.capacity: int | None = None  # in bytes, of which each file takes whole blocks
        self.fail_after: int | None = None  # this many more writes and syncs succeed, and no later one
        self.read_only = False
        self.cut_after: int | None = None  # this many more writes and syncs succeed
        self.writes = 0
        self.syncs = 0
        self._folders: dict[str, dict[str, _File]] = {}
        # Until the top folder is synced, a power cut may undo this, whatever the folder holds by then.
        self._renamed_folder: tuple[str, str] | None = None
        # Changes of name that a power cut may undo, oldest first: each is [(path, file before, file after)].
        self._unsynced: list[list[tuple[str, _File | None, _File | None]]] = []

    @property
    def files(self) -> "dict[str, bytearray]":
        """Every file's content, which a test may damage in place."""
        return {path: file.data for folder in self._folders.values() for path, file in folder.items()}

    def used(self) -> int:
        return sum(len(data) for data in self.files.values())

    def taken(self) -> int:
        """Of the capacity."""
        return sum(-(-len(data) // BLOCK) * BLOCK for data in self.files.values())

    def free(self) -> int:
        return 0 if self.full else 2**40 if self.capacity is None else max(0, self.capacity - self.taken())

    def write_back(self) -> None:
        """What a real system does by itself in time. Without it, a long run piles up changes to undo."""
        self.sync([folder_of(path) for change in self._unsynced for path, _, _ in change])

    def after_power_cut(self, random: "Random") -> "MemoryDisk":
        """What the next boot finds: each unsynced change is there or not, by chance and in any order."""
        files: dict[str, _File | None] = {}
        for folder in self._folders.values():
            files.update(folder)
        for change in reversed(self._unsynced):
            for path, before, _ in change:
                files[path] = before
        for change in self._unsynced:
            if random.random() < 0.5:
                for path, _, after in change:
                    files[path] = after
        disk = MemoryDisk()
        disk.capacity = self.capacity
        for path in sorted(files):
            file = files[path]
            if file is not None:
                disk._folders.setdefault(folder_of(path), {})[path] = file.after_power_cut(random)
        if self._renamed_folder and random.random() < 0.5:
            disk._move_folder(*self._renamed_folder[::-1])
        return disk

    def read(self, path: str, offset: int = 0, size: int = -1) -> "bytes | None":
        file = self._find(path)
        if file is None:
            return None
        start = offset if offset >= 0 else max(0, len(file.data) + offset)
        return bytes(file.data[start : None if size < 0 else start + size])

    def size(self, path: str) -> "int | None":
        file = self._find(path)
        return None if file is None else len(file.data)

    def names(self, folder: str) -> "list[str]":
        prefix = folder + "/" if folder else ""
        inner = {
            path[len(prefix) :].split("/")[0] for path in self._folders if path and path.startswith(prefix)
        }
        return list(inner) + [path[len(prefix) :] for path in self._folders.get(folder, {})]

    def write(self, path: str, data: bytes, append: bool = False) -> None:
        self._begin_write()
        file = self._find(path)
        if file is None:
            file = _File()
            self._name([(path, file)])
        elif not append:
            file.data = bytearray()
            file.synced = 0
        room = len(data) // 2 if self.full else len(data)
        if self.capacity is not None:
            room = min(room, max(0, self.capacity - self.taken()) + -len(file.data) % BLOCK)
        if self.full or room < len(data):
            file.data.extend(data[:room])
            raise OSError(_NO_SPACE, "No space left on device")
        file.data.extend(data)

    def rename(self, source: str, target: str) -> None:
        self._begin_write()
        file = self._find(source)
        if file is None and source in self.names(""):
            self._move_folder(source, target)
            self._renamed_folder = (source, target)
            return
        if file is None:
            raise OSError(errno.ENOENT, "No such file or directory")
        self._name([(source, None), (target, file)])

    def _move_folder(self, source: str, target: str) -> None:
        def moved(path: str) -> str:
            return target + path[len(source) :] if (path + "/").startswith(source + "/") else path

        self._folders = {
            moved(folder): {moved(path): file for path, file in files.items()}
            for folder, files in self._folders.items()
        }
        self._unsynced = [[(moved(path), *files) for path, *files in change] for change in self._unsynced]

    def remove(self, path: str) -> None:
        self._begin_write()
        if self._find(path) is not None:
            self._name([(path, None)])

    def sync(self, paths: "list[str]") -> None:
        self._use_power()
        self.syncs += len(paths)
        if "" in paths:
            self._renamed_folder = None
        for path in paths:
            file = self._find(path)
            if file is not None:
                file.synced = len(file.data)
        # A synced name stays as it is now, so the changes that led to it can no longer be undone either.
        folders = set(paths)
        settled: set[str] = set()
        unsynced = []
        for change in reversed(self._unsynced):
            if any(folder_of(path) in folders or path in settled for path, _, _ in change):
                settled.update(path for path, _, _ in change)
            else:
                unsynced.append(change)
        self._unsynced = unsynced[::-1]

    def _find(self, path: str) -> "_File | None":
        return self._folders.get(folder_of(path), {}).get(path)

    def _name(self, names: "list[tuple[str, _File | None]]") -> None:
        self._unsynced.append([(path, self._find(path), file) for path, file in names])
        for path, file in names:
            folder = self._folders.setdefault(folder_of(path), {})
            if file is not None:
                folder[path] = file
                continue
            del folder[path]
            if not folder:
                del self._folders[folder_of(path)]

    def _use_power(self) -> None:
        if self.cut_after is not None:
            if self.cut_after <= 0:
                raise PowerCut
            self.cut_after -= 1
        if self.fail_after is not None:
            if self.fail_after <= 0:
                raise OSError(errno.EIO, "Input/output error")
            self.fail_after -= 1

    def _begin_write(self) -> None:
        self._use_power()
        if self.read_only:
            raise OSError(_READ_ONLY, "Read-only file system")
        self.writes += 1
