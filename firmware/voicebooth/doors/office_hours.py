"""Office hours: the door stays unlocked during a schedule, but only from the day's first valid entry."""

from voicebooth.doors.state_machine import OFFICE_HOURS
from voicebooth.rules.dates import DAY_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.doors.holds import Holds
    from voicebooth.doors.state_machine import Doors
    from voicebooth.site.calendar import Calendar
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.saved_state import SavedState

_DAY_UNKNOWN = -1  # stands for the first day that the clock then shows


class OfficeHours:
    def __init__(
        self,
        doors: "Doors",
        holds: "Holds",
        calendar: "Calendar",
        clock: "SiteClock",
        saved_state: "SavedState",
        settings: "dict[str, Any]",
        ticks_ms: "Callable[[], int]",
    ) -> None:
        self._doors = doors
        self._holds = holds
        self._calendar = calendar
        self._clock = clock
        self._saved_state = saved_state
        self._settings = settings
        self._ticks_ms = ticks_ms
        self._entered_on: int | None = None  # the local day of the latest valid entry
        # The day on which an admin ended office hours.
        self._closed_on: int | None = saved_state.load("closed_on", None, damaged=_DAY_UNKNOWN)

    def state(self) -> str:
        """One of "" if the site has none, "open", "ended" by an admin for today, and "waiting"."""
        if not self._settings["office_hours"]:
            return ""
        if self._closed_on is not None and self._clock.today() in (None, self._closed_on):
            return "ended"
        return "open" if self._holding() else "waiting"

    def note_entry(self) -> None:
        self._entered_on = self._clock.today()

    def forget_entries(self) -> None:
        self._entered_on = None

    def close_for_today(self) -> bool:
        """Whether or not they have begun. Returns whether that would outlast a restart."""
        self._doors.end(OFFICE_HOURS)
        return not self._settings["office_hours"] or self._close_on(self._clock.today() or _DAY_UNKNOWN)

    def resume(self) -> None:
        """They wait for the next entry: whoever came in this morning may have left."""
        if self.state() == "ended":
            self.forget_entries()
            self._close_on(None)

    def tick(self) -> None:
        """The hold is renewed a minute ahead, so it ends on time even if the loop has stopped."""
        if self._closed_on == _DAY_UNKNOWN and (today := self._clock.today()):
            self._close_on(today)
        if self._open_ms():
            if not self._holding():
                self._holds.started(OFFICE_HOURS)
            self._doors.hold(OFFICE_HOURS, self._ticks_ms(), self._open_ms())
        elif self._holding():
            self._doors.end(OFFICE_HOURS)
            self._holds.ended(OFFICE_HOURS)

    def _close_on(self, day: "int | None") -> bool:
        self._closed_on = day
        return self._saved_state.save("closed_on", day)

    def _holding(self) -> bool:
        return OFFICE_HOURS in self._holds.running()

    def _open_ms(self) -> int:
        schedule = self._settings["office_hours"]
        if not schedule or self._entered_on is None or self._doors.lockdown:
            return 0
        now, today = self._clock.now(), self._clock.today()
        if now is None or today != self._entered_on or self._closed_on in (today, _DAY_UNKNOWN):
            return 0
        if not self._calendar.is_open(schedule):
            return 0
        left = 59 - now % 60  # of this minute, rounded down
        same_day = (self._clock.local(now + 60) or 0) // DAY_SECONDS == today
        return 1000 * (left + 60 if same_day and self._calendar.is_open(schedule, now + 60) else left)
