"""The booth's clock."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Clock(TypedDict):
    time: int
    local: str
    time_zone: str
    trusted: bool
    source: str
    battery: bool


class CheckedClock(Clock):
    warnings: list[str]


def get(booth: Booth) -> CheckedClock:
    return cast(CheckedClock, booth.call("clock.get"))


def set_time(booth: Booth, time: int) -> CheckedClock:
    return cast(CheckedClock, booth.call("clock.set", time=time))
