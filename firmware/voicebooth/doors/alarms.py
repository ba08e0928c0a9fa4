"""What is wrong now, and what went wrong that no admin has acknowledged yet."""

from voicebooth import events
from voicebooth.errors import NOT_FOUND, BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.doors.state_machine import Doors
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.saved_state import SavedState
    from voicebooth.ticks import Uptime


_RAISED_FROM_OUTSIDE = ("sweep", "keypad")  # by anyone at the keypad, at will
# A rattling contact must not push the site's history out of the log. Past this many alarms of one name in
# quick succession, one is logged in each period with the count of the rest, which are filed as noise.
LOGGED_AT_ONCE = 30
LOGGED_AGAIN_SECONDS = 60
_MOST_LATCHED = 100  # beyond that, the names of people under duress are only in the log


class Alarms:
    def __init__(
        self, doors: "Doors", saved_state: "SavedState", clock: "SiteClock", audit: "Audit", uptime: "Uptime"
    ) -> None:
        self._doors = doors
        self._saved_state = saved_state
        self._clock = clock
        self._audit = audit
        self._uptime = uptime
        self._present: dict[str, dict[str, Any]] = {}
        self._latched: dict[tuple[str, int], dict[str, Any]] = {}  # by name and person
        for key, alarm in saved_state.load("alarms", {}).items():
            self._latched[key.split("/")[0], alarm["person"]] = alarm
        self._busy_until: dict[str, int] = {}  # when each name will have its whole allowance again
        self._filed_as_noise: dict[str, int] = {}
        self._flush_waits = False
        self._signal_duress()

    def present(self, name: str) -> bool:
        return name in self._present

    def set(self, name: str, present: bool, detail: str = "") -> None:
        """Follow a condition that lasts. Only its changes are logged."""
        if present and name not in self._present:
            self._present[name] = self.trip(name, detail=detail)
        elif not present and name in self._present:
            del self._present[name]
            noise = name in _RAISED_FROM_OUTSIDE or name in self._filed_as_noise
            self._audit.write(events.ALARM_ENDED, name, noise=noise)

    def trip(
        self, name: str, person: int = events.NOBODY, detail: str = "", unnoticed: bool = False
    ) -> "dict[str, Any]":
        """Raise an alarm about one moment. An `unnoticed` one waits for a flush, as duress does."""
        alarm = self._new(person, detail)
        noise = name in _RAISED_FROM_OUTSIDE
        if name in events.LATCHED_ALARMS:
            is_news = self._latch(name, dict(alarm))
            noise = not (self._may_log(name) or is_news)
            if noise:
                self._filed_as_noise[name] = self._filed_as_noise.get(name, 0) + 1
            self._keep_latched(at_once=not (noise or unnoticed))
        if unnoticed:
            self._audit.write(events.ALARM, name, person, detail, noise=noise, durable=False)
            self._flush_waits = True
        else:
            self._audit.write(events.ALARM, name, person, detail, noise=noise)
        return alarm

    def trip_duress(self, person: int) -> None:
        """The output is driven at once. The disk must wait for a flush, or the delay would show."""
        self._latch("duress", self._new(person))
        self._keep_latched(at_once=False)
        self._audit.write(events.ALARM, "duress", person, durable=False)
        self._flush_waits = True

    def flush_is_due(self) -> bool:
        """True once after each unnoticed alarm: the caller is to flush the log and the saved state."""
        due, self._flush_waits = self._flush_waits, False
        return due

    def tick(self) -> None:
        for name in list(self._filed_as_noise):
            if self._may_log(name):
                count = self._filed_as_noise.pop(name)
                self._audit.write(events.ALARM, name, detail=f"{count} more times, in quick succession.")

    def acknowledge(self, by: str, name: "str | None" = None, person: "int | None" = None) -> None:
        """Stop the siren and the duress output. An alarm stays listed while its cause is present."""
        if name is not None and name not in events.ALARMS:
            raise BoothError(NOT_FOUND, f"There is no alarm called {name[:40]!r}.")
        for alarm in self.listing():
            if name in (None, alarm["name"]) and person in (None, alarm["person"]):
                self._doors.silence(alarm["name"])
                self._latched.pop((alarm["name"], alarm["person"]), None)
                if alarm["name"] in self._present:
                    self._present[alarm["name"]]["acknowledged"] = True
                self._audit.write(events.ALARM_ACKNOWLEDGED, alarm["name"], alarm["person"], by)
        self._keep_latched()

    def listing(self) -> "list[dict[str, Any]]":
        """Duress has one entry for each person. Nothing tells when it is over, so it stays active."""
        alarms = {(name, events.NOBODY): alarm for name, alarm in self._present.items()}
        alarms.update(self._latched)
        listed = []
        for name, person in sorted(alarms):
            alarm = alarms[name, person]
            row = {
                "name": name,
                "text": events.ALARMS[name],
                "active": name in self._present or name == "duress",
            }
            row.update({"latest": alarm["since"], "count": 1, "acknowledged": False})
            row.update(alarm)
            listed.append(row)
        return listed

    def _new(self, person: int, detail: str = "") -> "dict[str, Any]":
        now = self._clock.reading()
        return {"since": now, "latest": now, "count": 1, "person": person, "detail": detail}

    def _latch(self, name: str, alarm: "dict[str, Any]") -> bool:
        """Returns whether it is the first since an acknowledgement."""
        if (name, alarm["person"]) not in self._latched and len(self._latched) >= _MOST_LATCHED:
            alarm["person"] = events.NOBODY
        earlier = self._latched.get((name, alarm["person"]))
        if earlier:
            alarm.update({"since": earlier["since"], "count": earlier.get("count", 1) + 1})
        self._latched[name, alarm["person"]] = alarm
        return not earlier

    def _may_log(self, name: str) -> bool:
        now = self._uptime.seconds()
        busy_until = max(now, self._busy_until.get(name, 0)) + LOGGED_AGAIN_SECONDS
        if busy_until - now > LOGGED_AT_ONCE * LOGGED_AGAIN_SECONDS:
            return False
        self._busy_until[name] = busy_until
        return True

    def _keep_latched(self, at_once: bool = True) -> None:
        self._signal_duress()
        saved = {f"{name}/{person}": alarm for (name, person), alarm in self._latched.items()}
        (self._saved_state.save if at_once else self._saved_state.save_soon)("alarms", saved or None)

    def _signal_duress(self) -> None:
        self._doors.signal_duress(any(name == "duress" for name, _ in self._latched))
