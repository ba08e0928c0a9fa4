"""`voicebooth holidays`."""

import click

from voicebooth_host.admin import holidays
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report_outcome, table
from voicebooth_host.client.operations.holidays import Holidays, get_all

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
    with connect() as client:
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
    with connect() as client:
        _report(holidays.add(client, days, name))


@command.command(epilog=examples("holidays remove 2027-08-02", 'holidays remove "25 December" --yearly'))
@click.argument("date")
@_until_option
@_yearly_option
@booth_options
def remove(date: str, until: str | None, yearly: bool) -> None:
    """Make a holiday an ordinary day again."""
    days = holidays.read_days(date, until, yearly)
    with connect() as client:
        _report(holidays.remove(client, days))


def _report(outcome: Outcome[Holidays]) -> None:
    rows = [(holidays.day_text(holiday["date"]), holiday["name"]) for holiday in outcome.result["holidays"]]
    report_outcome(outcome, table(["Day", "Name"], rows, "No holidays."))
