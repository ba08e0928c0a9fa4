"""`voicebooth holidays`."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from voicebooth_host.admin import holidays
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect_to_any
from voicebooth_host.cli.options import booth_options, examples, topic, yes_option
from voicebooth_host.cli.output import confirm, report_outcome, say, table, warn
from voicebooth_host.client.operations.holidays import Holiday, Holidays, get_all
from voicebooth_host.text.wording import counted

_EXAMPLES = (
    'holidays add 2027-12-25 "Christmas Day" --yearly',
    'holidays add 2027-08-02 "Summer break" --until 2027-08-13',
)

command = topic(
    "Set the days on which schedules are closed. People with no schedule are not affected.",
    "list",
    *_EXAMPLES,
    "holidays import holidays.ics",
)
_until_option = click.option("--until", metavar="DATE", help="Every day up to and including this one.")
_yearly_option = click.option("--yearly", is_flag=True, help="That day in every year.")


@command.command("list")
@booth_options
def list_holidays() -> None:
    """List the holidays."""
    with connect_to_any() as client:
        _report(Outcome(get_all(client)))


@command.command(epilog=examples(*_EXAMPLES))
@click.argument("date")
@click.argument("name", default="")
@_until_option
@_yearly_option
@booth_options
def add(date: str, name: str, until: str | None, yearly: bool) -> None:
    """Make a day, or a run of days, a holiday."""
    days = holidays.read_days(date, until, yearly)
    with connect_to_any() as client:
        _report(holidays.add(client, days, name))


@command.command(epilog=examples("holidays remove 2027-08-02", 'holidays remove "25 December" --yearly'))
@click.argument("date")
@_until_option
@_yearly_option
@booth_options
def remove(date: str, until: str | None, yearly: bool) -> None:
    """Make a holiday an ordinary day again."""
    days = holidays.read_days(date, until, yearly)
    with connect_to_any() as client:
        _report(holidays.remove(client, days))


@command.command(
    "import", epilog=examples("holidays import holidays.ics", "holidays import holidays.ics --dry-run")
)
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Only list the days that would be added.")
@yes_option
@booth_options
def import_calendar(file: BinaryIO, dry_run: bool, yes: bool) -> None:
    """Add the whole-day events of a calendar (.ics) as holidays.

    You see the days first. Those that are past, and those that are holidays already, are left out.
    """
    from voicebooth_host.text.calendars import MOST_BYTES

    with connect_to_any() as client:
        plan = holidays.plan_import(client, file.read(MOST_BYTES + 1))
        new = plan.result["holidays"]
        if dry_run:
            report_outcome(plan, _table(new, "Nothing to add."))
            return
        say(*_table(new, "Nothing to add."))
        for warning in plan.warnings:
            warn(warning)
        confirm(f"Add {counted(len(new), 'holiday')}?", yes or not new)
        report_outcome(holidays.apply_import(client, new), f"Added {counted(len(new), 'holiday')}.")


def _report(outcome: Outcome[Holidays]) -> None:
    report_outcome(outcome, _table(outcome.result["holidays"], "No holidays."))


def _table(days: list[Holiday], empty: str) -> Iterator[str]:
    return table(["Day", "Name"], [(holidays.day_text(day["date"]), day["name"]) for day in days], empty)
