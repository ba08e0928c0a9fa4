"""From the name of a time zone, such as Europe/Berlin, to the POSIX rule that a booth can follow."""

import difflib
import time
import unicodedata
from datetime import datetime, timedelta
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

import tzlocal
from tzlocal.windows_tz import win_tz

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.dates import DAY_SECONDS
from voicebooth.rules.timezone import Zone, check_zone, fixed_rule, written_offset

_DAYS_CHECKED = 2 * 366
_NO_SUMMER_TIME = (
    "This zone has no summer time. If the site's clocks change, name a city, as in Europe/Berlin."
)


class SiteZone(NamedTuple):
    rule: str
    name: str  # empty for a mere offset, which the booth can name itself
    warnings: list[str]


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


def read_zone(text: str) -> SiteZone:
    """Takes a zone's name (Windows' too), its city alone, an offset from UTC, or a POSIX rule."""
    if (offset := written_offset(text)) is not None:
        return SiteZone(fixed_rule(offset), "", [_NO_SUMMER_TIME] * bool(offset))
    wanted = _plain(text)
    names = {_plain(name.rpartition("/")[2]): name for name in zone_names()}
    names |= {_plain(windows): name for windows, name in win_tz.items()}
    names |= {_plain(name): name for name in zone_names()}
    if wanted in names:
        name = names[wanted]
        rule = _yearly_rule(name)
        # EST is a zone without summer time, and Etc/GMT+2 is behind UTC: such names would mislead.
        if "," not in rule and ("/" not in name or name.startswith("Etc/")):
            offset = Zone(rule).standard_offset
            return SiteZone(fixed_rule(offset), "", [_NO_SUMMER_TIME] * bool(offset))
        return SiteZone(rule, name, [])
    if any(letter.isdigit() for letter in wanted):
        return SiteZone(_checked_rule(text.strip()), "", [])
    close = difflib.get_close_matches(wanted, names, n=1)
    hint = f"Did you mean {names[close[0]]}?" if close else "Name one as in Europe/Berlin."
    raise BoothError(INVALID, f"There is no time zone called {text[:64]!r}. {hint}")


def _plain(name: str) -> str:
    """So that São Paulo is Sao_Paulo."""
    letters = unicodedata.normalize("NFKD", name.strip().lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).replace(" ", "_")


def _checked_rule(text: str) -> str:
    """CET+1 is a valid rule, but for two hours behind what its writer means."""
    rule = check_zone(text)
    offset, letters = Zone(rule).standard_offset, _abbreviation(rule)
    rules = {published_rule(name)[0] for name in zone_names()}
    real = {Zone(one).standard_offset for one in rules if letters and _abbreviation(one) == letters}
    if offset not in real and (real or ("," not in rule and rule[0] != "<")):
        raise BoothError(
            INVALID,
            f"As a POSIX rule, which counts hours westwards, {text[:64]!r} is {Zone(rule).name()}. "
            "Name a city, as in Europe/Berlin, or give an offset, as in UTC+2.",
        )
    return rule


def _abbreviation(rule: str) -> str:
    return "".join(takewhile(str.isalpha, rule)).upper()


def _yearly_rule(name: str) -> str:
    """Refuses a zone that its rule does not describe."""
    rule, table = published_rule(name)
    zone, now = Zone(rule), int(time.time())
    for moment in range(now, now + _DAYS_CHECKED * DAY_SECONDS, DAY_SECONDS):
        local = datetime.fromtimestamp(moment, table)
        if local.utcoffset() != timedelta(seconds=zone.local(moment) - moment):
            today = datetime.fromtimestamp(now, table).strftime("%z")
            raise BoothError(
                INVALID,
                f"No yearly rule gives the time in {name} on {local:%Y-%m-%d}. Give today's "
                f"offset, UTC{today[:3]}:{today[3:]}, and change it whenever the clocks change.",
            )
    return rule
