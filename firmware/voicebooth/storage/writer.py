"""Makes changes count: with the index, from the reserve if need be, and with the disk's failures in words.

On a full disk, a change is still made if it is small, and urgent or adds no more records than it deletes.
"""

from voicebooth.errors import IN_DOUBT, BoothError
from voicebooth.storage import index
from voicebooth.storage.formats import NO_SPACE, disk_error
from voicebooth.storage.records import path_of, to_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voicebooth.storage.batch_folder import BatchFolder
    from voicebooth.storage.reader import Reader
    from voicebooth.storage.record_files import RecordFiles
    from voicebooth.storage.reserve import Reserve

_SMALL_BATCH = 16  # changes; a larger one could use up the reserve before its commit is judged
_FULL = disk_error(OSError(NO_SPACE, "")).message


def _in_doubt(error: BoothError) -> BoothError:
    return BoothError(IN_DOUBT, error.message + " The change may or may not last: check it after a restart.")


class Writer:
    """Inside `with self`, an OSError becomes a refusal, and is remembered in `fault`."""

    def __init__(self, files: "RecordFiles", reader: "Reader", reserve: "Reserve") -> None:
        self._files = files
        self._reader = reader
        self._reserve = reserve
        self._open: list[BatchFolder] = []
        self.fault = ""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: "BaseException | None", trace: object) -> None:
        if isinstance(error, OSError):
            refusal = disk_error(error)
            self._put_back_reserve()
            self.fault = refusal.message
            raise refusal

    def recover(self, fill_reserve: bool) -> None:
        with self:
            self._reserve.make_room_for(self._files.recover)
            if fill_reserve:
                self._reserve.fill()

    def try_disk(self) -> None:
        """Clears `fault` if the disk works again."""
        with self:
            self._settle()
            self._reserve.fill()
            if self.fault:
                self._files.test_writing()
        self._worked()

    def is_in_doubt(self) -> bool:
        """Whether a refused commit may still be on the disk."""
        return self._files.in_doubt

    def replace(self, path: str, data: bytes) -> None:
        """A record that is listed already. This needs no batch, since the index stays as it is."""
        content = to_file(path, data)
        with self:
            self._settle()
            self._reserve.make_room_for(lambda: self._files.write_next(content))
        self._overtake({path: True})
        try:
            with self:
                self._files.move_next(path)
        except BoothError as error:
            raise _in_doubt(error) if self._files.read(path) == content else error from None
        self._reader.written({path: True})
        self._worked()

    def begin(self, version: int = 0) -> "BatchFolder":
        self._open.append(self._files.new_batch_folder(version))
        return self._open[-1]

    def is_open(self, folder: "BatchFolder") -> bool:
        return folder in self._open

    def add(self, folder: "BatchFolder", path: str, content: bytes) -> None:
        with self:
            if len(folder.changes) < _SMALL_BATCH:
                self._add_from_reserve(folder, path, content)
            else:
                folder.add(path, content)

    def commit(self, folder: "BatchFolder", needs_room: bool) -> None:
        """Afterwards the changes count, and `finish` moves them into place."""
        pages, is_settled = self._reader.index.pages_after(folder.changes), False
        try:
            with self:
                self._settle()
                is_settled = True
                for page, names in pages.items():
                    path = path_of(index.TABLE, page)
                    self._add_from_reserve(folder, path, to_file(path, names))
                if needs_room:
                    self._reserve.fill()
                self._reserve.make_room_for(lambda: self._files.commit(folder))
        except BoothError as error:
            self.discard(folder)
            raise _in_doubt(error) if is_settled and self._files.in_doubt else error from None
        self._open.remove(folder)
        self._reader.index.adopt(pages)
        self._reader.written(folder.changes)
        self._overtake(folder.changes)

    def finish(self) -> "Iterator[None]":
        try:
            with self:
                try:
                    yield from self._files.finish_commit()
                except OSError:
                    self._settle()
            self._worked()
        except BoothError:
            pass  # the commit stands; the next write, or the next start, finishes the move

    def discard(self, folder: "BatchFolder") -> None:
        """Does nothing after a commit."""
        if folder in self._open:
            self._open.remove(folder)
            if folder.changes:
                try:
                    self._files.abandon(folder)
                except OSError:
                    pass  # the next change, or the next start, clears it
                self._put_back_reserve()

    def _settle(self) -> None:
        self._reserve.make_room_for(self._files.settle)

    def _add_from_reserve(self, folder: "BatchFolder", path: str, content: bytes) -> None:
        self._reserve.make_room_for(lambda: folder.add(path, content))

    def _overtake(self, changes: "dict[str, bool]") -> None:
        for folder in self._open:
            folder.drop_overtaken(changes)

    def _worked(self) -> None:
        self.fault = ""
        self._put_back_reserve()

    def _put_back_reserve(self) -> None:
        was_needed = self._reserve.drawn_on
        try:
            if not self._reserve.is_whole:
                self._reserve.fill()
        except OSError:
            was_needed = True
        if was_needed:
            self.fault = self.fault or _FULL
