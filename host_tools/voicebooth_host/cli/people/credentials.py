"""PINs, and passes for entering by PIN alone."""

import click

from voicebooth_host.admin.people import changes
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import report_outcome
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.cli.secrets import ask_pin, pin_notice
from voicebooth_host.client.operations import clock, people
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import read_duration, who

_duress_option = click.option(
    "--duress", is_flag=True, help="The second PIN, which works as usual but raises a silent alarm."
)


@click.command(epilog=examples("people set-pin 0042", "people set-pin 0042 --generate --duress"))
@id_argument
@click.option("--generate", is_flag=True, help="Make one up and show it, in place of asking.")
@_duress_option
@booth_options
def set_pin(person_id: str, generate: bool, duress: bool) -> None:
    """Give a person a new PIN, of 4 to 12 digits."""
    what = "duress PIN" if duress else "PIN"
    with connect() as client:
        name = who(people.get(client, person_id))
        pin = None if generate else ask_pin(person_id, f"The new {what}")
        outcome = changes.set_pin(client, person_id, pin, duress)
    report_outcome(outcome, [f"{name} has a new {what}.", *pin_notice(outcome.result.get("pin"), what)])


@click.command(epilog=examples("people remove-pin 0042 --duress"))
@id_argument
@_duress_option
@booth_options
def remove_pin(person_id: str, duress: bool) -> None:
    """Take a person's PIN away."""
    with connect() as client:
        outcome = changes.set_pin(client, person_id, "", duress)
    report_outcome(outcome, f"{who(outcome.result)} has no {'duress PIN' if duress else 'PIN'} now.")


@click.command(
    "pass", epilog=examples("people pass 0042 8h", "people pass 0042 3d", "people pass 0042 --end")
)
@id_argument
@click.argument("length", required=False)
@click.option("--end", is_flag=True, help="End their pass now.")
@booth_options
def give_pass(person_id: str, length: str | None, end: bool) -> None:
    """Let a person in by PIN alone for a while.

    For a visitor, a cold or a dead microphone. LENGTH is whole hours or days. The pass ends by itself.
    """
    if end == bool(length):
        raise click.UsageError("Give either a length, such as 8h or 3d, or --end.")
    with connect() as client:
        if length:
            outcome = changes.give_pass(client, person_id, read_duration(length))
            until = SiteTime(clock.get(client)).text(outcome.result["pass_until"])
            report_outcome(outcome, f"{who(outcome.result)} may enter by PIN alone until {until}.")
        else:
            outcome = changes.end_pass(client, person_id)
            report_outcome(outcome, f"{who(outcome.result)} has no pass now.")
