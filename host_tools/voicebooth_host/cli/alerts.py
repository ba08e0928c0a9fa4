"""`voicebooth alerts`."""

import socket
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import click

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import examples, json_option, topic
from voicebooth_host.cli.output import report, report_outcome, table
from voicebooth_host.client import Home
from voicebooth_host.service import standing
from voicebooth_host.service.alerts.alert import Message
from voicebooth_host.service.alerts.outbox import MOST_RECEIVERS, Outbox
from voicebooth_host.service.database import Database
from voicebooth_host.text.labels import capitalised

command = topic(
    "Say who is told of alarms, silent booths and failed backups. `voicebooth serve` sends the alerts.",
    "list",
    "alerts add",
    "alerts test",
    "alerts remove 2",
)


def receiver_lines(receivers: list[standing.ReceiverStanding]) -> Iterator[str]:
    rows = [(one["number"], one["service"], one["waiting"], one["fault"]) for one in receivers]
    return table(["Receiver", "Kind", "Alerts waiting", "Fault"], rows)


@command.command("list")
@json_option
def list_receivers() -> None:
    """List the receivers. Their addresses are never shown."""
    with Database(Home().folder) as database:
        found = standing.receivers(database)
    report(found, receiver_lines(found) if found else "There are no receivers. Run `voicebooth alerts add`.")


@command.command(epilog=examples("alerts add"))
@json_option
def add() -> None:
    """Add a receiver. Its address holds a password, so it is asked for, or read from standard input.

    \b
    Any address of Apprise will do, such as:
      mailtos://USER:PASSWORD@example.org?smtp=mail.example.org&to=guard@example.org
      ntfys://ntfy.example.org/TOPIC
      slack://TOKEN_A/TOKEN_B/TOKEN_C
      jsons://example.org/PATH     (a webhook; json:// is without TLS)
    Write a /, ?, #, @ or % in a password as %2F, %3F, %23, %40 or %25.
    """
    from voicebooth_host.service.alerts.sending import (
        LONGEST_ADDRESS,
        service_of,
    )  # Apprise is slow to import

    if sys.stdin.isatty():
        typed = str(click.prompt("The receiver's address (not shown)", hide_input=True, err=True))
    else:
        typed = sys.stdin.read(2 * LONGEST_ADDRESS)
    address = typed.lstrip("\ufeff").strip().strip("'\"")
    with Database(Home().folder) as database:
        receiver = Outbox(database).add_receiver(address, service_of(address))
    report(
        {"number": receiver.number, "service": receiver.service},
        f"Added {receiver}. Try it with `voicebooth alerts test`.",
    )


@command.command(epilog=examples("alerts remove 2"))
@click.argument("number", type=int)
@json_option
def remove(number: int) -> None:
    """Remove a receiver, and the alerts that wait for it."""
    with Database(Home().folder) as database:
        receiver = Outbox(database).remove_receiver(number)
    report({"number": number}, f"Removed {receiver}.")


@command.command()
@json_option
def test() -> None:
    """Send a test alert to every receiver, now."""
    from voicebooth_host.service.alerts.sending import send

    home = Home()
    with Database(home.folder) as database:
        receivers = Outbox(database).receivers()
    if not receivers:
        raise click.ClickException("There are no receivers. Run `voicebooth alerts add`.")
    message = Message("Test alert", f"This is a test from {socket.gethostname()}. Nothing has happened.")
    with ThreadPoolExecutor(MOST_RECEIVERS) as pool:
        faults = list(pool.map(lambda receiver: send(receiver.address, message), receivers))
    results = [
        {"number": one.number, "sent": not fault, "fault": fault} for one, fault in zip(receivers, faults)
    ]
    warnings = ["Real alerts are sent only while `voicebooth serve` runs."] * (not standing.is_running(home))
    report_outcome(
        Outcome(results, warnings),
        [f"{capitalised(str(one))}: {fault or 'Sent.'}" for one, fault in zip(receivers, faults)],
    )
    if any(faults):
        raise SystemExit(Exit.ATTENTION)
