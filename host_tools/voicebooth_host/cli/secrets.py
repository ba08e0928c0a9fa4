"""PINs and passwords are asked for, never taken as arguments, which shells and process lists keep."""

import sys

import click

from voicebooth.errors import BoothError
from voicebooth.rules.pin_codes import check_pin
from voicebooth_host.cli.output import warn


def ask_secret(prompt: str) -> str:
    """Typed twice and unseen; or, in a script, one line of standard input."""
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, confirmation_prompt="Once more", err=True))
    line = sys.stdin.readline(1000).rstrip("\r\n")
    if not line:
        raise click.ClickException(f"{prompt} was expected on standard input.")
    return line


def ask_pin(person_id: str, prompt: str = "The PIN") -> str:
    while True:
        try:
            return check_pin(ask_secret(prompt).strip(), person_id)
        except BoothError as error:
            if not sys.stdin.isatty():
                raise
            warn(error.message)


def pin_notice(made_up: str | None, what: str = "PIN") -> list[str]:
    return [f"Their {what} is {made_up}. Hand it over now: it cannot be shown again."] if made_up else []
