"""`voicebooth pair`."""

import os

import click

from voicebooth.settings import SETTINGS
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.pairing import set_up_new_booth
from voicebooth_host.cli.options import booth_options, chosen, examples
from voicebooth_host.cli.output import confirm, report_outcome, say
from voicebooth_host.client import Home, connect, pair


@click.command(epilog=examples("pair", "pair --name front-door", "pair --port COM5"))
@click.option("--name", help="What to call the booth.")
@click.option(
    "--laptop", metavar="NAME", help="What the booth's log calls this laptop.  [default: its host name]"
)
@click.option("--replace", is_flag=True, help="Take the name from another booth without asking.")
@booth_options
def command(name: str | None, laptop: str | None, replace: bool) -> None:
    """Introduce this laptop to a booth.

    First open pairing from the secure side: press the booth's pairing button, or run `voicebooth-pi pair`
    on it. Both ends then give a six-digit code, and you confirm at both that it is the same.

    Pairing makes this laptop an owner, which may do everything. To give a laptop less, an owner adds it
    with `voicebooth laptops add`.

    A new booth also takes this laptop's time zone, and its time if it has none.
    """
    name = name or chosen("booth")
    if name:
        SETTINGS["name"].parse(name)
        if name.strip().casefold() in [booth.name.casefold() for booth in Home().booths()]:
            confirm(f"This laptop knows a booth called {name}. If this is another, forget that one?", replace)
    port = chosen("port") or os.environ.get("VOICEBOOTH_PORT")
    booth = pair(_same_code, name, port, laptop=laptop, waiting=_waiting)
    say(f"Paired with {booth.name}. This laptop is an owner of it.")
    with connect(booth.name, port) as client:
        done, warnings = set_up_new_booth(client)
    for step in done:
        say(step)
    report_outcome(Outcome({"name": booth.name, "port": client.port}, warnings), [])


def _same_code(code: str) -> bool:
    say(f"This laptop's code is {code[:3]} {code[3:]}.")
    return click.confirm("Does the booth give the same code?", err=True)


def _waiting() -> None:
    say("Now confirm at the booth: press its pairing button again, or answer `voicebooth-pi pair`.")
