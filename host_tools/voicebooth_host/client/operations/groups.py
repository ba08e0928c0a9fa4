"""Groups, and the doors granted to them."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from voicebooth_host.client.operations import Booth


class Group(TypedDict):
    name: str
    doors: dict[str, str]  # each door's schedule, or "" for any time


class Groups(TypedDict):
    door: str  # the name of this booth's, or "" until it is given one
    groups: list[Group]
    warnings: NotRequired[list[str]]


class Regrouped(TypedDict):
    changed: int
    unchanged: int


def get_all(booth: Booth) -> Groups:
    return cast(Groups, booth.call("groups.list"))


def grant(booth: Booth, name: str, doors: Sequence[str], schedule: str) -> Groups:
    return cast(Groups, booth.call("groups.grant", name=name, door=list(doors), schedule=schedule))


def revoke(booth: Booth, name: str, doors: Sequence[str]) -> Groups:
    return cast(Groups, booth.call("groups.revoke", name=name, door=list(doors)))


def remove(booth: Booth, name: str) -> Groups:
    return cast(Groups, booth.call("groups.remove", name=name))


def set_members(booth: Booth, name: str, ids: Sequence[str], member: bool) -> Regrouped:
    """All or none. No IDs means everyone."""
    return cast(Regrouped, booth.call("groups.set_members", name=name, ids=list(ids), member=member))


def name_door(booth: Booth, door: str) -> Groups:
    return cast(Groups, booth.call("groups.name_door", door=door))
