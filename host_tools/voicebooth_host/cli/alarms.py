"""`voicebooth alarms`."""

from collections.abc import Iterator

import click

from voicebooth.events import ALARMS
from voicebooth_host.admin import alarms
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report, report_outcome, table
from voicebooth_host.client.operations import people

command = topic("See and acknowledge alarms.", "list", "alarms", "alarms clear forced")


@command.command("list")
@booth_options
def list_alarms() -> None:
    """List what is wrong now, and what is not yet acknowledged."""
    with connect() as client:
        found = alarms.listing(client)
    report(found, _table(found))


@command.command(epilog=examples("alarms clear", "alarms clear forced"))
@click.argument(
    "name", required=False, type=click.Choice(sorted(ALARMS), case_sensitive=False), metavar="[NAME]"
)
@click.option("--person", metavar="ID", help="Only this person's duress alarm.")
@booth_options
def clear(name: str | None, person: str | None) -> None:
    """Acknowledge one alarm, or all, and stop the siren.

    An alarm stays listed for as long as its cause is there.
    """
    with connect() as client:
        number = people.get(client, person)["number"] if person else None
        left = alarms.acknowledge(client, name, number)
    report_outcome(left, _table(left.result))


def _table(found: list[alarms.NamedAlarm]) -> Iterator[str]:
    rows = [(alarm["name"], alarm["when"], alarms.wording(alarm)["state"], story(alarm)) for alarm in found]
    return table(["Alarm", "Since", "State", "What"], rows, "No alarms.")


def story(alarm: alarms.NamedAlarm) -> str:
    return " ".join(filter(None, (alarm["text"], alarm["detail"], alarm["id"], alarm["person_name"])))
