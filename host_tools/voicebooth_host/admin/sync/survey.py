"""Asks every booth what it holds. A booth that fails at any point is noted and left out from then on."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from voicebooth.errors import BoothError
from voicebooth.rules.person import check_label
from voicebooth.site.replica import KINDS
from voicebooth_host.client import Client
from voicebooth_host.client.operations import sync
from voicebooth_host.client.operations.sync import Facts, Holding

Key = tuple[str, str]  # kind and key
_AT_ONCE = 32
_NOTHING = Holding("")


@dataclass(eq=False)
class SiteBooth:
    client: Client
    facts: Facts = field(init=False)  # once it has been reached
    door: str = ""
    holdings: dict[Key, Holding] = field(default_factory=dict)
    problem: str = ""

    @property
    def name(self) -> str:
        return self.client.name

    def holding(self, kind: str, key: str) -> Holding:
        return self.holdings.get((kind, key), _NOTHING)


def at_each(booths: Iterable[SiteBooth], work: Callable[[SiteBooth], None]) -> None:
    """Booths on the network are served together, so that dead ones cost one timeout in all."""

    def guarded(booth: SiteBooth) -> None:
        try:
            if not booth.problem:
                work(booth)
        except BoothError as error:
            booth.problem = error.message

    on_network = {booth: bool(booth.client.home.booth(booth.name).address) for booth in booths}
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        running = [pool.submit(guarded, booth) for booth in on_network if on_network[booth]]
        for booth in on_network:
            if not on_network[booth]:  # these would compete for the same serial ports
                guarded(booth)
        for future in running:
            future.result()


def survey(clients: Sequence[Client]) -> list[SiteBooth]:
    booths = [SiteBooth(client) for client in clients]
    at_each(booths, _take_inventory)
    return booths


def _take_inventory(booth: SiteBooth) -> None:
    booth.facts = sync.describe(booth.client)
    booth.door = booth.facts["door"] or check_label(booth.name)
    for kind in KINDS:
        booth.holdings.update({(kind, key): holding for key, holding in sync.inventory(booth.client, kind)})
