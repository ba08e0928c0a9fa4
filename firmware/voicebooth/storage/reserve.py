"""Room held back on the disk, so that when it is full people can still be shut out, and that be logged."""

from voicebooth.storage.disk import CPYTHON
from voicebooth.storage.formats import NO_SPACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.storage.disk import Disk

PIECES = 8
PIECE_SIZE = 32_000 if CPYTHON else 4000  # flash is scarce, and its small files take no block of their own
_FILES = [f"reserve/{number}" for number in range(PIECES)]


class Reserve:
    """Files of zeros. Nothing is lost with them, and they are made again."""

    def __init__(self, disk: "Disk") -> None:
        self._disk = disk
        self.drawn_on = False  # since the last try at filling it
        self.is_whole = True  # as far as is known

    def fill(self) -> None:
        """Raises OSError if there is no room for all of it, and keeps what there was room for."""
        self.drawn_on = self.is_whole = False
        for file in _FILES:
            if self._disk.size(file) != PIECE_SIZE:
                self._disk.write(file, bytes(PIECE_SIZE))
        self.is_whole = True

    def release(self, keep: int = 0) -> bool:
        """Give up one piece, unless only `keep` are left."""
        for file in reversed(_FILES[keep:]):
            if self._disk.size(file) is not None:
                self._disk.remove(file)
                self.drawn_on, self.is_whole = True, False
                return True
        return False

    def make_room_for(self, write: "Callable[[], object]") -> None:
        """Try again, with one more piece given up, while the disk is full."""
        while True:
            try:
                write()
                return
            except OSError as error:
                if error.errno != NO_SPACE or not self.release():
                    raise
