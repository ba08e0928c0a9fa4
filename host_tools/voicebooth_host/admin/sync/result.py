"""A plan as plain data, for the front ends and for --json."""

from typing import TypedDict

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.site_booth import SiteBooth


class Change(TypedDict):
    action: str
    kind: str
    key: str
    name: str
    widens: list[str]  # each way in which it gives more access
    other: list[str]  # whatever else it changes


class BoothSynced(TypedDict):
    name: str
    door: str
    joins: bool  # its door gets its name from this sync
    problem: str
    settings: dict[str, int | str]
    changes: list[Change]
    orders: list[str]  # a lockdown, a laptop's revocation or a vocabulary that it has yet to get


class Synced(TypedDict):
    applied: bool
    booths: list[BoothSynced]
    warnings: list[str]
    conflicts: list[str]


def outcome_of(plan: Plan, applied: bool) -> Outcome[Synced]:
    booths = [_booth(plan, booth) for booth in plan.booths]
    result = Synced(applied=applied, booths=booths, warnings=plan.warnings[:], conflicts=plan.conflicts[:])
    return Outcome(result, plan.warnings + plan.conflicts)


def _booth(plan: Plan, booth: SiteBooth) -> BoothSynced:
    return BoothSynced(
        name=booth.name,
        door=booth.door,
        joins=booth in plan.door_names,
        problem=booth.problem,
        settings=plan.settings.get(booth, {}),
        changes=[_change(step) for step in plan.steps[booth]],
        orders=[order.text for order in plan.copy.orders.of(booth.id)],
    )


def _change(step: Step) -> Change:
    return Change(
        action=step.action,
        kind=step.kind,
        key=step.key,
        name=step.name,
        widens=[one.text for one in step.differences if one.widens],
        other=[one.text for one in step.differences if not one.widens],
    )
