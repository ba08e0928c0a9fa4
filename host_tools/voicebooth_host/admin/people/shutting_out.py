"""Asks before a change of groups shuts someone out of this door. Any warning is returned too."""

from collections.abc import Iterable

from voicebooth_host.admin.outcome import Ask
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.client.operations import Booth, groups
from voicebooth_host.client.operations.groups import Groups
from voicebooth_host.client.operations.people import Summary
from voicebooth_host.text.wording import some_of, who


def admitted_groups(listing: Groups, door: str) -> set[str]:
    return {group["name"] for group in listing["groups"] if door in group["doors"]}


def ask_before_regrouping(booth: Booth, moves: Iterable[tuple[Summary, list[str]]], ask: Ask) -> list[str]:
    """`moves` holds each person with their new groups."""
    listing = groups.get_all(booth)
    admitted = admitted_groups(listing, listing["door"])
    outside = [person for person, names in moves if names != person["groups"] and admitted.isdisjoint(names)]
    return _ask_about(outside, ask)


def ask_before_admitting_fewer(
    booth: Booth, admitted: set[str], still_admitted: set[str], ask: Ask
) -> list[str]:
    lost = admitted - still_admitted
    outside = [
        person
        for person in (everyone(booth) if lost else ())
        if lost.intersection(person["groups"]) and still_admitted.isdisjoint(person["groups"])
    ]
    return _ask_about(outside, ask)


def _ask_about(outside: list[Summary], ask: Ask) -> list[str]:
    if not outside:
        return []
    warning = (
        f"This shuts out {some_of(list(map(who, outside)), most=5)}: no group of theirs may use this door."
    )
    ask(warning)
    return [warning]
