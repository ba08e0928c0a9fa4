"""Reads a date as people and programs write it, and refuses to guess between day and month."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache

from voicebooth.errors import INVALID, BoothError

DAY_FIRST = "day-first"
MONTH_FIRST = "month-first"
AMBIGUOUS = "ambiguous_date"  # an error code: ask for the order, and read again

_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONE_HOURS |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_TIME_OF_DAY = re.compile(
    r"(?:,? (?:at |um |- )?|(?<=\d)t)(?P<hour>\d\d?)(?=[:h]\d\d| ?[ap]\.?m| uhr|\.\d\d(?:\.\d\d)?(?: \D+)?$)"
    r"(?:[:h.](?P<minute>\d\d))?(?:[:.]\d\d(?:[.,]\d+)?)?(?: ?(?P<half>[ap])\.?m\.?| uhr)?"
    rf"(?: ?(?P<zone>{'|'.join(_ZONE_HOURS)})(?![a-z]))?(?: ?(?P<offset>[+-]\d\d?(?::?\d\d)?)\b)?(?: \(.*\))?"
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]? ?)(\d\d|(?<=\D)\d)\2(\d\d|(?<=\D)\d)\.?")
_EAST_ASIAN = re.compile(r"(\d{4})([年년]) ?(\d\d?)[月월] ?(\d\d?)[日일]")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.] ?| )(\d\d?)\2(\d{4}|\d\d)\.?")
_SPREADSHEET_DAYS = re.compile(r"([2-7]\d{4}|2958465)([.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LDAP_TIME = re.compile(r"(\d{8})t?(\d{6})(?:\.0+)?(z?)")
_UNIX_TIME = re.compile(r"([1-4]\d{9})(?:\d{3})?|/date\((\d{1,12})\d{3}\)/")  # seconds, or milliseconds
_WINDOWS_TIME = re.compile(r"(1\d{10})\d{7}")  # tenths of a microsecond since 1601
_SECONDS_FROM_1601_TO_1970 = 11_644_473_600
_FIRST_SHORT_YEAR = 1969  # as in POSIX: 69 to 99 are the last century's
_LONGEST = 80
# German, French, Spanish, Italian, Dutch and Portuguese, where they differ from English.
_MONTHS = (
    "januar jänner janvier janv enero ene gennaio gen januari janeiro",
    "februar février févr febrero febbraio februari fevereiro fev",
    "märz mär mrz mars marzo maart mrt março",
    "avril avr abril abr aprile",
    "mai mayo maggio mag mei maio",
    "juni juin junio giugno giu junho",
    "juli juillet juil julio luglio lug julho",
    "août agosto ago augustus",
    "septembre septiembre settembre set setembro",
    "oktober okt octobre octubre ottobre ott outubro out",
    "novembre noviembre novembro",
    "dezember dez décembre déc diciembre dic dicembre dezembro",
)


def order_shown_by(texts: Iterable[str]) -> str:
    """The order that dates such as 31/12/2027 prove, or "" if they prove neither or both."""
    orders = set()
    for text in texts:
        if match := _YEAR_LAST.fullmatch(_TIME_OF_DAY.sub("", _plain(text))):
            first, second = int(match[1]), int(match[3])
            if 31 >= first > 12 >= second:
                orders.add(DAY_FIRST)
            elif 31 >= second > 12 >= first:
                orders.add(MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else ""


def read_date(text: str, order: str = "") -> date:
    """For what lasts whole days: a time of day after the date is dropped."""
    found = read_moment(text, order)
    return found.date() if isinstance(found, datetime) else found


def read_moment(text: str, order: str = "") -> date:
    """A date or, if the text has a time of day, a datetime. That has a zone if the text names one."""
    plain = _plain(text)
    try:
        if counted := _counted(plain):
            return counted
        if clock := _TIME_OF_DAY.search(plain):
            return _at(_day(plain[: clock.start()] + plain[clock.end() :], order), clock)
        return _day(plain, order)
    except (ValueError, OverflowError):
        raise BoothError(INVALID, f"{text[:_LONGEST]!r} is not a date. Write it like 2028-03-25.") from None


def _plain(text: str) -> str:
    return " ".join(text[:_LONGEST].lower().replace("\N{EN DASH}", "-").split())


def _counted(text: str) -> date | None:
    """Spreadsheets and directories count days or seconds."""
    if match := _SPREADSHEET_DAYS.fullmatch(text):
        days = float(match[0].replace(",", "."))
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86400))
        return moment.date() if days.is_integer() else moment
    if match := _LDAP_TIME.fullmatch(text):
        return datetime.fromisoformat(f"{match[1]}T{match[2]}{match[3].upper()}")
    if match := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1] or match[2]), UTC)
    if match := _WINDOWS_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]) - _SECONDS_FROM_1601_TO_1970, UTC)
    return None


def _at(day: date, clock: re.Match[str]) -> datetime:
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    zone = None
    if offset := clock["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "0")
        zone = timezone(int(offset[0] + "1") * timedelta(hours=int(hours), minutes=int(minutes)))
    elif clock["zone"]:
        zone = timezone(timedelta(hours=_ZONE_HOURS[clock["zone"]]))
    return datetime.combine(day, time(23, 59) if (hour, minute) == (24, 0) else time(hour, minute), zone)


def _day(text: str, order: str) -> date:
    if match := _YEAR_FIRST.fullmatch(text) or _EAST_ASIAN.fullmatch(text):
        return date(int(match[1]), int(match[3]), int(match[4]))
    if match := _YEAR_LAST.fullmatch(text):
        return _year_last(match, order or order_shown_by([text]))
    numbers = re.findall(r"\d+", text)
    if len(numbers) != 2 or not re.search(r"[^\W\d]{3}", text):
        raise ValueError(text)
    return _month_name_reader()(text)


def _whole_year(year: int) -> int:
    return year if year >= 100 else _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100


def _year_last(match: re.Match[str], order: str) -> date:
    first, second = int(match[1]), int(match[3])
    year = _whole_year(int(match[4])) if len(match[4]) == 2 else int(match[4])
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


@cache
def _month_name_reader() -> Callable[[str], date]:
    from dateutil.parser import parser, parserinfo  # slow to import, and most dates do without it

    class Names(parserinfo):
        MONTHS = [(*own, *more.split()) for own, more in zip(parserinfo.MONTHS, _MONTHS)]  # type: ignore[misc]  # noqa: RUF012
        JUMP = [*parserinfo.JUMP, "de", "er"]  # noqa: RUF012

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified else _whole_year(year)

    reader = parser(Names(dayfirst=True))

    def read(text: str) -> date:
        # Whatever the text leaves out would come from the default, and so differ between the two.
        one, other = (reader.parse(text, datetime(n + 2000, n, n), ignoretz=True) for n in (1, 3))
        if one != other:
            raise ValueError(text)
        return one.date()

    return read
