"""`voicebooth lockouts`."""

import click

from voicebooth.events import ALARMS
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report, table
from voicebooth_host.client.operations import lockouts
from voicebooth_host.text.wording import duration

command = topic(
    "See and clear the delays that follow failed tries.", "list", "lockouts", "lockouts clear 0042"
)


@command.command("list")
@booth_options
def list_lockouts() -> None:
    """List the IDs with failed tries."""
    with connect() as client:
        _report(lockouts.get_all(client))


@command.command(epilog=examples("lockouts clear 0042", "lockouts clear --all"))
@click.argument("person_id", metavar="[ID]", required=False)
@click.option("--all", "everyone", is_flag=True, help="Every ID, and the delay that slows the whole booth.")
@booth_options
def clear(person_id: str | None, everyone: bool) -> None:
    """Let a person try again at once."""
    if everyone == bool(person_id):
        raise click.UsageError("Give either an ID or --all.")
    with connect() as client:
        _report(lockouts.clear(client, person_id))


def _report(result: lockouts.Lockouts) -> None:
    rows = [
        (
            row["id"] or "(nobody's)",
            row["failures"],
            duration(row["wait_seconds"]) if row["wait_seconds"] else "no",
        )
        for row in result["lockouts"]
    ]
    lines = [*table(["ID", "Failed tries", "Must wait"], rows, "No ID has failed tries.")]
    report(result, lines + [ALARMS["sweep"]] * result["brake"])
