"""What a sync is going to send to each booth, and what the admin should know of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from voicebooth.rules.differences import Difference
from voicebooth.rules.person import Person
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.admin.sync.site_copy import SiteCopy
from voicebooth_host.client.operations.sync import Record


class Step(NamedTuple):
    kind: str
    key: str
    name: str
    action: str
    record: Record
    differences: Sequence[Difference] = ()
    is_news: bool = True  # False if the booth has this record, and only its voiceprint comes or goes
    voice: str = ""  # the digest of a voiceprint that the booth needs
    withdraw: bool = False  # it has a voiceprint that only other booths need


@dataclass
class Plan:
    copy: SiteCopy
    booths: list[SiteBooth]  # those visited
    joins_sites: bool = True
    same_person: frozenset[str] = frozenset()
    same_names: bool = False
    steps: dict[SiteBooth, list[Step]] = field(default_factory=lambda: defaultdict(list))
    settings: dict[SiteBooth, dict[str, int | str]] = field(default_factory=dict)
    door_names: list[SiteBooth] = field(default_factory=list)  # those whose door gets its name
    united: dict[str, Record] = field(default_factory=dict)  # by ID, people whom the admin said are one
    warnings: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # what sync cannot settle
    learned: bool = False  # the laptop's copy has gained something
    sent: int = 0

    @cached_property
    def site(self) -> list[SiteBooth]:
        """Every booth, within reach or not."""
        visited = {booth.id: booth for booth in self.booths}
        return [visited.get(booth.id, booth) for booth in self.copy.members()]

    @cached_property
    def doors(self) -> dict[str, set[str]]:
        return self.copy.records.doors()

    def reached(self) -> list[SiteBooth]:
        return [booth for booth in self.booths if not booth.problem and booth.standing == "member"]

    def changes(self, booth: SiteBooth) -> bool:
        orders = self.copy.orders.of(booth.id)
        return bool(self.steps[booth] or self.settings.get(booth) or booth in self.door_names or orders)

    def has_changes(self) -> bool:
        return any(map(self.changes, self.reached()))

    def admits(self, booth: SiteBooth, groups: Iterable[str]) -> bool:
        return any(booth.door in self.doors.get(group, ()) for group in groups)

    def is_entitled(self, booth: SiteBooth, person: Person) -> bool:
        return person.is_home(booth.facts["booth"]) or self.admits(booth, person.groups)
