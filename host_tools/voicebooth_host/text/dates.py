"""Reads a date as people write it, and refuses to guess between day and month."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from voicebooth.errors import INVALID, BoothError

DAY_FIRST = "day-first"
MONTH_FIRST = "month-first"
AMBIGUOUS = "ambiguous_date"  # an error code: ask for the order, and read again

_TIME_OF_DAY = re.compile(r"[ T,]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([AP]M)? ?(Z|UTC|[+-]\d\d:?\d\d)?$", re.I)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]? ?)(\d\d|(?<=\D)\d)\2(\d\d|(?<=\D)\d)\.?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.] ?| )(\d\d?)\2(\d{4}|\d\d)")
_SPREADSHEET_DAYS = re.compile(r"([3-7]\d{4})([.,]0+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST = 60


def order_shown_by(texts: Iterable[str]) -> str:
    """The order that dates such as 31/12/2027 prove, or "" if they prove neither or both."""
    orders = set()
    for text in texts:
        if match := _YEAR_LAST.fullmatch(_without_time(text)):
            first, second = int(match[1]), int(match[3])
            if first > 12 >= second:
                orders.add(DAY_FIRST)
            elif second > 12 >= first:
                orders.add(MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else ""


def read_date(text: str, order: str = "") -> date:
    """A time of day after the date is dropped."""
    bare = _without_time(text)
    try:
        if match := _YEAR_FIRST.fullmatch(bare):
            return date(int(match[1]), int(match[3]), int(match[4]))
        if match := _YEAR_LAST.fullmatch(bare):
            return _year_last(match, order or order_shown_by([bare]))
        if match := _SPREADSHEET_DAYS.fullmatch(bare):
            return _SPREADSHEET_EPOCH + timedelta(days=int(match[1]))
        return _with_month_name(bare)
    except (ValueError, OverflowError):
        raise BoothError(INVALID, f"{text[:_LONGEST]!r} is not a date. Write it like 2028-03-25.") from None


def _without_time(text: str) -> str:
    return _TIME_OF_DAY.sub("", " ".join(text[:_LONGEST].split()))


def _year_last(match: re.Match[str], order: str) -> date:
    first, second = int(match[1]), int(match[3])
    year = int(match[4]) + (2000 if len(match[4]) == 2 else 0)
    if order == MONTH_FIRST:
        return date(year, first, second)
    found = date(year, second, first)
    if not order and first != second:
        other = date(year, first, second)
        raise BoothError(
            AMBIGUOUS,
            f"{match[0]!r} could have the day or the month first: {found.day} {found:%B} or "
            f"{other.day} {other:%B}. Write it as {found} or {other}.",
        )
    return found


def _with_month_name(text: str) -> date:
    from dateutil.parser import parse  # slow to import, and most dates do without it

    if not re.search("[a-z]{3}", text, re.I):
        raise ValueError(text)
    # Whatever the text leaves out would come from the default, and so differ between the two.
    one, other = (parse(text, default=datetime(n + 2000, n, n), dayfirst=True, ignoretz=True) for n in (1, 3))
    if one != other:
        raise ValueError(text)
    return one.date()
