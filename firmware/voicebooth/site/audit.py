"""Writes events to the audit log, each with the time and whether that can be trusted."""

from voicebooth import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.clock import SiteClock
    from voicebooth.storage.log import AuditLog

LONGEST_DETAIL = 160


class Audit:
    def __init__(self, log: "AuditLog", clock: "SiteClock") -> None:
        self._log = log
        self._clock = clock

    def write(
        self,
        kind: str,
        reason: str = "",
        person: int = events.NOBODY,
        detail: str = "",
        score: "float | None" = None,
        noise: bool = False,
        durable: bool = True,
    ) -> None:
        """A failing disk raises its alarm and never an exception."""
        details: dict[str, Any] = {}
        if detail:
            details["detail"] = detail[:LONGEST_DETAIL]
        if score is not None:
            details["score"] = score
        if self._clock.now() is None:
            details["clock"] = "untrusted"
        noise = noise or events.KINDS[kind].noise
        self._log.append(kind, self._clock.reading(), person, reason, details, noise, durable)
