"""PINs, and passes for entering by PIN alone."""

import click

from voicebooth_host.cli.connection import call, connect, remind_to_sync
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import report_change
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.cli.secrets import ask_pin, new_pin, pin_notice
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import read_duration, who

_HOUR = 3600
_LONGEST_PASS_DAYS = 90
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
        name = who(client.call("people.get", id=person_id))
        pin = new_pin(person_id) if generate else ask_pin(person_id, f"The new {what}")
        person = client.call("people.set_pin", id=person_id, pin=pin, duress=duress)
    lines = [f"{name} has a new {what}."]
    if generate:
        person["pin"] = pin
        lines.append(pin_notice(pin, what))
    report_change(person, lines)
    remind_to_sync()


@click.command(epilog=examples("people remove-pin 0042 --duress"))
@id_argument
@_duress_option
@booth_options
def remove_pin(person_id: str, duress: bool) -> None:
    """Take a person's PIN away."""
    person = call("people.set_pin", id=person_id, pin="", duress=duress)
    report_change(person, f"{who(person)} has no {'duress PIN' if duress else 'PIN'} now.")
    remind_to_sync()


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
    hours, rest = divmod(read_duration(length), _HOUR) if length else (0, 0)
    if length and (rest or not 1 <= hours <= _LONGEST_PASS_DAYS * 24):
        raise click.ClickException(f"A pass lasts whole hours, from 1 hour to {_LONGEST_PASS_DAYS} days.")
    with connect() as client:
        person = client.call("people.pass", id=person_id, hours=hours)
        until = SiteTime(client.call("clock.get")).text(person["pass_until"])
    state = "has no pass now" if end else f"may enter by PIN alone until {until}"
    report_change(person, f"{who(person)} {state}.")
