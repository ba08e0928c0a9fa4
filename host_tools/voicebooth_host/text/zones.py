"""From the name of a time zone, such as Europe/Berlin, to the POSIX rule that a booth can follow."""

import difflib
import time
from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import tzlocal

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.dates import DAY_SECONDS
from voicebooth.rules.timezone import Zone

_DAYS_CHECKED = 2 * 366


def zone_names() -> list[str]:
    return sorted(files("tzdata").joinpath("zones").read_text().split())


def local_zone_name() -> str:
    """This laptop's."""
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError) as error:
        raise BoothError(
            INVALID, "This laptop's time zone is unclear. Name one, as in Europe/Berlin."
        ) from error


def published_rule(name: str) -> tuple[str, ZoneInfo]:
    """A zone's rule for the future, which ends its file, and its full table of changes."""
    path = files("tzdata").joinpath("zoneinfo", *name.split("/"))
    with path.open("rb") as file:
        return path.read_bytes().splitlines()[-1].decode(), ZoneInfo.from_file(file)


def posix_rule(text: str) -> str:
    """Takes a zone's name, its city alone, or a rule. Refuses a zone that its rule does not describe."""
    wanted = text.strip().lower().replace(" ", "_")
    names = {name.rpartition("/")[2].lower(): name for name in zone_names()}
    names |= {name.lower(): name for name in zone_names()}
    if wanted.startswith(("utc+", "utc-", "gmt+", "gmt-")):
        raise BoothError(
            INVALID,
            f"{text!r} is ambiguous, as POSIX counts hours westwards. Name a city, as in Europe/Berlin.",
        )
    if wanted not in names:
        if any(letter.isdigit() for letter in wanted):
            return Zone(text.strip()).rule
        close = difflib.get_close_matches(wanted, names, n=1)
        hint = f"Did you mean {names[close[0]]}?" if close else "Name one as in Europe/Berlin."
        raise BoothError(INVALID, f"There is no time zone called {text[:64]!r}. {hint}")
    rule, table = published_rule(names[wanted])
    zone, now = Zone(rule), int(time.time())
    for moment in range(now, now + _DAYS_CHECKED * DAY_SECONDS, DAY_SECONDS):
        local = datetime.fromtimestamp(moment, table)
        if local.utcoffset() != timedelta(seconds=zone.local(moment) - moment):
            hours = (datetime.fromtimestamp(now, table).utcoffset() or timedelta()) / timedelta(hours=1)
            raise BoothError(
                INVALID,
                f"No yearly rule gives the time in {names[wanted]} on {local:%Y-%m-%d}. Give today's "
                f"offset as the rule LOCAL{-hours:+g}, and change it whenever the clocks change.",
            )
    return rule
