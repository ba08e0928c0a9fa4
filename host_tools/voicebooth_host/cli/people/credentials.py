"""PINs."""

import click

from voicebooth_host.admin.people import changes
from voicebooth_host.cli.connection import connect_for
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import report_outcome
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.cli.secrets import ask_pin, pin_notice
from voicebooth_host.client.operations import people
from voicebooth_host.text.wording import who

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
    with connect_for(person_id) as client:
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
    with connect_for(person_id) as client:
        outcome = changes.set_pin(client, person_id, "", duress)
    report_outcome(outcome, f"{who(outcome.result)} has no {'duress PIN' if duress else 'PIN'} now.")
