"""`voicebooth schedules`."""

import click

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.schedules import save
from voicebooth_host.cli.connection import connect_to_any
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report_outcome, table
from voicebooth_host.client.operations import schedules

_EXAMPLES = (
    'schedules set office "mon-fri 08:00-18:00" "sat 09:00-13:00"',
    'schedules set clinic "Mon,Wed,Fri 08:30-11:30,13:45-17:00"',
    'schedules set nights "daily 22:00-06:00" --on-holidays',
)

command = topic("Set weekly hours.", "list", *_EXAMPLES, "people edit 0042 --schedule office")


@command.command("list")
@booth_options
def list_schedules() -> None:
    """List the schedules."""
    with connect_to_any() as client:
        _report(Outcome(schedules.get_all(client)))


@command.command("set", epilog=examples(*_EXAMPLES))
@click.argument("name")
@click.argument("periods", nargs=-1, required=True)
@click.option("--on-holidays", is_flag=True, help="The hours apply on holidays too.")
@booth_options
def set_schedule(name: str, periods: tuple[str, ...], on_holidays: bool) -> None:
    """Make or replace a schedule.

    A period is days and 24-hour times, in the site's time. One that ends before it starts runs overnight.
    """
    hours = " ".join(periods)  # without quotes, the shell has split them at every space
    with connect_to_any() as client:
        _report(save(client, name, [hours], on_holidays, replace=True))


@command.command(epilog=examples("schedules remove nights"))
@click.argument("name")
@booth_options
def remove(name: str) -> None:
    """Remove a schedule that nothing uses."""
    with connect_to_any() as client:
        _report(Outcome(schedules.remove(client, name)))


def _report(outcome: Outcome[schedules.Schedules]) -> None:
    rows = [
        (schedule["name"], "open" if schedule["holidays"] else "closed", "; ".join(schedule["periods"]))
        for schedule in outcome.result["schedules"]
    ]
    report_outcome(outcome, table(["Schedule", "On holidays", "Hours"], rows, "No schedules."))
