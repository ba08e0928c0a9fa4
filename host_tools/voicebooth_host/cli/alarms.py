"""`voicebooth alarms`."""

from typing import TYPE_CHECKING, Any

import click

from voicebooth.events import ALARMS
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report, table
from voicebooth_host.text.site_time import SiteTime

if TYPE_CHECKING:
    from voicebooth_host.client import Client

command = topic("See and acknowledge alarms.", "list", "alarms", "alarms clear forced")


@command.command("list")
@booth_options
def list_alarms() -> None:
    """List what is wrong now, and what is not yet acknowledged."""
    with connect() as client:
        _report(client, client.call("alarms.list")["alarms"])


@command.command(epilog=examples("alarms clear", "alarms clear forced"))
@click.argument(
    "name", required=False, type=click.Choice(sorted(ALARMS), case_sensitive=False), metavar="[NAME]"
)
@booth_options
def clear(name: str | None) -> None:
    """Acknowledge one alarm, or all, and stop the siren.

    An alarm stays listed for as long as its cause is there.
    """
    with connect() as client:
        _report(client, client.call("alarms.clear", name=name)["alarms"])


def _report(client: "Client", alarms: list[dict[str, Any]]) -> None:
    time = SiteTime(client.call("clock.get"))
    people = client.call("people.names", numbers=[alarm["person"] for alarm in alarms])["people"]
    rows = []
    for alarm in alarms:
        alarm["id"], name = people.get(str(alarm["person"]), ("", ""))
        what = " ".join(filter(None, (alarm["text"], alarm["detail"], alarm["id"], name)))
        rows.append((alarm["name"], time.text(alarm["since"]), "active" if alarm["active"] else "over", what))
    report(alarms, table(["Alarm", "Since", "State", "What"], rows, "No alarms."))
