"""A booth as the laptop's copy knows it, and doing something at each that is within reach."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from voicebooth.errors import BoothError
from voicebooth_host.client import Client
from voicebooth_host.client.operations.sync import Facts, Holding
from voicebooth_host.client.several import ask_each

Key = tuple[str, str]  # kind and key
_NOTHING = Holding("")


@dataclass(eq=False)
class SiteBooth:
    id: int
    name: str
    # "unmet" until it first answers, then "member". Or "apart": it has a site of its own, and no admin has
    # asked to join the two. Or "forbidden": this laptop's role there does not let it sync.
    standing: str
    facts: Facts  # those of a new booth, until it has been met
    cursor: str
    reached: int  # Unix time, or 0
    holdings: dict[Key, Holding] = field(default_factory=dict)  # of the records being planned
    client: Client = field(init=False)  # only while it is visited
    failure: BoothError | None = None

    @property
    def met(self) -> bool:
        return bool(self.cursor)

    @property
    def door(self) -> str:
        return self.facts["door"] or " ".join(self.name.split()).encode().lower().decode()

    @property
    def problem(self) -> str:
        return self.failure.message if self.failure else ""

    def holding(self, kind: str, key: str) -> Holding:
        return self.holdings.get((kind, key), _NOTHING)


def at_each(booths: Iterable[SiteBooth], work: Callable[[SiteBooth], None]) -> None:
    """A booth that fails is noted, and left out from then on."""
    left = {booth.name: booth for booth in booths if not booth.failure}
    _, failures = ask_each([booth.client for booth in left.values()], lambda client: work(left[client.name]))
    for name, error in failures.items():
        left[name].failure = error
