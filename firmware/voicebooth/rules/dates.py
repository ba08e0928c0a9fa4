"""Calendar dates as day numbers (0 is 1970-01-01), in integers alone: a board has no datetime."""

from voicebooth.errors import INVALID, BoothError

DAY_SECONDS = 86400
_DAYS_BEFORE_MONTH = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365)
_DAYS_BEFORE_1970 = 719162


def is_digits(text: str) -> bool:
    """Only what a keypad can type: str.isdigit also takes other scripts' digits."""
    return text != "" and not text.strip("0123456789")


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def day_number(year: int, month: int, day: int) -> int:
    """Month 13 stands for the next January."""
    past = year - 1
    before_year = past * 365 + past // 4 - past // 100 + past // 400 - _DAYS_BEFORE_1970
    return before_year + _DAYS_BEFORE_MONTH[month - 1] + (month > 2 and is_leap(year)) + day - 1


def year_of(number: int) -> int:
    year = 1971 + number // 365
    while day_number(year, 1, 1) > number:
        year -= 1
    return year


def weekday(number: int) -> int:
    """Monday is 0."""
    return (number + 3) % 7


def date_text(number: int) -> str:
    year = year_of(number)
    month = 12
    while day_number(year, month, 1) > number:
        month -= 1
    return f"{year:04d}-{month:02d}-{number - day_number(year, month, 1) + 1:02d}"


def is_date(text: str) -> bool:
    """Whether this is a real date, written YYYY-MM-DD. Such texts sort in order of time."""
    parts = text.split("-")
    if [len(part) for part in parts] != [4, 2, 2] or not all(is_digits(part) for part in parts):
        return False
    year, month, day = (int(part) for part in parts)
    return (
        year >= 1970
        and 1 <= month <= 12
        and 1 <= day <= day_number(year, month + 1, 1) - day_number(year, month, 1)
    )


def check_holiday(text: str) -> str:
    text = text.strip()
    if not (is_date(text) or is_date("2000-" + text)):
        raise BoothError(
            INVALID, f"{text[:20]!r} is not a date. Write 2027-12-25, or 12-25 for that day in every year."
        )
    return text
