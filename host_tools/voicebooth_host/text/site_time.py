"""Times as the clocks at the site show them, wherever the laptop is."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import TypedDict

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.timezone import Zone
from voicebooth_host.text.dates import AMBIGUOUS, read_date
from voicebooth_host.text.wording import read_duration

_TIME_OF_DAY = re.compile(r"(.*?)(?: at | *|(?<=\d)t)(\d\d?):(\d\d)(?::(\d\d))? ?(am|pm)?")
_WITH_OFFSET = re.compile(r":\d\d(\.\d+)?(z|[+-]\d\d:?\d\d)$")
_DAYS_AGO = {"": 0, "today": 0, "yesterday": 1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class _Clock(TypedDict):
    time: int
    time_zone: str


class SiteTime:
    def __init__(self, clock: _Clock) -> None:
        self._zone = Zone(clock["time_zone"])
        self.now = clock["time"]
        self.today = self.local(self.now).date().isoformat()

    def local(self, moment: int) -> datetime:
        return datetime.fromtimestamp(moment, timezone(timedelta(seconds=self._offset(moment))))

    def text(self, moment: int | None) -> str:
        return f"{self.local(moment):%Y-%m-%d %H:%M}" if moment else ""

    def read(self, text: str, end_of_day: bool = False) -> int:
        """The Unix time of "2h" (ago), "yesterday", "tuesday", "08:30", a date, or a date and time."""
        typed = text.strip().lower()
        with suppress(BoothError):
            return max(self.now - read_duration(typed.removesuffix("ago")), 0)
        try:
            if _WITH_OFFSET.search(typed):
                return max(int(datetime.fromisoformat(typed.upper()).timestamp()), 0)
            wall = int(self._on_the_wall(typed, end_of_day).timestamp())
        except (BoothError, ValueError, OverflowError) as error:
            if isinstance(error, BoothError) and error.code == AMBIGUOUS:
                raise
            raise BoothError(
                INVALID,
                f"{text[:40]!r} is not a time. Write it like 2h, yesterday, tuesday, or 2027-03-25 08:00.",
            ) from None
        return max(self.unix(wall), 0)

    def unix(self, wall: int) -> int:
        """From what the site's clocks show, as seconds since their 1970."""
        return wall - self._offset(wall - self._offset(wall))

    def _on_the_wall(self, typed: str, end_of_day: bool) -> datetime:
        match = _TIME_OF_DAY.fullmatch(typed)
        day = self._day(match[1] if match else typed)
        if not match:
            return datetime.combine(day + timedelta(days=end_of_day), time(), UTC)
        hour = int(match[2]) % 12 + 12 * (match[5] == "pm") if match[5] else int(match[2])
        return datetime.combine(day, time(hour, int(match[3]), int(match[4] or 0)), UTC)

    def _day(self, named: str) -> date:
        """A day of the week is the latest one: today, if it is that day, unless it is called "last"."""
        today, word = self.local(self.now).date(), named.removeprefix("last ").strip(" .,")
        if named in _DAYS_AGO:
            return today - timedelta(_DAYS_AGO[named])
        for number, weekday in enumerate(_WEEKDAYS):
            if len(word) >= 3 and weekday.startswith(word):
                return today - timedelta((today.weekday() - number) % 7 or 7 * named.startswith("last "))
        return read_date(named)

    def _offset(self, moment: int) -> int:
        return self._zone.local(moment) - moment
