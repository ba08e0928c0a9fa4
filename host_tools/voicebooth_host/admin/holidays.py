"""The days on which schedules are closed. A day is 2027-12-25, or 12-25 for every year."""

import re
from datetime import date, timedelta

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, clock, holidays
from voicebooth_host.client.operations.holidays import Holiday, Holidays
from voicebooth_host.text.dates import read_date
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import counted, some_of

_MOST_DAYS = 62
_LEAP_YEAR = 2028
_YEARLY = len("12-25")


def read_days(first: str, last: str | None, yearly: bool) -> list[str]:
    """From dates as they are typed. A yearly day needs no year if its month is named."""

    def read(text: str) -> date:
        lacks_year = yearly and re.fullmatch(r"\d\d?\.? [a-z]+|[a-z]+ \d\d?", text, re.I)
        return read_date(f"{text} {_LEAP_YEAR}" if lacks_year else text)

    start = read(first)
    count = (read(last or first) - start).days + 1
    if not 1 <= count <= _MOST_DAYS:
        raise BoothError(
            INVALID, f"The last day (--until) must be from the first to {_MOST_DAYS - 1} days after it."
        )
    return [(start + timedelta(step)).strftime("%m-%d" if yearly else "%Y-%m-%d") for step in range(count)]


def add(client: Client, days: list[str], name: str) -> Outcome[Holidays]:
    before = holidays.get_all(client)["holidays"]
    saved = holidays.put(client, days, name)
    renamed = [one for one in before if one["date"] in days]
    beside = [one for one in _falling_on(days, before) if one not in renamed]
    warnings = []
    if renamed:
        warnings.append(f"A date has one holiday, so this takes the place of {_listed(renamed)}.")
    if beside:
        warnings.append(f"This falls on another holiday, which stays: {_listed(beside)}.")
    return Outcome(saved, warnings)


def remove(client: Client, days: list[str]) -> Outcome[Holidays]:
    left = holidays.remove(client, days)
    staying = _falling_on(days, left["holidays"])
    return Outcome(
        left, [f"Another holiday falls on that day, and stays: {_listed(staying)}."] * bool(staying)
    )


def plan_import(booth: Booth, calendar: bytes) -> Outcome[Holidays]:
    """The days in an iCalendar file that are not holidays yet. Nothing is changed."""
    from voicebooth_host.text.calendars import read_calendar  # slow to import

    days, warnings = read_calendar(calendar, date.fromisoformat(SiteTime(clock.get(booth)).today))
    known = {holiday["date"] for holiday in holidays.get_all(booth)["holidays"]}
    new = [
        Holiday(date=day, name=name) for day, name in days.items() if known.isdisjoint((day, day[-_YEARLY:]))
    ]
    if skipped := len(days) - len(new):
        warnings.append(f"Left out {counted(skipped, 'day')} that the booth has as holidays already.")
    return Outcome({"holidays": new}, warnings)


def apply_import(client: Client, new: list[Holiday]) -> Outcome[Holidays]:
    """If it is broken off, importing the file again adds the rest."""
    by_name: dict[str, list[str]] = {}
    for holiday in new:
        by_name.setdefault(holiday["name"], []).append(holiday["date"])
    for name, days in by_name.items():
        for start in range(0, len(days), _MOST_DAYS):
            holidays.put(client, days[start : start + _MOST_DAYS], name)
    return Outcome(holidays.get_all(client))


def day_text(day: str) -> str:
    if len(day) > _YEARLY:
        return f"{date.fromisoformat(day):%Y-%m-%d %a}"
    return f"{date.fromisoformat(f'{_LEAP_YEAR}-{day}'):%d %B}, yearly"


def _falling_on(days: list[str], known: list[Holiday]) -> list[Holiday]:
    return [
        one for one in known if any(day.endswith(one["date"]) or one["date"].endswith(day) for day in days)
    ]


def _listed(found: list[Holiday]) -> str:
    return some_of([f"{one['name'] or 'the one'} on {day_text(one['date'])}" for one in found], most=3)
