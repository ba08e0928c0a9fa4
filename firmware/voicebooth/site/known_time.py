"""The earliest that it can be now, from the last trusted time and the running time since."""

from voicebooth.events import INHERITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.saved_state import SavedState
    from voicebooth.storage.log import AuditLog
    from voicebooth.ticks import Uptime

_NEWEST_EVENTS = 50
_SAVE_SECONDS = 3600
_KEY = "known_time"


class KnownTime:
    """While the clock is trusted the log remembers this over a restart. Otherwise it is saved."""

    def __init__(self, log: "AuditLog", saved_state: "SavedState", uptime: "Uptime") -> None:
        self._saved_state = saved_state
        self._uptime = uptime
        saved: int = saved_state.load(_KEY, 0)
        self._saved_at = uptime.seconds() if saved else None
        self._time, self._noted_at = saved or _last_trusted(log), uptime.seconds()

    def earliest(self) -> int:
        """A Unix time, or 0 if nothing is known. Running time is counted short, lest it outrun the clock."""
        running = self._uptime.seconds() - self._noted_at
        return self._time and self._time + running - running // 100

    def note(self, now: "int | None") -> None:
        """Call about once a second, with the time if it is trusted."""
        if now is not None:
            if now >= self.earliest():
                self.reset(now)
            self._drop_saved()
        elif self._time and (
            self._saved_at is None or self._uptime.seconds() - self._saved_at >= _SAVE_SECONDS
        ):
            self._saved_at = self._uptime.seconds()
            self._saved_state.save(_KEY, self.earliest())

    def reset(self, now: int) -> None:
        self._time, self._noted_at = now, self._uptime.seconds()
        self._drop_saved()

    def _drop_saved(self) -> None:
        if self._saved_at is not None:
            self._saved_at = None
            self._saved_state.save(_KEY, None)


def _last_trusted(log: "AuditLog") -> int:
    """The newest and not the highest, so that an admin's correction stands."""
    for event in log.page(_NEWEST_EVENTS):
        if "clock" not in event["details"] and INHERITED not in event["details"]:
            return int(event["time"])
    return 0
