"""What a sync is going to send to each booth, and what the admin should know of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from voicebooth.rules.differences import Difference
from voicebooth_host.admin.sync.survey import SiteBooth
from voicebooth_host.client.operations.sync import Record


class Step(NamedTuple):
    kind: str
    key: str
    name: str
    action: str
    record: Record
    differences: Sequence[Difference] = ()
    send_voice_from: tuple[SiteBooth, ...] = ()
    withdraw_if_at: tuple[SiteBooth, ...] = ()  # the voiceprint goes only once one of these shows a good copy


@dataclass
class Plan:
    booths: list[SiteBooth]
    same_person: frozenset[str] = frozenset()
    same_names: bool = False
    steps: dict[SiteBooth, list[Step]] = field(default_factory=lambda: defaultdict(list))
    settings: dict[SiteBooth, dict[str, int | str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # what sync cannot settle
    doors: dict[str, set[str]] = field(default_factory=dict)  # by group, without removed ones

    def reached(self) -> list[SiteBooth]:
        return [booth for booth in self.booths if not booth.problem]

    def changes(self, booth: SiteBooth) -> bool:
        return bool(self.steps[booth] or self.settings.get(booth) or not booth.facts["door"])

    def has_changes(self) -> bool:
        return any(map(self.changes, self.reached()))

    def admits(self, booth: SiteBooth, groups: Iterable[str]) -> bool:
        return any(booth.door in self.doors.get(group, ()) for group in groups)
