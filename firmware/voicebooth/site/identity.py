"""Which booth this is: a random mark, the name that signs its changes, and the name of its door."""

from voicebooth.rules.merge import Author, digest
from voicebooth.site.twice_stored import TwiceStored
from voicebooth.storage.store import DamagedRecord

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
        self._booth = ""  # kept, since it is asked for with every person

    def booth(self) -> str:
        """Empty until the first change, so that starting needs no write."""
        self._booth = self._booth or self._table.get("booth", "")
        return self._booth

    def booth_if_known(self) -> str:
        """For sync: a booth that has lost its mark must still hear of a disabling."""
        try:
            return self.booth()
        except DamagedRecord:
            return ""

    def door(self) -> str:
        door: str = self._table.get("door", "")
        return door

    def ensure_booth(self) -> str:
        """As `booth`, but the mark is made if there is none."""
        booth: str = self._table.get_to_replace("booth", "")
        if not booth:
            booth = self._booth or self._random_bytes(4).hex()
            self._table.put("booth", booth)
        return booth

    def author(self) -> Author:
        booth = self.ensure_booth()
        try:
            name = self._table.get("author", "") or digest(booth.encode())[:8]
        except DamagedRecord:
            return self.new_author()
        return Author(name, self._clock.now() or 0)

    def new_author(self) -> Author:
        """For a lost record: under the old name, a change could pass for one that others have seen."""
        self._table.put("author", self._random_bytes(4).hex())
        return self.author()

    def is_home_of(self, person: "Person") -> bool:
        return person.is_home(self.booth())

    def name_door(self, door: str) -> None:
        self._table.put("door", door)

    def adopt_door(self, batch: "Batch", door: str) -> bool:
        """A booth that replaces another takes over its door's name, and so its grants, if it has none."""
        if self._table.get_to_replace("door", "", batch):
            return False
        self._table.put("door", door, batch)
        return True
