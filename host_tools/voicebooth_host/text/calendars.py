"""Reads holidays from an iCalendar (.ics) file."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth.rules.person import LONGEST_NAME
from voicebooth_host.text.decoding import decode
from voicebooth_host.text.wording import counted, some_of

MOST_BYTES = 1_000_000
MOST_DAYS = 1000
YEARS_AHEAD = 3
_MOST_REPEATING = {"YEARLY": 200, "MONTHLY": 20, "WEEKLY": 10, "DAILY": 10}
_ONLY_HOLIDAYS = "Export a calendar that holds only the holidays."
# Google's calendars of holidays also hold days such as Valentine's, on which people work.
_OBSERVANCE = re.compile("observance|gedenktag|journée d.observance|celebración", re.I)


class Holidays(NamedTuple):
    days: dict[str, str]  # 2027-12-25: its name, in order of time
    warnings: list[str]


def read_calendar(data: bytes, today: date) -> Holidays:
    """The whole days that its events cover, from `today` to the end of the third year after."""
    if len(data) > MOST_BYTES:
        raise BoothError(TOO_LARGE, f"A calendar file is at most {MOST_BYTES // 10**6} MB.")
    end = date(today.year + YEARS_AHEAD + 1, 1, 1)
    names: dict[date, list[str]] = {}
    left_out: dict[str, list[str]] = {}
    events = _events(decode(data).text, today, end)
    for event in events:
        name = " ".join(str(event.get("SUMMARY", "")).split())
        if reason := _why_no_holiday(event):
            left_out.setdefault(reason, []).append(name or "(no name)")
            continue
        for day in _days(event, today, end):
            names.setdefault(day, []).append(name)
        if len(names) > MOST_DAYS:
            raise BoothError(TOO_LARGE, f"The calendar covers over {MOST_DAYS:,} days. {_ONLY_HOLIDAYS}")
    warnings = [
        f"Left out {counted(len(found), 'event')} {reason}: {some_of(list(dict.fromkeys(found)))}."
        for reason, found in left_out.items()
    ]
    if not names:
        nothing = f"The calendar has no whole-day event from today to the end of {end.year - 1}."
        raise BoothError(INVALID, " ".join([nothing, *warnings]))
    if repeating := [str(event.get("SUMMARY", "")) for event in events if "RRULE" in event]:
        warnings.append(
            f"Events that repeat are entered up to the end of {end.year - 1}: "
            f"{some_of(list(dict.fromkeys(repeating)))}."
        )
    days = {str(day): " / ".join(dict.fromkeys(names[day]))[:LONGEST_NAME] for day in sorted(names)}
    return Holidays(days, warnings)


def _events(text: str, start: date, end: date) -> list[Any]:
    import recurring_ical_events  # both are slow to import
    from icalendar import Calendar

    if not text.lstrip().upper().startswith("BEGIN:VCALENDAR"):
        raise BoothError(INVALID, "The file is not a calendar. Export one as iCalendar (.ics).")
    try:
        found: list[Any] = []
        # As bytes, since text without a line break would be taken for the name of a file.
        for calendar in Calendar.from_ical(text.strip().encode(), multiple=True):
            _check_repetition(calendar.walk("VEVENT"))
            found += recurring_ical_events.of(calendar, keep_recurrence_attributes=True).between(start, end)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        raise BoothError(INVALID, f"The calendar is damaged: {str(error)[:120]}") from None
    if not text.rstrip().upper().endswith("END:VCALENDAR"):
        raise BoothError(INVALID, "The calendar is cut short. Export it again.")
    return found


def _check_repetition(events: list[Any]) -> None:
    """Before they are worked out, which for an event that repeats every second would take hours."""
    rules = [event["RRULE"] for event in events if "RRULE" in event]
    for frequency, count in Counter(rule["FREQ"][0] for rule in rules).items():
        if count > _MOST_REPEATING.get(frequency, 0):
            raise BoothError(TOO_LARGE, f"Too many events repeat {frequency.lower()}. {_ONLY_HOLIDAYS}")
    if any({"BYHOUR", "BYMINUTE", "BYSECOND"} & set(rule) for rule in rules):
        raise BoothError(INVALID, f"An event repeats within a day. {_ONLY_HOLIDAYS}")


def _why_no_holiday(event: Any) -> str:
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    if str(event.get("STATUS", "")).upper() == "CANCELLED":
        return "marked as cancelled"
    if _OBSERVANCE.match(str(event.get("DESCRIPTION", ""))):
        return "marked as an observance, and not a public holiday"
    if isinstance(start, datetime) and end - start < timedelta(hours=23):
        return "lasting less than a day"
    return ""


def _days(event: Any, today: date, horizon: date) -> Iterator[date]:
    """The end is exclusive. An event with times covers the days whose noon falls inside it."""
    start, end = (_nearest_midnight(event[name].dt) for name in ("DTSTART", "DTEND"))
    first, after = max(start, today), min(max(end, start + timedelta(1)), horizon)
    return (first + timedelta(step) for step in range((after - first).days))


def _nearest_midnight(moment: date) -> date:
    return _date(moment) + timedelta(isinstance(moment, datetime) and moment.time() > time(12))


def _date(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment
