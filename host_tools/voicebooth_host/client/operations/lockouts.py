"""The delays that follow failed tries."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Lockout(TypedDict):
    id: str | None  # None if nobody has the ID that was typed
    person: int
    failures: int
    wait_seconds: int


class Lockouts(TypedDict):
    lockouts: list[Lockout]
    brake: bool


def get_all(booth: Booth) -> Lockouts:
    return cast(Lockouts, booth.call("lockouts.list"))


def clear(booth: Booth, person_id: str | None) -> Lockouts:
    """For one ID, or for all of them and the brake."""
    return cast(Lockouts, booth.call("lockouts.clear", id=person_id))
