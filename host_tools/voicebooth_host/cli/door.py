"""`voicebooth door`."""

from typing import Any

import click

from voicebooth.doors.operator import LONGEST_HOLD_SECONDS, LONGEST_UNLOCK_SECONDS
from voicebooth_host.cli.connection import call
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report
from voicebooth_host.text.wording import door_state, duration, read_duration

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
    _report(call("status")["door"])


@command.command(epilog=examples("door unlock", "door unlock --seconds 20"))
@click.option(
    "--seconds", type=click.IntRange(1, LONGEST_UNLOCK_SECONDS), help="For how long, if not the usual time."
)
@booth_options
def unlock(seconds: int | None) -> None:
    """Release the door once."""
    _report(call("door.unlock", seconds=seconds))


@command.command(epilog=examples("door hold-open 45m", "door hold-open 2h"))
@click.argument("length")
@booth_options
def hold_open(length: str) -> None:
    """Keep the door unlocked for a length of time."""
    seconds = read_duration(length)
    if seconds % 60 or not 0 < seconds <= LONGEST_HOLD_SECONDS:
        raise click.ClickException(
            f"A hold lasts whole minutes, from 1 minute to {duration(LONGEST_HOLD_SECONDS)}."
        )
    _report(call("door.hold_open", minutes=seconds // 60))


@command.command(epilog=examples("door lock"))
@booth_options
def lock() -> None:
    """End a hold-open, and today's office-hours unlocking."""
    _report(call("door.hold_open", minutes=0))


@command.command(epilog=examples("door lockdown", "door lockdown --end"))
@click.option("--end", is_flag=True, help="Allow entry again.")
@booth_options
def lockdown(end: bool) -> None:
    """Refuse everyone, even after a restart, until --end."""
    _report(call("door.lockdown", on=not end))


def _report(door: dict[str, Any]) -> None:
    report(door, f"Door: {door_state(door)}.")
