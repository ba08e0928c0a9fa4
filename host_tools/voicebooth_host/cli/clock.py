"""`voicebooth clock`."""

import time
from typing import Any

import click

from voicebooth.settings import SETTINGS
from voicebooth_host.cli.connection import call, connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import details, report_change
from voicebooth_host.text.wording import as_text, duration

_NOTABLE_DRIFT_SECONDS = 120
_SOURCES = {"ntp": "from the network", "rtc": "from its own clock chip", "laptop": "set by a laptop"}

command = topic(
    "See and set the booth's time and time zone.", "show", "clock", "clock set", "clock zone Europe/Berlin"
)


def clock_text(clock: dict[str, Any]) -> str:
    source = _SOURCES.get(clock["source"], clock["source"]) if clock["trusted"] else "NOT TRUSTED"
    return f"{clock['local']} ({source})"


def clock_warnings(clock: dict[str, Any]) -> list[str]:
    """What only a comparison with the laptop can show."""
    found = []
    drift = clock["time"] - time.time()
    if not clock["trusted"]:
        found.append("`voicebooth clock set` gives the booth this laptop's time.")
    elif abs(drift) > _NOTABLE_DRIFT_SECONDS:
        side = "ahead of" if drift > 0 else "behind"
        found.append(
            f"The booth's clock is {duration(abs(drift))} {side} this laptop's: see `voicebooth clock set`."
        )
    if clock["time_zone"] == SETTINGS["time_zone"].default and time.localtime().tm_gmtoff:
        found.append("The booth keeps UTC, and this laptop does not: see `voicebooth clock zone`.")
    return found


@command.command()
@booth_options
def show() -> None:
    """Show the booth's time, and where it comes from."""
    _report(call("clock.get"))


@command.command("set", epilog=examples("clock set"))
@booth_options
def set_time() -> None:
    """Give the booth this laptop's time."""
    with connect() as client:
        _report(client.call("clock.set", time=round(time.time())))


@command.command(epilog=examples("clock zone", "clock zone America/New_York"))
@click.argument("name", required=False)
@booth_options
def zone(name: str | None) -> None:
    """Set the site's time zone: NAME, or else this laptop's.

    Summer time follows by itself. Run this again if your country changes its rules.
    """
    from voicebooth_host.text.zones import local_zone_name, posix_rule

    rule = posix_rule(name or local_zone_name())
    with connect() as client:
        client.call("settings.set", values={"time_zone": rule})
        _report(client.call("clock.get"))


def _report(clock: dict[str, Any]) -> None:
    clock["warnings"] += clock_warnings(clock)
    facts = {
        "Time": clock_text(clock),
        "Time zone": clock["time_zone"],
        "Battery clock": as_text(clock["battery"]),
    }
    report_change(clock, details(facts))
