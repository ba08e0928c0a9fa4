"""Weekly schedules."""

from typing import NotRequired, TypedDict, cast

from voicebooth_host.client.operations import Booth


class Schedule(TypedDict):
    name: str
    periods: list[str]
    holidays: bool  # open on those too


class Schedules(TypedDict):
    schedules: list[Schedule]
    warnings: NotRequired[list[str]]


def get_all(booth: Booth) -> Schedules:
    return cast(Schedules, booth.call("schedules.list"))


def put(booth: Booth, name: str, periods: list[str], holidays: bool) -> Schedules:
    return cast(Schedules, booth.call("schedules.set", name=name, periods=periods, holidays=holidays))


def remove(booth: Booth, name: str) -> Schedules:
    return cast(Schedules, booth.call("schedules.remove", name=name))
