"""Holidays. A day is 2027-12-25, or 12-25 for every year."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Holiday(TypedDict):
    date: str
    name: str


class Holidays(TypedDict):
    holidays: list[Holiday]


def get_all(booth: Booth) -> Holidays:
    return cast(Holidays, booth.call("holidays.list"))


def put(booth: Booth, days: list[str], name: str) -> Holidays:
    return cast(Holidays, booth.call("holidays.set", date=days, name=name))


def remove(booth: Booth, days: list[str]) -> Holidays:
    return cast(Holidays, booth.call("holidays.remove", date=days))
