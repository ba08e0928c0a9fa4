"""The booth answers on a beat, which hides how much work an answer took."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.hardware import Sleep
    from voicebooth.ticks import Uptime

BEAT_MS = 250


class Beat:
    def __init__(self, uptime: "Uptime", sleep_ms: "Sleep") -> None:
        self._uptime = uptime
        self._sleep_ms = sleep_ms
        self._from = 0

    def restart(self) -> None:
        self._from = self._uptime.ms()

    def leave_out(self, work: "Callable[..., Any]", *arguments: object) -> "Any":
        """For slow work that is the same for everybody. Counted in, it could bring the total so near to a
        beat that the small differences between people would cross it.
        """
        began = self._uptime.ms()
        result = work(*arguments)
        self._from += self._uptime.ms() - began
        return result

    async def wait(self) -> None:
        await self._sleep_ms(BEAT_MS - (self._uptime.ms() - self._from) % BEAT_MS)
