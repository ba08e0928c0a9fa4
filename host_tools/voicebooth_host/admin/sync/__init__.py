"""Gives each booth the people, voiceprints and rules that it should have: `prepare`, then `send`."""

from collections.abc import Callable, Collection, Sequence

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.sync.delivery import deliver
from voicebooth_host.admin.sync.plan import Plan
from voicebooth_host.admin.sync.planning import make_plan
from voicebooth_host.admin.sync.result import Synced, outcome_of
from voicebooth_host.admin.sync.survey import survey
from voicebooth_host.client import Client

__all__ = ["Plan", "Synced", "prepare", "preview", "send"]


def prepare(clients: Sequence[Client], same_person: Collection[str] = (), same_names: bool = False) -> Plan:
    """Changes nothing. Each client must have been given its booth's name.

    People who were added apart under one ID are joined only if the admin lists the ID in `same_person`, or
    says with `same_names` that an equal name is proof enough.
    """
    return make_plan(Plan(survey(clients), frozenset(same_person), same_names))


def preview(plan: Plan) -> Outcome[Synced]:
    return outcome_of(plan, applied=False)


def send(plan: Plan, progress: Callable[[int, int], None] = lambda done, total: None) -> Outcome[Synced]:
    deliver(plan, progress)
    return outcome_of(plan, applied=True)
