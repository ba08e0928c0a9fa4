"""Asks every booth what it holds. A booth that fails at any point is noted and left out from then on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from voicebooth.errors import BoothError
from voicebooth.rules.person import check_label
from voicebooth.site.replica import FORMAT, KINDS
from voicebooth_host.client import Client

Key = tuple[str, str]  # kind and key
_AT_ONCE = 32
_KEYS_A_CALL = 200


class Holding(NamedTuple):
    """A row of a booth's inventory. Only a living person has groups."""

    fingerprint: str  # empty if the record is damaged
    groups: list[str] | None = None
    home: bool = False
    voice: str = "none"  # or "held", or "lacking"


@dataclass(eq=False)
class Booth:
    client: Client
    facts: dict[str, Any] = field(default_factory=dict)
    door: str = ""
    holdings: dict[Key, Holding] = field(default_factory=dict)
    problem: str = ""

    @property
    def name(self) -> str:
        return self.client.name


def at_each(booths: Iterable[Booth], work: Callable[[Booth], None]) -> None:
    """Booths on the network are served together, so that dead ones cost one timeout in all."""

    def guarded(booth: Booth) -> None:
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


def survey(clients: Sequence[Client]) -> list[Booth]:
    """Each client must have been given its booth's name."""
    booths = [Booth(client) for client in clients]
    at_each(booths, _take_inventory)
    return booths


def _take_inventory(booth: Booth) -> None:
    booth.facts = booth.client.call("sync.describe", format=FORMAT)
    booth.door = booth.facts["door"] or check_label(booth.name)
    for kind in KINDS:
        after = None
        while after != "":
            page = booth.client.call("sync.inventory", kind=kind, after=after or "")
            booth.holdings.update({(kind, key): Holding(*rest) for key, *rest in page["rows"]})
            after = page["next"]


def fetch(wanted: Mapping[Booth, Sequence[Key]]) -> dict[tuple[Booth, Key], Any]:
    """Records or voiceprints, without those that turned out to be gone, damaged or out of reach."""
    found = {}

    def fetch_from(booth: Booth) -> None:
        by_kind = defaultdict(list)
        for kind, key in wanted[booth]:
            by_kind[kind].append(key)
        for kind, keys in by_kind.items():
            done = 0
            while asked := keys[done : done + _KEYS_A_CALL]:
                values = booth.client.call("sync.fetch", kind=kind, keys=asked)
                found.update({(booth, (kind, key)): value for key, value in zip(asked, values) if value})
                done += len(values)

    at_each(wanted, fetch_from)
    return found
