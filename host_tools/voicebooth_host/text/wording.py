"""How values, counts and lengths of time read to an admin."""

import re
from typing import TypedDict

from voicebooth.errors import INVALID, BoothError

_UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_ABBREVIATIONS = {
    "week": "w wk wks",
    "day": "d",
    "hour": "h hr hrs",
    "minute": "m min mins",
    "second": "s sec secs",
}
_SECONDS_IN = {
    word: size for unit, size in _UNITS.items() for word in (unit, unit + "s", *_ABBREVIATIONS[unit].split())
}
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([a-z]+) ?")


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def people_count(count: int) -> str:
    return counted(count, "person", "people")


def some_of(names: list[str], total: int = 0, most: int = 20) -> str:
    """The first few, and how many more there are."""
    more = max(total, len(names)) - len(names[:most])
    return ", ".join(names[:most]) + (f" and {more:,} more" if more else "")


class _Named(TypedDict):
    id: str
    name: str


def who(person: _Named) -> str:
    return f"{person['name']} ({person['id']})" if person["name"] else person["id"]


def duration(seconds: float) -> str:
    """In its two largest units: "2 hours 5 minutes"."""
    parts: list[str] = []
    left = round(seconds)
    for unit in ("day", "hour", "minute", "second"):
        count, left = divmod(left, _UNITS[unit])
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(parts[:2]).strip() or "0 seconds"


def read_duration(text: str) -> int:
    """Seconds, from the likes of 90m, 1h30m or "2 days"."""
    typed = text.strip().lower()
    parts = _LENGTH.findall(typed)
    if not parts or _LENGTH.sub("", typed) or any(word not in _SECONDS_IN for _, word in parts):
        raise BoothError(INVALID, f"{text[:40]!r} is not a length of time. Write it like 45m, 8h or 3d.")
    return round(sum(float(count) * _SECONDS_IN[word] for count, word in parts))
