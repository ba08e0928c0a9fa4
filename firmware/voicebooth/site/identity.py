"""Which booth this is: a random mark that signs its changes, and the name by which groups know its door."""

from voicebooth.rules.merge import Author
from voicebooth.site.twice_stored import TwiceStored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.site.clock import SiteClock
    from voicebooth.storage.store import Store


class Identity:
    def __init__(self, store: "Store", clock: "SiteClock", random_bytes: "Callable[[int], bytes]") -> None:
        self.table = TwiceStored(store, "identity")
        self._clock = clock
        self._random_bytes = random_bytes

    def booth(self) -> str:
        """Empty until the first change, so that starting needs no write."""
        booth: str = self.table.get("booth", "")
        return booth

    def door(self) -> str:
        door: str = self.table.get("door", "")
        return door

    def author(self) -> Author:
        booth = self.table.get_to_replace("booth", "")
        if not booth:
            booth = self._random_bytes(4).hex()
            self.table.put("booth", booth)
        return Author(booth, self._clock.now() or 0)
