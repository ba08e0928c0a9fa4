"""The site's time, given out only while something vouches for it."""

from voicebooth.errors import CONFLICT, INVALID, BoothError
from voicebooth.rules.dates import DAY_SECONDS, date_text
from voicebooth.rules.timezone import Zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.hardware import WallClock
    from voicebooth.site.known_time import KnownTime

# A real-time clock with a flat battery starts again outside these years.
EARLIEST = 1735689600  # 2025
LATEST = 4102444800  # 2100
DRIFT_SECONDS = 300  # a clock may be corrected backwards by this much, and still be trusted
FREELY_BACK_SECONDS = 3600


class SiteClock:
    def __init__(self, wall: "WallClock", known: "KnownTime", settings: "dict[str, Any]") -> None:
        self._wall = wall
        self._known = known
        self._settings = settings
        self._zone = Zone("UTC0")
        self._set_by_laptop = False  # holds until the next start

    def source(self) -> str:
        """What vouches for the time, unless the booth has already seen a later one."""
        return self._vouched_for() if self._wall.now() >= self._known.earliest() - DRIFT_SECONDS else ""

    def reading(self) -> int:
        """What the clock shows, trusted or not. For stamps, never for decisions."""
        return self._wall.now()

    def now(self) -> "int | None":
        return self._wall.now() if self.source() else None

    def local(self, at: "int | None" = None) -> "int | None":
        now = self.now()
        return None if now is None or not self._settings["time_zone"] else self._in_zone(at or now)

    def today(self) -> "int | None":
        local = self.local()
        return None if local is None else local // DAY_SECONDS

    def start_of_today(self) -> "int | None":
        now, local = self.now(), self.local()
        if now is None or local is None:
            return None
        midnight = local - local % DAY_SECONDS
        guess = now - (local - midnight)
        mended = guess + midnight - self._in_zone(guess)  # the clocks may have changed since
        return mended if self._in_zone(mended) >= midnight else guess

    def check_change(self, now: int, turn_back: bool) -> bool:
        """Returns whether it goes far back. That can revive what has expired, so it must be meant."""
        if not EARLIEST <= now < LATEST:
            raise BoothError(INVALID, "That time is not between 2025 and 2099. Check the laptop's clock.")
        back = self._known.earliest() - now
        if back > FREELY_BACK_SECONDS and not turn_back:
            raise BoothError(
                CONFLICT,
                f"That time is {_span(back)} before what the booth has already seen. "
                "Check the laptop's clock, and then confirm that the booth's is to be turned back.",
            )
        return back > FREELY_BACK_SECONDS

    def set(self, now: int) -> None:
        self._wall.set(now)
        self._known.reset(now)
        self._set_by_laptop = True

    def tick(self) -> None:
        self._known.note(self.now())

    def doubt(self) -> str:
        """Why the site's time is not known, or ""."""
        if not self._vouched_for():
            return "The booth's clock is not set, so people limited by time are refused: set the clock."
        if not self.source():
            return (
                f"The booth's clock is {_span(self._known.earliest() - self.reading())} behind its own log, "
                "so people limited by time are refused: set the clock."
            )
        if not self._settings["time_zone"]:
            return "The booth's time zone is damaged, so people limited by time are refused: set the zone."
        return ""

    def warnings(self) -> "list[str]":
        """What an admin should know before relying on a time limit."""
        found = [self.doubt()] if self.doubt() else []
        if not self._wall.has_battery():
            found.append(
                "The booth has no battery-backed clock. After a power cut, people limited by time "
                "are refused until NTP or a laptop sets the time."
            )
        return found

    def describe(self) -> "dict[str, Any]":
        now = self._wall.now()
        day, second = divmod(self._in_zone(now), DAY_SECONDS)
        return {
            "time": now,
            "trusted": not self.doubt(),
            "source": self.source(),
            "battery": self._wall.has_battery(),
            "local": f"{date_text(day)} {second // 3600:02d}:{second // 60 % 60:02d}:{second % 60:02d}",
            "time_zone": self._zone.rule,
            "time_zone_name": (self._settings["time_zone"] and self._settings["time_zone_name"])
            or self._zone.name(),
            "earliest": self._known.earliest(),
        }

    def _vouched_for(self) -> str:
        if not EARLIEST <= self._wall.now() < LATEST:
            return ""
        return self._wall.source() or ("laptop" if self._set_by_laptop else "")

    def _in_zone(self, now: int) -> int:
        rule = self._settings["time_zone"] or "UTC0"  # a lost zone is only ever shown
        if self._zone.rule != rule:
            self._zone = Zone(rule)
        return self._zone.local(now)


def _span(seconds: int) -> str:
    size, unit = (
        (DAY_SECONDS, "days")
        if seconds > 2 * DAY_SECONDS
        else (3600, "hours")
        if seconds > 7200
        else (60, "minutes")
    )
    return f"{(seconds + size // 2) // size} {unit}"
