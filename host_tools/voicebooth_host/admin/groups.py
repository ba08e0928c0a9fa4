"""Who may use which doors. Whatever would shut someone out of this door asks first."""

from collections.abc import Sequence

from voicebooth.rules.person import check_label, check_schedule
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.admin.people.shutting_out import (
    admitted_groups,
    ask_before_admitting_fewer,
    ask_before_regrouping,
)
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, groups, people
from voicebooth_host.client.operations.groups import Groups, Regrouped
from voicebooth_host.client.operations.people import Summary
from voicebooth_host.text.wording import some_of


class Membership(Regrouped):
    """In the shape of an import's result."""

    added: int
    warnings: list[str]


def grant(client: Client, group: str, doors: Sequence[str], schedule: str) -> Outcome[Groups]:
    """With no doors named, this booth's."""
    group, named, schedule = check_label(group), list(map(check_label, doors)), check_schedule(schedule)
    before = groups.get_all(client)
    here = before["door"] or groups.name_door(client, client.name)["door"]
    known = {here} | {booth.name.lower() for booth in client.home.booths()}
    had = next((one["doors"] for one in before["groups"] if one["name"] == group), {})
    after = groups.grant(client, group, named or [here], schedule)
    warnings = [
        f"This laptop knows no booth called {door}. It knows: {some_of(sorted(known))}."
        for door in named
        if door.lower() not in known
    ]
    replaced = [
        f"The hours of {group} at {door} were {had[door] or 'any time'}, and are {schedule or 'any time'}."
        for door in named or [here]
        if had.get(door, schedule) != schedule
    ]
    return Outcome(after, [*after.get("warnings", []), *warnings, *replaced])


def revoke(client: Client, group: str, doors: Sequence[str], ask: Ask) -> Outcome[Groups]:
    group, named, before = check_label(group), list(map(check_label, doors)), groups.get_all(client)
    admitted = admitted_groups(before, before["door"])
    still = admitted - {group} if before["door"] in named else admitted
    warnings = ask_before_admitting_fewer(client, admitted, still, ask)
    return Outcome(groups.revoke(client, group, named), warnings)


def name_door(booth: Booth, name: str, ask: Ask) -> Outcome[Groups]:
    before = groups.get_all(booth)
    admitted, still = (admitted_groups(before, door) for door in (before["door"], check_label(name)))
    warnings = ask_before_admitting_fewer(booth, admitted, still, ask)
    return Outcome(groups.name_door(booth, name), warnings)


def set_membership(
    client: Client, group: str, ids: Sequence[str], member: bool, ask: Ask
) -> Outcome[Membership]:
    """For these people, or with no IDs for everyone: all or nothing."""
    group = check_label(group)
    chosen: list[Summary] = [people.get(client, one) for one in dict.fromkeys(ids)] or list(everyone(client))
    moves = [
        (person, sorted({*person["groups"], group} - (set() if member else {group}))) for person in chosen
    ]
    warnings = ask_before_regrouping(client, moves, ask)
    done = groups.set_members(client, group, ids, member)
    return Outcome({**done, "added": 0, "warnings": warnings}, warnings)
