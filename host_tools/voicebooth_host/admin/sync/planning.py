"""Decides what each booth is to be sent. Changes nothing.

Every booth gets all keys, schedules, holidays, groups and tombstones. It gets a person, and their voiceprint,
if they were added there or one of their groups may use its door. A person whom it already holds is kept up to
date, so that a revocation arrives too.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from voicebooth.rules import merge
from voicebooth.rules.person import voice_digest
from voicebooth.site.replica import KINDS
from voicebooth.site.shared_tables import doors_of
from voicebooth_host.admin.sync import advice
from voicebooth_host.admin.sync.copies import Copies, Record, action_of, by_owner, join, name_of, read_copies
from voicebooth_host.admin.sync.survey import Booth, Key


class Step(NamedTuple):
    kind: str
    key: str
    name: str
    action: str
    record: Record
    send_voice_from: tuple[Booth, ...] = ()
    withdraw_if_at: tuple[Booth, ...] = ()  # the voiceprint goes only once one of these shows a good copy


@dataclass
class Plan:
    booths: list[Booth]
    steps: dict[Booth, list[Step]] = field(default_factory=lambda: defaultdict(list))
    settings: dict[Booth, dict[str, Any]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)  # what sync cannot settle
    doors: dict[str, set[str]] = field(default_factory=dict)  # by group

    def reached(self) -> list[Booth]:
        return [booth for booth in self.booths if not booth.problem]

    def changes(self, booth: Booth) -> bool:
        return bool(self.steps[booth] or self.settings.get(booth) or not booth.facts["door"])

    def belongs(self, booth: Booth, key: Key, groups: Iterable[str]) -> bool:
        at_home = key in booth.holdings and booth.holdings[key].home
        return at_home or any(booth.door in self.doors.get(group, ()) for group in groups)


def make_plan(booths: list[Booth]) -> Plan:
    plan = Plan(booths)
    keys = {key for booth in plan.reached() for key in booth.holdings}
    for kind in KINDS:
        # Who belongs where follows from the groups, so those are always read.
        open_keys = sorted(
            key for key in keys if key[0] == kind and (kind == "groups" or not _settled(plan, key))
        )
        for key, copies in read_copies(plan.reached(), open_keys, plan.conflicts):
            if kind == "people":
                _plan_person(plan, key, copies)
            else:
                _plan_rule(plan, key, copies)
    plan.settings = advice.settings_for_empty_booths(plan.reached())
    plan.warnings += advice.warnings(
        plan.reached(), plan.settings, plan.doors, {booth.name for booth in booths}
    )
    return plan


def _settled(plan: Plan, key: Key) -> bool:
    """Whether the inventories alone show that there is nothing to send."""
    holdings = {booth: booth.holdings.get(key) for booth in plan.reached()}
    present = [holding for holding in holdings.values() if holding]
    if len({holding.fingerprint for holding in present}) != 1:
        return False
    groups = present[0].groups
    if groups is None:
        return len(present) == len(holdings)
    return all(
        bool(holding and holding.voice != "lacking")
        if plan.belongs(booth, key, groups)
        else not (holding and holding.voice == "held")
        for booth, holding in holdings.items()
    )


def _plan_rule(plan: Plan, key: Key, copies: Copies) -> None:
    joined = join(copies.values())
    if key[0] == "groups" and merge.is_live(joined):
        plan.doors[key[1]] = set(doors_of(merge.values(joined)))
    for booth in plan.reached():
        if copies.get(booth) != joined:
            plan.steps[booth].append(Step(*key, "", action_of(copies.get(booth, {}), joined), joined))


def _plan_person(plan: Plan, key: Key, copies: Copies) -> None:
    owners = by_owner(copies)
    if len(owners) == 1:
        _spread(plan, key, copies, plan.reached())
        return
    # Each of them is still kept up to date where they are, so that a disabling gets through.
    for own_copies in owners:
        _spread(plan, key, own_copies, list(own_copies))
    firsts = [next(iter(own_copies.items())) for own_copies in owners]
    who = " and ".join(f"{name_of(record)} at {booth.name}" for booth, record in firsts)
    plan.conflicts.append(
        f"The ID {key[1]} belongs to {who}. If they are one person, give them one name. If not, "
        "remove the ID, which erases both, and add them under different IDs."
    )


def _spread(plan: Plan, key: Key, copies: Copies, booths: list[Booth]) -> None:
    joined = join(copies.values())
    voice, groups = voice_digest(joined), merge.values(joined).get("groups", [])
    entitled = tuple(booth for booth in booths if plan.belongs(booth, key, groups))
    holders = tuple(
        booth
        for booth, record in copies.items()
        if booth.holdings[key].voice == "held" and voice_digest(record) == voice
    )
    for booth in booths:
        old = copies.get(booth, {})
        damaged = key in booth.holdings and not old
        same_person = merge.is_live(old) and merge.tombstone(old) == merge.tombstone(joined)
        new = joined if booth in entitled or same_person or damaged else merge.tombstone(joined)
        sources = holders if booth in entitled and booth not in holders else ()
        keepers = entitled if booth in holders and booth not in entitled else ()
        if new != old or sources or keepers:
            action = action_of(old, new)
            if action in ("update", "date") and (sources or keepers):
                action = "voiceprint" if sources else "withdraw"
            name = name_of(new if merge.is_live(new) else old)
            plan.steps[booth].append(Step(*key, name, action, new, sources, keepers))
    newcomers = [
        booth.name for booth in copies if not booth.facts["door"] and not merge.is_live(copies[booth])
    ]
    if (
        newcomers
        and not merge.is_live(joined)
        and (alive := next(filter(merge.is_live, copies.values()), None))
    ):
        plan.warnings.append(
            f"The ID {key[1]} was removed at {newcomers[0]}, which is new to the site. That erases "
            f"{name_of(alive) or 'its owner'} at every booth, even if someone else was meant."
        )
    if voice and not holders and entitled:
        plan.warnings.append(f"No booth in reach has the voiceprint of {key[1]} {name_of(joined)}.")
