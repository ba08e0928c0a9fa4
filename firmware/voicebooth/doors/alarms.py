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


_RAISED_FROM_OUTSIDE = ("sweep", "keypad")  # by anyone at the keypad, at will


class Alarms:
    def __init__(self, doors: "Doors", saved_state: "SavedState", clock: "SiteClock", audit: "Audit") -> None:
        self._doors = doors
        self._saved_state = saved_state
        self._clock = clock
        self._audit = audit
        self._present: dict[str, dict[str, Any]] = {}
        self._latched: dict[str, dict[str, Any]] = saved_state.load("alarms", {})
        doors.signal_duress("duress" in self._latched)

    def present(self, name: str) -> bool:
        return name in self._present

    def set(self, name: str, present: bool, detail: str = "") -> None:
        """Follow a condition that lasts. Only its changes are logged."""
        if present and name not in self._present:
            self._present[name] = self.trip(name, detail=detail)
        elif not present and name in self._present:
            del self._present[name]
            self._audit.write(events.ALARM_ENDED, name, noise=True)

    def trip(self, name: str, person: int = events.NOBODY, detail: str = "") -> "dict[str, Any]":
        """Raise an alarm about one moment."""
        alarm = {"since": self._clock.reading(), "person": person, "detail": detail}
        noise = name in _RAISED_FROM_OUTSIDE or (name in self._latched and name != "duress")
        if name in events.LATCHED_ALARMS and not noise:
            self._latched[name] = alarm
            self._keep_latched()
        self._audit.write(events.ALARM, name, person, detail, noise=noise)
        return alarm

    def acknowledge(self, by: str, name: "str | None" = None) -> None:
        """Stop the siren and the duress output. An alarm stays listed while its cause is present."""
        if name is not None and name not in events.ALARMS:
            raise BoothError(NOT_FOUND, f"There is no alarm called {name[:40]!r}.")
        for alarm in self.listing():
            if name in (None, alarm["name"]):
                self._doors.silence(alarm["name"])
                self._latched.pop(alarm["name"], None)
                self._audit.write(events.ALARM_ACKNOWLEDGED, alarm["name"], detail=by)
        self._keep_latched()

    def listing(self) -> "list[dict[str, Any]]":
        listed = []
        for name in sorted(events.ALARMS):
            alarm = self._latched.get(name) or self._present.get(name)
            if alarm:
                listed.append(dict(alarm, name=name, text=events.ALARMS[name], active=name in self._present))
        return listed

    def _keep_latched(self) -> None:
        self._doors.signal_duress("duress" in self._latched)
        self._saved_state.save("alarms", self._latched or None)
