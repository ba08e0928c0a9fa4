"""`voicebooth pair`."""

import os
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from voicebooth.errors import BoothError
from voicebooth.settings import SETTINGS
from voicebooth_host.cli.options import booth_options, chosen, examples
from voicebooth_host.cli.output import confirm, report, say, warn

if TYPE_CHECKING:
    from voicebooth_host.client import Client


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

    A new booth also takes this laptop's time zone, and its time if it has none.
    """
    from voicebooth_host.client import Home, connect, pair

    name = name or chosen("booth")
    if name:
        SETTINGS["name"].parse(name)
        if name.strip().casefold() in [booth.name.casefold() for booth in Home().booths()]:
            confirm(f"This laptop knows a booth called {name}. If this is another, forget that one?", replace)
    port = chosen("port") or os.environ.get("VOICEBOOTH_PORT")
    booth = pair(_same_code, name, port, laptop=laptop, waiting=_waiting)
    say(f"Paired with {booth.name}.")
    with connect(booth.name, port) as client:
        for step in _settle_in(client):
            say(step)
        report({"name": booth.name, "port": client.port}, [])


def _same_code(code: str) -> bool:
    say(f"This laptop's code is {code[:3]} {code[3:]}.")
    return click.confirm("Does the booth give the same code?", err=True)


def _waiting() -> None:
    say("Now confirm at the booth: press its pairing button again, or answer `voicebooth-pi pair`.")


def _settle_in(client: "Client") -> Iterator[str]:
    """Left at its defaults, a booth would keep office hours in UTC, and share its name with the next one."""
    from voicebooth_host.text.zones import local_zone_name, posix_rule

    status = client.call("status")
    if not status["clock"]["trusted"]:
        client.call("clock.set", time=round(time.time()))
        yield "Set its clock from this laptop."
    if status["people"]:
        return
    if status["name"] == SETTINGS["name"].default != client.name:
        client.call("settings.set", values={"name": client.name})
    if status["clock"]["time_zone"] == SETTINGS["time_zone"].default:
        try:
            zone = local_zone_name()
            client.call("settings.set", values={"time_zone": posix_rule(zone)})
            yield f"Its time zone is {zone}, like this laptop's. `voicebooth clock zone` changes that."
        except BoothError as error:
            warn(f"{error.message} Set the time zone with `voicebooth clock zone`.")
