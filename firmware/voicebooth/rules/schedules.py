"""Weekly periods such as "mon-fri 08:00-18:00". An overnight one belongs to the day it starts on."""

import re

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth.rules.dates import DAY_SECONDS, weekday

MAX_PERIODS = 50
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPANS = {"daily": "mon-sun", "weekdays": "mon-fri", "weekends": "sat-sun"}
_PERIOD = re.compile(r"^([-,a-z]+)(\d\d?):(\d\d)-(\d\d?):(\d\d)$")
_NEXT_PERIOD = re.compile(r"([-,: a-z]*)(\d\d?:\d\d ?- ?\d\d?:\d\d)")
_LONGEST_TEXT = 1000
_SPELLINGS = (
    ("\u2013", "-"),
    ("\u2014", "-"),
    (" to ", "-"),
    (";", ","),
    ("&", ","),
    ("/", ","),
    (" and ", ","),
    (".", ":"),
)


def _day(word: str) -> int:
    for number, name in enumerate(_DAYS):
        if len(word) >= 2 and name.startswith(word):
            return number
    raise BoothError(
        INVALID, f"{word!r} is not a day of the week. Write mon, tue, wed, thu, fri, sat or sun."
    )


def _days(text: str) -> "list[int]":
    days = set()
    for span in text.strip(",").split(","):
        ends = _SPANS.get(span, span).split("-", 1)
        first, last = _day(ends[0]), _day(ends[-1])
        for step in range((last - first) % 7 + 1):
            days.add((first + step) % 7)
    return sorted(days)


def parse_period(text: str) -> "tuple[list[int], int, int]":
    """The days (Monday is 0), and the start and end in minutes. An end before the start is the next day's."""
    shown = repr(text[:40])
    parts = _PERIOD.match("".join(text[:100].lower().replace("\u2013", "-").split()))
    if parts is None or len(text) > 100:
        raise BoothError(
            INVALID, f"{shown} is not a period. Write days and 24-hour times: mon-fri 08:00-18:00."
        )
    start_hour, start_minute, end_hour, end_minute = (int(parts.group(index)) for index in (2, 3, 4, 5))
    start, end = start_hour * 60 + start_minute, end_hour * 60 + end_minute
    if max(start_minute, end_minute) > 59 or start >= 1440 or end > 1440:
        raise BoothError(INVALID, f"{shown} has a time outside 00:00 to 24:00.")
    if start == end:
        raise BoothError(INVALID, f"{shown} ends as it starts. A whole day is 00:00-24:00.")
    # "9:00-5:00" is office hours to its writer, and would admit all night.
    if 0 < end < start < 13 * 60 and len(parts.group(4)) == 1:
        raise BoothError(
            INVALID,
            f"{shown} is unclear. End it at {end_hour + 12}:{end_minute:02d} for the same day, "
            f"or at 0{end_hour}:{end_minute:02d} for the next morning.",
        )
    return _days(parts.group(1)), start, end or 1440


def _period_text(days: "list[int]", start: int, end: int) -> str:
    firsts = [day for day in days if day - 1 not in days]
    lasts = [day for day in days if day + 1 not in days]
    spans = [_DAYS[a][:3] + ("" if a == b else "-" + _DAYS[b][:3]) for a, b in zip(firsts, lasts)]
    names = "daily" if len(days) == 7 else ",".join(spans)
    return f"{names} {start // 60:02d}:{start % 60:02d}-{end // 60:02d}:{end % 60:02d}"


def _separated(text: str) -> "list[str]":
    """The periods in "mon 08:30-11:30,13:45-17:00; sat 09:00-12:00". Bare hours take the last days named."""
    rest = " ".join(text.lower().split())
    for typed, plain in _SPELLINGS:
        rest = rest.replace(typed, plain)
    periods, days = [], ""
    while rest and len(rest) <= _LONGEST_TEXT:
        found = _NEXT_PERIOD.match(rest)
        if not found:
            break
        days = found.group(1).strip(",: ") or days
        periods.append(days + " " + found.group(2))
        rest = rest[len(found.group(0)) :].lstrip(", ")
    return periods if periods and not rest else [text]


def check_periods(periods: object) -> "list[str]":
    """The same periods, in their standard spelling."""
    if not isinstance(periods, list) or not periods or not all(isinstance(text, str) for text in periods):
        raise BoothError(INVALID, "A schedule needs at least one period, such as mon-fri 08:00-18:00.")
    separate = [period for text in periods[: MAX_PERIODS + 1] for period in _separated(text)]
    if len(separate) > MAX_PERIODS:
        raise BoothError(TOO_LARGE, f"A schedule has at most {MAX_PERIODS} periods.")
    return [_period_text(*parse_period(text)) for text in separate]


def starting_days(periods: "list[str]", local_time: int) -> "list[int]":
    """For each period that covers this moment, the number of the day on which it began."""
    today, minute = local_time // DAY_SECONDS, local_time % DAY_SECONDS // 60
    found = []
    for text in periods:
        days, start, end = parse_period(text)
        overnight = end < start
        if weekday(today) in days and start <= minute and (overnight or minute < end):
            found.append(today)
        if overnight and weekday(today - 1) in days and minute < end:
            found.append(today - 1)
    return found
