"""Releasing the door, and stopping all entry."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Door(TypedDict):
    released: bool
    cause: str
    open: bool
    outer_open: bool
    second_person: bool
    lockdown: bool
    hold_seconds: int
    held: bool  # by an admin or by office hours, whatever the present cause
    office_hours: str  # "" if there are none, "waiting", "open", or "ended" for today
    siren: bool


def unlock(booth: Booth, seconds: int | None = None) -> Door:
    return cast(Door, booth.call("door.unlock", seconds=seconds))


def hold_open(booth: Booth, minutes: int) -> Door:
    return cast(Door, booth.call("door.hold_open", minutes=minutes))


def end_hold(booth: Booth) -> Door:
    return hold_open(booth, 0)


def resume_office_hours(booth: Booth) -> Door:
    return cast(Door, booth.call("door.resume_office_hours"))


def lockdown(booth: Booth, on: bool) -> Door:
    return cast(Door, booth.call("door.lockdown", on=on))
