"""Whether a schedule is open, given the site's holidays."""

from voicebooth.errors import BoothError
from voicebooth.rules.dates import date_text
from voicebooth.rules.person import check_label
from voicebooth.rules.schedules import starting_days

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.shared_tables import SharedTable


class Calendar:
    def __init__(self, schedules: "SharedTable", holidays: "SharedTable", clock: "SiteClock") -> None:
        self._schedules = schedules
        self._holidays = holidays
        self._clock = clock

    def has_schedule(self, name: str) -> bool:
        return bool(self._schedules.get(check_label(name)))

    def is_open(self, name: str, at: "int | None" = None) -> bool:
        """Now, or at a Unix time. Never while the clock cannot be trusted."""
        local = self._clock.local(at)
        try:
            return local is not None and not self.why_closed(check_label(name), local)
        except BoothError:
            return False

    def why_closed(self, name: str, local_time: int) -> str:
        """Nothing while the schedule is open. No name means any time; an unknown one is never open."""
        if not name:
            return ""
        schedule = self._schedules.get(name)
        days = starting_days(schedule.get("periods", []), local_time)
        for date in map(date_text, days):
            if schedule.get("holidays") or not (self._holidays.get(date) or self._holidays.get(date[5:])):
                return ""
        return "holiday" if days else "outside_schedule"
