"""Times as the clocks at the site show them, wherever the laptop is."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone
from typing import Any

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.timezone import Zone
from voicebooth_host.text.dates import AMBIGUOUS, read_date
from voicebooth_host.text.wording import read_duration

_TIME_OF_DAY = re.compile(r"(.*?)[ t]*(\d\d?):(\d\d)(?::(\d\d))? ?(am|pm)?")
_WITH_OFFSET = re.compile(r":\d\d(\.\d+)?(z|[+-]\d\d:?\d\d)$")
_DAYS_AGO = {"": 0, "today": 0, "yesterday": 1}


class SiteTime:
    def __init__(self, clock: dict[str, Any]) -> None:
        """`clock` is the booth's answer to clock.get."""
        self._zone = Zone(clock["time_zone"])
        self.now: int = clock["time"]
        self.today = self.local(self.now).date().isoformat()

    def local(self, moment: int) -> datetime:
        return datetime.fromtimestamp(moment, timezone(timedelta(seconds=self._offset(moment))))

    def text(self, moment: int | None) -> str:
        return f"{self.local(moment):%Y-%m-%d %H:%M}" if moment else ""

    def read(self, text: str, end_of_day: bool = False) -> int:
        """The Unix time of "2h" (ago), "yesterday", "08:30", a date, or a date and time."""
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
                INVALID, f"{text[:40]!r} is not a time. Write it like 2h, yesterday, or 2027-03-25 08:00."
            ) from None
        return max(wall - self._offset(wall - self._offset(wall)), 0)

    def _on_the_wall(self, typed: str, end_of_day: bool) -> datetime:
        match = _TIME_OF_DAY.fullmatch(typed)
        named = match[1] if match else typed
        day = (
            self.local(self.now).date() - timedelta(_DAYS_AGO[named])
            if named in _DAYS_AGO
            else read_date(named)
        )
        if not match:
            return datetime.combine(day + timedelta(days=end_of_day), time(), UTC)
        hour = int(match[2]) % 12 + 12 * (match[5] == "pm") if match[5] else int(match[2])
        return datetime.combine(day, time(hour, int(match[3]), int(match[4] or 0)), UTC)

    def _offset(self, moment: int) -> int:
        return self._zone.local(moment) - moment
