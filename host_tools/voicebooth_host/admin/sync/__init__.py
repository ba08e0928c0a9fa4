"""Keeps the booths in step, by way of the laptop's own copy of the site.

`prepare` hears the booths that are within reach and plans, and `send` carries the plan out. `exchange` does
both for one booth. What other booths lack stays in the copy, and `pending` tells of it.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.sync import advice
from voicebooth_host.admin.sync.delivery import deliver
from voicebooth_host.admin.sync.hearing import hear
from voicebooth_host.admin.sync.plan import Plan
from voicebooth_host.admin.sync.planning import plan_record
from voicebooth_host.admin.sync.result import Synced, outcome_of
from voicebooth_host.admin.sync.review import due_to, review
from voicebooth_host.admin.sync.site_booth import SiteBooth, at_each
from voicebooth_host.admin.sync.site_copy import SiteCopy, open_copy
from voicebooth_host.admin.sync.waiting import Waiting, pending
from voicebooth_host.client import Client

__all__ = [
    "Exchanged",
    "Plan",
    "SiteCopy",
    "Synced",
    "Waiting",
    "exchange",
    "exchange_with_all",
    "open_copy",
    "pending",
    "prepare",
    "preview",
    "send",
    "visit",
]


class Exchanged(NamedTuple):
    learned: bool  # the copy has gained something that other booths may lack
    sent: int
    warnings: list[str]


def prepare(
    copy: SiteCopy, clients: Sequence[Client], same_person: Collection[str] = (), same_names: bool = False
) -> Plan:
    """Changes nothing at any booth. Each client must have been given its booth's name.

    People who were added apart under one ID are joined only if the admin lists the ID in `same_person`, or
    says with `same_names` that an equal name is proof enough.
    """
    plan = Plan(copy, visit(copy, clients), True, frozenset(same_person), same_names)
    at_each(plan.booths, lambda booth: hear(plan, booth))
    plan.warnings += _plan(plan)
    plan.door_names = [booth for booth in plan.reached() if not booth.facts["door"]]
    plan.warnings += advice.warnings(plan)
    return plan


def preview(plan: Plan) -> Outcome[Synced]:
    return outcome_of(plan, applied=False)


def send(plan: Plan, progress: Callable[[int, int], None] = lambda done, total: None) -> Outcome[Synced]:
    deliver(plan, progress)
    return outcome_of(plan, applied=True)


def exchange(copy: SiteCopy, client: Client, joins_sites: bool = True) -> Exchanged:
    """Bring the copy and one booth up to date with each other. With nothing to do, that is one call.

    Many may run at once, one for each booth. Raises BoothError if the booth cannot be reached or refuses.
    """
    plan = exchange_with_all(copy, [client], joins_sites)
    if failure := plan.booths[0].failure:
        raise failure
    return Exchanged(plan.learned, plan.sent, plan.warnings)


def exchange_with_all(copy: SiteCopy, clients: Sequence[Client], joins_sites: bool = False) -> Plan:
    """A sync that nobody is asked about. A booth that fails has its `failure` set in the plan."""
    plan = Plan(copy, visit(copy, clients), joins_sites)

    def begin(booth: SiteBooth) -> None:
        plan.warnings += copy.orders.carry_out(booth.id, booth.client, urgent=True)
        hear(plan, booth)

    at_each(plan.booths, begin)
    _plan(plan)
    # A spare booth stays without a door, so that it can still take a dead one's.
    unnamed = [booth for booth in plan.reached() if not booth.facts["door"]]
    plan.door_names = [booth for booth in unnamed if plan.admits(booth, plan.doors)]
    deliver(plan, lambda done, total: None)
    return plan


def visit(copy: SiteCopy, clients: Sequence[Client]) -> list[SiteBooth]:
    booths = [copy.roll.named(client.name) for client in clients]
    for booth, client in zip(booths, clients):
        booth.client = client
    return booths


def _plan(plan: Plan) -> list[str]:
    """Gives a warning for each voiceprint that is needed, and is nowhere."""
    review(plan.copy)
    for (kind, key), booths in due_to(plan.copy, plan.reached()):
        plan_record(plan, kind, key, booths)
    plan.settings = advice.settings_for_empty_booths(plan)
    lost = {}
    for steps in plan.steps.values():
        nowhere = {
            one.key for one in steps if one.voice and not plan.copy.carried.has_source(one.key, one.voice)
        }
        lost.update({one.key: one.name for one in steps if one.voice and one.key in nowhere})
        steps[:] = [one for one in steps if one.is_news or one.key not in nowhere]
    return [f"No booth has the voiceprint of {key} {name}." for key, name in lost.items()]
