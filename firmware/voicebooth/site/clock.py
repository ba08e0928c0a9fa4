"""The site's time, given out only while something vouches for it."""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.dates import DAY_SECONDS, date_text
from voicebooth.rules.timezone import Zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.hardware import WallClock

# A real-time clock with a flat battery starts again outside these years.
EARLIEST = 1735689600  # 2025
LATEST = 4102444800  # 2100


class SiteClock:
    def __init__(self, wall: "WallClock", settings: "dict[str, Any]") -> None:
        self._wall = wall
        self._settings = settings
        self._zone = Zone("UTC0")
        self._set_by_laptop = False  # holds until the next start

    def source(self) -> str:
        if not EARLIEST <= self._wall.now() < LATEST:
            return ""
        return self._wall.source() or ("laptop" if self._set_by_laptop else "")

    def reading(self) -> int:
        """What the clock shows, trusted or not. For stamps, never for decisions."""
        return self._wall.now()

    def now(self) -> "int | None":
        return self._wall.now() if self.source() else None

    def local(self, at: "int | None" = None) -> "int | None":
        now = self.now()
        return None if now is None else self._in_zone(at or now)

    def today(self) -> "int | None":
        local = self.local()
        return None if local is None else local // DAY_SECONDS

    def set(self, now: int) -> None:
        if not EARLIEST <= now < LATEST:
            raise BoothError(INVALID, "That time is not between 2025 and 2099. Check the laptop's clock.")
        self._wall.set(now)
        self._set_by_laptop = True

    def warnings(self) -> "list[str]":
        """What an admin should know before relying on a time limit."""
        found = []
        if not self.source():
            found.append(
                "The booth's clock is not set, so people limited by time are refused: set the clock."
            )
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
            "trusted": bool(self.source()),
            "source": self.source(),
            "battery": self._wall.has_battery(),
            "local": f"{date_text(day)} {second // 3600:02d}:{second // 60 % 60:02d}:{second % 60:02d}",
            "time_zone": self._zone.rule,
        }

    def _in_zone(self, now: int) -> int:
        if self._zone.rule != self._settings["time_zone"]:
            self._zone = Zone(self._settings["time_zone"])
        return self._zone.local(now)
