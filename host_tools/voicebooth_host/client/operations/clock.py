"""The booth's clock."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Clock(TypedDict):
    time: int
    local: str
    time_zone: str  # a POSIX rule
    time_zone_name: str
    earliest: int  # that it can be, by what the booth has seen
    trusted: bool
    source: str
    battery: bool


class CheckedClock(Clock):
    warnings: list[str]


def get(booth: Booth) -> CheckedClock:
    return cast(CheckedClock, booth.call("clock.get"))


def set_time(booth: Booth, time: int, turn_back: bool = False) -> CheckedClock:
    return cast(CheckedClock, booth.call("clock.set", time=time, turn_back=turn_back))
