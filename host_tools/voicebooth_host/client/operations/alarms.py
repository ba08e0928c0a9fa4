"""Alarms."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Alarm(TypedDict):
    name: str
    text: str
    detail: str
    since: int
    person: int  # their number in the log
    active: bool


def get_all(booth: Booth) -> list[Alarm]:
    return cast(list[Alarm], booth.call("alarms.list")["alarms"])


def acknowledge(booth: Booth, name: str | None) -> list[Alarm]:
    """One alarm, or all. Returns those that stay listed."""
    return cast(list[Alarm], booth.call("alarms.clear", name=name)["alarms"])
