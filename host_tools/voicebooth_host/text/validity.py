"""A person's first and last day, as a booth stores them: 2027-11-05, or 2027-11-05 15:00 in site time."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta

from voicebooth_host.text.dates import read_moment

LocalTime = Callable[[int], datetime]  # what the site's clocks show at a Unix time

_LAST_MINUTE = time(23, 59)


def read_limit(text: str, last: bool, local: LocalTime) -> str:
    """A typed first or last day. Empty text is no limit. `local` is called only if the text names a zone."""
    return limit_text(read_moment(text), last, local) if text.strip() else ""


def limit_text(moment: date, last: bool, local: LocalTime) -> str:
    """A limit that falls between two days is written as a whole day."""
    if not isinstance(moment, datetime):
        return moment.isoformat()
    if moment.tzinfo and moment.year >= 1970:
        moment = local(int(moment.timestamp()))
    clock = time(moment.hour, moment.minute)
    if clock == time():
        return date.isoformat(max(moment.date(), date(1, 1, 2)) - timedelta(days=last))
    if last and clock == _LAST_MINUTE:
        return moment.date().isoformat()
    return f"{moment.date()} {clock:%H:%M}"


def is_edge_of_day(moment: datetime) -> bool:
    return time(moment.hour, moment.minute) in (time(), _LAST_MINUTE)
