"""Office hours: the door stays unlocked during a schedule, but only from the day's first valid entry."""

from voicebooth import events
from voicebooth.doors.state_machine import OFFICE_HOURS
from voicebooth.rules.dates import DAY_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.doors.state_machine import Doors
    from voicebooth.site.audit import Audit
    from voicebooth.site.calendar import Calendar
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.saved_state import SavedState


class OfficeHours:
    def __init__(
        self,
        doors: "Doors",
        calendar: "Calendar",
        clock: "SiteClock",
        saved_state: "SavedState",
        settings: "dict[str, Any]",
        audit: "Audit",
        ticks_ms: "Callable[[], int]",
    ) -> None:
        self._doors = doors
        self._calendar = calendar
        self._clock = clock
        self._saved_state = saved_state
        self._settings = settings
        self._audit = audit
        self._ticks_ms = ticks_ms
        self._entered_on: int | None = None  # the local day of the latest valid entry
        # The day on which an admin ended office hours.
        self._closed_on: int | None = saved_state.load("closed_on", None)

    def note_entry(self) -> None:
        self._entered_on = self._clock.today()

    def forget_entries(self) -> None:
        self._entered_on = None

    def close_for_today(self) -> None:
        was_open = self._holding()
        self._doors.end(OFFICE_HOURS)
        if was_open:
            self._closed_on = self._clock.today()
            self._saved_state.save("closed_on", self._closed_on)

    def tick(self) -> None:
        """The hold is renewed a minute ahead, so it ends on time even if the loop has stopped."""
        if self._open_ms():
            if not self._holding():
                self._audit.write(events.HOLD_STARTED, OFFICE_HOURS)
            self._doors.hold(OFFICE_HOURS, self._ticks_ms(), self._open_ms())
        elif self._holding():
            self._doors.end(OFFICE_HOURS)
            self._audit.write(events.HOLD_ENDED, OFFICE_HOURS)

    def _holding(self) -> bool:
        return self._doors.remaining_ms(OFFICE_HOURS, self._ticks_ms()) > 0

    def _open_ms(self) -> int:
        schedule = self._settings["office_hours"]
        if not schedule or self._entered_on is None or self._doors.lockdown:
            return 0
        now, today = self._clock.now(), self._clock.today()
        if now is None or today != self._entered_on or today == self._closed_on:
            return 0
        if not self._calendar.is_open(schedule):
            return 0
        left = 59 - now % 60  # of this minute, rounded down
        same_day = (self._clock.local(now + 60) or 0) // DAY_SECONDS == today
        return 1000 * (left + 60 if same_day and self._calendar.is_open(schedule, now + 60) else left)
