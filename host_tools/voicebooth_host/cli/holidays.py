"""`voicebooth holidays`."""

import re
from datetime import date as Date
from datetime import timedelta
from typing import Any

import click

from voicebooth_host.cli.connection import call
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report_change, table
from voicebooth_host.text.dates import read_date

_MOST_DAYS = 62
_LEAP_YEAR = 2028
_EXAMPLES = (
    'holidays add 2027-12-25 "Christmas Day" --yearly',
    'holidays add 2027-08-02 "Summer break" --until 2027-08-13',
)

command = topic(
    "Set the days on which schedules are closed. People with no schedule are not affected.",
    "list",
    *_EXAMPLES,
)
_until_option = click.option("--until", metavar="DATE", help="Every day up to and including this one.")
_yearly_option = click.option("--yearly", is_flag=True, help="That day in every year.")


@command.command("list")
@booth_options
def list_holidays() -> None:
    """List the holidays."""
    _report(call("holidays.list"))


@command.command(epilog=examples(*_EXAMPLES))
@click.argument("date")
@click.argument("name", default="")
@_until_option
@_yearly_option
@booth_options
def add(date: str, name: str, until: str | None, yearly: bool) -> None:
    """Make a day, or a run of days, a holiday."""
    _report(call("holidays.set", date=_days(date, until, yearly), name=name))


@command.command(epilog=examples("holidays remove 2027-08-02", 'holidays remove "25 December" --yearly'))
@click.argument("date")
@_until_option
@_yearly_option
@booth_options
def remove(date: str, until: str | None, yearly: bool) -> None:
    """Make a holiday an ordinary day again."""
    _report(call("holidays.remove", date=_days(date, until, yearly)))


def _days(first: str, last: str | None, yearly: bool) -> list[str]:
    start, end = (_read(text, yearly) for text in (first, last or first))
    count = (end - start).days + 1
    if not 1 <= count <= _MOST_DAYS:
        raise click.ClickException(f"--until must be from the first day to {_MOST_DAYS - 1} days after it.")
    return [(start + timedelta(step)).strftime("%m-%d" if yearly else "%Y-%m-%d") for step in range(count)]


def _read(text: str, yearly: bool) -> Date:
    """A yearly day needs no year if its month is named."""
    if yearly and re.fullmatch(r"\d\d?\.? [a-z]+|[a-z]+ \d\d?", text, re.I):
        text = f"{text} {_LEAP_YEAR}"
    return read_date(text)


def _report(result: dict[str, Any]) -> None:
    rows = [(_day_text(holiday["date"]), holiday["name"]) for holiday in result["holidays"]]
    report_change(result, table(["Day", "Name"], rows, "No holidays."))


def _day_text(day: str) -> str:
    if len(day) > len("12-25"):
        return f"{read_date(day):%Y-%m-%d %a}"
    return f"{Date.fromisoformat(f'{_LEAP_YEAR}-{day}'):%d %B}, yearly"
