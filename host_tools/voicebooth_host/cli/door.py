"""`voicebooth door`."""

import click

from voicebooth.doors.operator import LONGEST_UNLOCK_SECONDS
from voicebooth_host.admin import door
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report
from voicebooth_host.client.operations import Booth, alarms, status
from voicebooth_host.client.operations import door as operate
from voicebooth_host.client.operations.door import Door
from voicebooth_host.text.wording import read_duration

command = topic(
    "Unlock the door, hold it unlocked, or stop all entry. Exit and fire release always work.",
    "show",
    "door unlock",
    "door hold-open 2h",
    "door lockdown",
)


@command.command()
@booth_options
def show() -> None:
    """Show the state of the door."""
    with connect() as client:
        _report(client, status.get(client)["door"])


@command.command(epilog=examples("door unlock", "door unlock --seconds 20"))
@click.option(
    "--seconds", type=click.IntRange(1, LONGEST_UNLOCK_SECONDS), help="For how long, if not the usual time."
)
@booth_options
def unlock(seconds: int | None) -> None:
    """Release the door once."""
    with connect() as client:
        _report(client, operate.unlock(client, seconds))


@command.command(epilog=examples("door hold-open 45m", "door hold-open 2h"))
@click.argument("length")
@booth_options
def hold_open(length: str) -> None:
    """Keep the door unlocked for a length of time."""
    seconds = read_duration(length)
    with connect() as client:
        _report(client, door.hold_open(client, seconds))


@command.command(epilog=examples("door lock"))
@booth_options
def lock() -> None:
    """End a hold-open, and keep office hours from unlocking the door today."""
    with connect() as client:
        _report(client, operate.end_hold(client))


@command.command(epilog=examples("door resume"))
@booth_options
def resume() -> None:
    """Undo `door lock` for office hours. They begin again at the next entry."""
    with connect() as client:
        _report(client, operate.resume_office_hours(client))


@command.command(epilog=examples("door lockdown", "door lockdown --end"))
@click.option("--end", is_flag=True, help="Allow entry again.")
@booth_options
def lockdown(end: bool) -> None:
    """Refuse everyone, even after a restart, until --end."""
    with connect() as client:
        _report(client, operate.lockdown(client, on=not end))


def _report(booth: Booth, state: Door) -> None:
    report(state, f"Door: {door.wording(state, alarms.get_all(booth))['text']}.")
