"""`voicebooth alarms`."""

from collections.abc import Iterator

import click

from voicebooth.events import ALARMS
from voicebooth_host.admin import alarms
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.whole_site import alarms as site_alarms
from voicebooth_host.admin.whole_site.reach import has_other_booths
from voicebooth_host.cli.connection import connect, connect_to_site
from voicebooth_host.cli.options import examples, site_options, topic
from voicebooth_host.cli.output import report, report_outcome, table
from voicebooth_host.client.operations import people

_HEADINGS = ("Alarm", "Since", "State", "What")

command = topic("See and acknowledge alarms.", "list", "alarms", "alarms clear forced")


@command.command("list")
@site_options
def list_alarms() -> None:
    """List what is wrong now, and what is not yet acknowledged, at every booth or the one named.

    A revocation that has not reached a booth is an alarm too.
    """
    with connect_to_site() as clients:
        if clients:
            return _report_site(site_alarms.listing(clients))
    with connect() as client:
        found = alarms.listing(client)
        found += site_alarms.on_their_way(client) if has_other_booths(client) else []
    return report(found, _table(found))


@command.command(epilog=examples("alarms clear", "alarms clear forced"))
@click.argument(
    "name", required=False, type=click.Choice(sorted(ALARMS), case_sensitive=False), metavar="[NAME]"
)
@click.option("--person", metavar="ID", help="Only this person's duress alarm.")
@site_options
def clear(name: str | None, person: str | None) -> None:
    """Acknowledge one alarm, or all, and stop the siren.

    An alarm stays listed for as long as its cause is there.
    """
    with connect_to_site() as clients:
        if clients:
            return _report_site(site_alarms.acknowledge(clients, name, person))
    with connect() as client:
        number = people.get(client, person)["number"] if person else None
        left = alarms.acknowledge(client, name, number)
    return report_outcome(left, _table(left.result))


def _report_site(outcome: Outcome[list[site_alarms.BoothAlarm]]) -> None:
    rows = [(alarm["booth"], *_row(alarm)) for alarm in outcome.result]
    report_outcome(outcome, table(["Booth", *_HEADINGS], rows, "No alarms at the booths in reach."))


def _table(found: list[alarms.NamedAlarm]) -> Iterator[str]:
    return table(_HEADINGS, map(_row, found), "No alarms.")


def _row(alarm: alarms.NamedAlarm) -> tuple[str, ...]:
    return alarm["name"], alarm["when"], alarms.wording(alarm)["state"], story(alarm)


def story(alarm: alarms.NamedAlarm) -> str:
    return " ".join(filter(None, (alarm["text"], alarm["detail"], alarm["id"], alarm["person_name"])))
