"""Logs when the door is held unlocked, and the end of each hold exactly once, whatever ended it."""

from voicebooth import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.audit import Audit
    from voicebooth.site.saved_state import SavedState


class Holds:
    def __init__(self, saved_state: "SavedState", audit: "Audit") -> None:
        self._saved_state = saved_state
        self._audit = audit
        self._running: list[str] = saved_state.load("holds", [])

    def running(self) -> "list[str]":
        """Their causes."""
        return list(self._running)

    def started(self, cause: str, detail: str = "") -> None:
        if cause not in self._running:
            self._keep(self._running + [cause])
        self._audit.write(events.HOLD_STARTED, cause, detail=detail)

    def ended(self, cause: str, detail: str = "", reason: str = "") -> None:
        if cause in self._running:
            self._audit.write(events.HOLD_ENDED, reason or cause, detail=detail)
            self._keep([other for other in self._running if other != cause])

    def all_ended(self, detail: str) -> None:
        for cause in self.running():
            self.ended(cause, detail)

    def _keep(self, running: "list[str]") -> None:
        self._running = running
        self._saved_state.save("holds", running or None)
