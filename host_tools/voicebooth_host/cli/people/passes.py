"""Passes for entering by PIN alone, and visitors."""

import click

from voicebooth_host.admin.people import passes
from voicebooth_host.cli.connection import connect, connect_for
from voicebooth_host.cli.options import Decorated, booth_options, examples, yes_option
from voicebooth_host.cli.output import report_outcome, warn_first
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.cli.secrets import pin_notice
from voicebooth_host.client.operations.people import Fields
from voicebooth_host.text.wording import who


def _time_options(command: Decorated) -> Decorated:
    for option in (
        click.option("--until", default="", metavar="WHEN", help="When it ends, in place of a LENGTH."),
        click.option("--from", "start", default="", metavar="WHEN", help="When it begins, if not now."),
        click.argument("length", default="", metavar="[LENGTH]"),
    ):
        command = option(command)
    return command


@click.command(
    "pass",
    epilog=examples(
        "people pass 0042 8h",
        'people pass 0042 --from "tomorrow 09:00" --until 17:00',
        "people pass 0042 --end",
    ),
)
@id_argument
@_time_options
@click.option("--end", is_flag=True, help="End their pass now.")
@yes_option
@booth_options
def give_pass(person_id: str, length: str, start: str, until: str, end: bool, yes: bool) -> None:
    """Let a person in by PIN alone for a while.

    For a cold or a dead microphone. LENGTH is whole hours or days. The pass ends by itself.
    """
    times = passes.Times(start, until, length)
    if end == any(times):
        raise click.UsageError("Give either a length, such as 8h or 3d, or --until, or --end.")
    with connect_for(person_id) as client:
        if end:
            outcome = passes.end(client, person_id)
            report_outcome(outcome, f"{who(outcome.result)} has no pass now.")
        else:
            outcome = passes.give(client, person_id, times, warn_first(yes))
            report_outcome(outcome, passes.sentence(client, outcome.result))


@click.command(
    epilog=examples(
        'people visitor "Ana Guest" 8h', 'people visitor "Ana Guest" --from "tomorrow 09:00" --until 17:00'
    )
)
@click.argument("name")
@_time_options
@click.option("--id", "person_id", default="", metavar="ID", help="Their ID, in place of a made-up one.")
@click.option("--groups", "--group", default="", metavar="NAME,...", help="Groups whose doors they may use.")
@booth_options
def visitor(name: str, length: str, start: str, until: str, person_id: str, groups: str) -> None:
    """Add a visitor, with an ID and a PIN that stop working by themselves.

    LENGTH is whole hours or days.
    """
    fields: Fields = {"name": name, "groups": [group for group in groups.split(",") if group.strip()]}
    with connect() as client:
        outcome = passes.add_visitor(client, person_id, fields, passes.Times(start, until, length))
        report_outcome(outcome, [passes.sentence(client, outcome.result), *pin_notice(outcome.result["pin"])])
