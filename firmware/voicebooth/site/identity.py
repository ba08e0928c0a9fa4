"""Which booth this is: a random mark that signs its changes, and the name by which groups know its door."""

from voicebooth.rules.merge import Author, mark
from voicebooth.site.twice_stored import TwiceStored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.rules.person import Person
    from voicebooth.site.clock import SiteClock
    from voicebooth.storage.store import Batch, Store


class Identity:
    def __init__(self, store: "Store", clock: "SiteClock", random_bytes: "Callable[[int], bytes]") -> None:
        self._table = TwiceStored(store, "identity")
        self._clock = clock
        self._random_bytes = random_bytes

    def booth(self) -> str:
        """Empty until the first change, so that starting needs no write."""
        booth: str = self._table.get("booth", "")
        return booth

    def door(self) -> str:
        door: str = self._table.get("door", "")
        return door

    def author(self) -> Author:
        booth = self._table.get_to_replace("booth", "")
        if not booth:
            booth = self._random_bytes(4).hex()
            self._table.put("booth", booth)
        return Author(booth, self._clock.now() or 0)

    def is_home_of(self, person: "Person") -> bool:
        """Whether they were added at this booth."""
        return self.booth() in mark(person.record, "added")

    def name_door(self, door: str) -> None:
        self._table.put("door", door)

    def adopt_door(self, batch: "Batch", door: str) -> bool:
        """A booth that replaces another takes over its door's name, and so its grants, if it has none."""
        if self._table.get_to_replace("door", "", batch):
            return False
        self._table.put("door", door, batch)
        return True
