"""`voicebooth door`."""

from typing import TYPE_CHECKING

import click

from voicebooth.doors.operator import LONGEST_UNLOCK_SECONDS
from voicebooth_host.admin import door
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect_to_site, connect_without_syncing
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import booth_options, examples, site_options, topic
from voicebooth_host.cli.output import report, report_outcome
from voicebooth_host.client.operations import Booth, alarms, status
from voicebooth_host.client.operations import door as operate
from voicebooth_host.client.operations.door import Door
from voicebooth_host.text.wording import read_duration

if TYPE_CHECKING:
    from voicebooth_host.admin.whole_site.orders import Reached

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
    with connect_without_syncing() as client:
        _report(client, status.get(client)["door"])


@command.command(epilog=examples("door unlock", "door unlock --seconds 20"))
@click.option(
    "--seconds", type=click.IntRange(1, LONGEST_UNLOCK_SECONDS), help="For how long, if not the usual time."
)
@booth_options
def unlock(seconds: int | None) -> None:
    """Release the door once."""
    with connect_without_syncing() as client:
        _report(client, operate.unlock(client, seconds))


@command.command(epilog=examples("door hold-open 45m", "door hold-open 2h"))
@click.argument("length")
@booth_options
def hold_open(length: str) -> None:
    """Keep the door unlocked for a length of time."""
    seconds = read_duration(length)
    with connect_without_syncing() as client:
        _report(client, door.hold_open(client, seconds))


@command.command(epilog=examples("door lock"))
@booth_options
def lock() -> None:
    """End a hold-open, and keep office hours from unlocking the door today."""
    with connect_without_syncing() as client:
        _report(client, operate.end_hold(client))


@command.command(epilog=examples("door resume"))
@booth_options
def resume() -> None:
    """Undo `door lock` for office hours. They begin again at the next entry."""
    with connect_without_syncing() as client:
        _report(client, operate.resume_office_hours(client))


@command.command(epilog=examples("door lockdown", "door lockdown --end"))
@click.option("--end", is_flag=True, help="Allow entry again.")
@site_options
def lockdown(end: bool) -> None:
    """Refuse everyone at every door, even after a restart, until --end.

    With --booth or --port, only at that door. A booth that is out of reach locks down when this laptop next
    reaches it, but --end must be given while it is in reach. Exits with 5 if a booth was left out.
    """
    from voicebooth_host.admin.whole_site import orders

    with connect_to_site() as clients:
        if clients:
            return _report_site((orders.end_lockdown if end else orders.lock_down)(clients), end)
    with connect_without_syncing() as client:
        outcome = orders.set_lockdown_here(client, on=not end)
        return report_outcome(outcome, _words(client, outcome.result))


def _report_site(outcome: "Outcome[tuple[dict[str, Door], Reached]]", end: bool) -> None:
    doors, reached = outcome.result
    lines = [f"{name}: {'the lockdown is over' if end else 'in lockdown'}." for name in doors]
    report_outcome(Outcome({**next(iter(doors.values()), {}), **reached}, outcome.warnings), lines)
    if reached["waiting"] or reached["left"]:
        raise SystemExit(Exit.ATTENTION if doors else Exit.UNREACHABLE)


def _report(booth: Booth, state: Door) -> None:
    report(state, _words(booth, state))


def _words(booth: Booth, state: Door) -> str:
    return f"Door: {door.wording(state, alarms.get_all(booth))['text']}."
