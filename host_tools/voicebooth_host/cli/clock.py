"""`voicebooth clock`."""

import click

from voicebooth_host.admin import clock
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic, yes_option
from voicebooth_host.cli.output import confirm, details, report_outcome, warn
from voicebooth_host.client.operations.clock import CheckedClock

command = topic(
    "See and set the booth's time and time zone.", "show", "clock", "clock set", "clock zone Europe/Berlin"
)


@command.command()
@booth_options
def show() -> None:
    """Show the booth's time, and where it comes from."""
    with connect() as client:
        _report(clock.read(client))


@command.command("set", epilog=examples("clock set"))
@yes_option
@booth_options
def set_time(yes: bool) -> None:
    """Give the booth this laptop's time. Turning it back by over an hour takes a yes."""

    def ask(warning: str) -> None:
        warn(warning)
        confirm("Turn the booth's clock back?", yes)

    with connect() as client:
        _report(clock.set_from_laptop(client, ask))


@command.command(epilog=examples("clock zone", "clock zone America/New_York", "clock zone UTC+2"))
@click.argument("name", required=False)
@booth_options
def zone(name: str | None) -> None:
    """Set the site's time zone: NAME, or else this laptop's.

    Summer time follows by itself. Run this again if your country changes its rules.
    """
    from voicebooth_host.text.zones import local_zone_name

    with connect() as client:
        _report(clock.set_zone(client, name or local_zone_name()))


def _report(outcome: Outcome[CheckedClock]) -> None:
    report_outcome(outcome, details(clock.facts(outcome.result)))
