"""Alarms."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Alarm(TypedDict):
    name: str
    text: str
    detail: str
    since: int
    latest: int
    count: int  # of times since it was last acknowledged
    person: int  # their number in the log
    active: bool
    acknowledged: bool


def get_all(booth: Booth) -> list[Alarm]:
    return cast(list[Alarm], booth.call("alarms.list")["alarms"])


def acknowledge(booth: Booth, name: str | None, person: int | None = None) -> list[Alarm]:
    """One alarm, one person's, or all. Returns those that stay listed."""
    return cast(list[Alarm], booth.call("alarms.clear", name=name, person=person)["alarms"])
