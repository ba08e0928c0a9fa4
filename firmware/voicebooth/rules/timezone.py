"""Local time from a POSIX TZ rule such as CET-1CEST,M3.5.0,M10.5.0/3, with the extensions of RFC 8536."""

import re

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.dates import DAY_SECONDS, day_number, is_digits, is_leap, weekday, year_of

_NAME = "(<[-+A-Za-z0-9]+>|[A-Za-z][A-Za-z][A-Za-z]+)"
_ZONES = re.compile("^" + _NAME + "([-+0-9:]+)(" + _NAME + "([-+0-9:]*))?$")


def _number(text: str, low: int, high: int) -> int:
    if not is_digits(text) or not low <= int(text) <= high:
        raise ValueError(text)
    return int(text)


def _seconds(text: str, most_hours: int) -> int:
    sign = -1 if text.startswith("-") else 1
    parts = (text[1:] if text[:1] in ("+", "-") else text).split(":")
    hours, minutes, seconds = parts + ["0"] * (3 - len(parts))
    return sign * (
        _number(hours, 0, most_hours) * 3600 + _number(minutes, 0, 59) * 60 + _number(seconds, 0, 59)
    )


class _Change:
    """When, each year, the clocks go forward or back."""

    def __init__(self, text: str) -> None:
        date, time = text.split("/") if "/" in text else (text, "2")
        self._time = _seconds(time, 167)
        self._form = date[:1]
        if self._form == "M":
            month, week, day = date[1:].split(".")
            self._month, self._week, self._day = (
                _number(month, 1, 12),
                _number(week, 1, 5),
                _number(day, 0, 6),
            )
        else:
            self._day = _number(date[1:], 1, 365) - 1 if self._form == "J" else _number(date, 0, 365)

    def local_time(self, year: int) -> int:
        if self._form == "M":
            first = day_number(year, self._month, 1)
            day = first + (self._day - 1 - weekday(first)) % 7 + 7 * (self._week - 1)
            if day >= day_number(year, self._month + 1, 1):  # week 5 means the last
                day -= 7
        else:
            skips_leap_day = self._form == "J" and self._day >= 59 and is_leap(year)
            day = day_number(year, 1, 1) + self._day + skips_leap_day
        return day * DAY_SECONDS + self._time


def _hours_and_minutes(seconds: int) -> str:
    return f"{'-' if seconds < 0 else '+'}{abs(seconds) // 3600:02d}:{abs(seconds) // 60 % 60:02d}"


def fixed_rule(offset: int) -> str:
    """For clocks that are always this many seconds ahead of UTC."""
    name = _hours_and_minutes(offset).replace(":", "")
    return f"<{name}>{_hours_and_minutes(-offset)}" if offset else "UTC0"


def written_offset(text: str) -> "int | None":
    """The seconds ahead of UTC that people mean by UTC+2, GMT-5 or +05:30. None for anything else."""
    text = "".join(text.replace("\u2212", "-").replace("\u2013", "-").split()).upper()
    if text[:3] in ("UTC", "GMT"):
        text = text[3:] or "+0"
    if text[:1] not in ("+", "-") or not is_digits(text[1:].replace(":", "")):
        return None
    try:
        offset = _seconds(text[:-2] + ":" + text[-2:] if len(text) > 3 and ":" not in text else text, 14)
    except ValueError:
        return None
    return offset if offset % 900 == 0 else None


def check_zone(text: str) -> str:
    """The rule for an offset or a rule. POSIX counts westwards, so it would read UTC+2 as behind UTC."""
    offset = written_offset(text)
    if offset is not None:
        return fixed_rule(offset)
    if text[:3].upper() in ("UTC", "GMT") and Zone(text).standard_offset:
        raise BoothError(INVALID, f"{text[:64]!r} could be ahead of UTC or behind it. Write as in UTC+2.")
    return Zone(text).rule


class Zone:
    def __init__(self, rule: str) -> None:
        self.rule = rule
        try:
            self._parse(rule.split(","))
        except ValueError:
            raise BoothError(
                INVALID, f"{rule[:64]!r} is not a POSIX time zone rule, such as CET-1CEST,M3.5.0,M10.5.0/3."
            ) from None

    def _parse(self, parts: "list[str]") -> None:
        zones = _ZONES.match(parts[0])
        if zones is None or len(parts) != (3 if zones.group(3) else 1):
            raise ValueError(parts[0])
        self.standard_offset = -_seconds(zones.group(2), 24)  # POSIX counts westwards
        self._summer = -_seconds(zones.group(5), 24) if zones.group(5) else self.standard_offset + 3600
        self._changes = [_Change(part) for part in parts[1:]]

    def name(self) -> str:
        """As well as the rule alone can tell."""
        name = "UTC" + _hours_and_minutes(self.standard_offset) * bool(self.standard_offset)
        return name + " with summer time" * bool(self._changes)

    def local(self, now: int) -> int:
        """What the site's wall clocks show at a Unix time, as seconds since their 1970."""
        if not self._changes:
            return now + self.standard_offset
        year = year_of((now + self.standard_offset) // DAY_SECONDS)
        start = self._changes[0].local_time(year) - self.standard_offset
        end = self._changes[1].local_time(year) - self._summer
        summer = start <= now < end if start < end else not end <= now < start
        return now + (self._summer if summer else self.standard_offset)
