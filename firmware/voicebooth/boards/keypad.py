"""Scans a key matrix that has no diodes.

Columns are pulled up and a row is selected by driving it low. The other rows float, so two keys in one
column never short two outputs. Nothing here sleeps: each step reads what the step before it selected,
which leaves a long cable the whole interval to settle.
"""

from voicebooth import ticks
from voicebooth.boards.wiring import USED_KEYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from voicebooth.boards.gpio import Gpio
    from voicebooth.boards.wiring import Wiring

DEBOUNCE_MS = 15
STUCK_MS = 10_000
MAX_WAITING = 64
POLL_MS = 20


class Keypad:
    def __init__(self, gpio: "Gpio", wiring: "Wiring") -> None:
        self._gpio = gpio
        self._rows = wiring.rows
        self._columns = wiring.columns
        self._labels = wiring.labels
        self._settle_ms = wiring.settle_ms
        self._row: int | None = None  # None: all rows are selected, to notice any key in one reading
        self._selected_at: int | None = None
        self._closed: list[tuple[int, int]] = []
        self._last_scan: list[tuple[int, int]] = []
        self._last_change = 0
        self.presses: list[str] = []  # appending and popping are atomic, so the loop needs no lock
        self.down: dict[str, int] = {}  # key: when it went down
        self.stuck: list[str] = []
        for pin in self._columns:
            gpio.make_input(pin)
        for pin in self._rows:
            gpio.make_output(pin, False)

    @property
    def scanning(self) -> bool:
        return self._row is not None

    def add(self, read: str) -> None:
        """A key, or a reader's key or card. Any thread may call this."""
        if len(self.presses) < MAX_WAITING:
            self.presses.append(read)

    def step(self, now: int) -> None:
        if self._selected_at is not None and 0 <= ticks.diff(now, self._selected_at) < self._settle_ms:
            return
        self._selected_at = now
        low = [column for column, pin in enumerate(self._columns) if not self._gpio.read(pin)]
        if self._row is None:
            if low:
                self._select(0)
            return
        self._closed += [(self._row, column) for column in low]
        if self._row + 1 < len(self._rows):
            self._select(self._row + 1)
            return
        closed, self._closed = self._closed, []
        self._judge(closed, now)
        self._select(0 if closed or self.down else None)

    def _select(self, row: int | None) -> None:
        before, self._row = self._row, row
        for index, pin in enumerate(self._rows):
            was, wanted = before in (None, index), row in (None, index)
            if wanted and not was:
                self._gpio.make_output(pin, False)
            elif was and not wanted:
                self._gpio.make_input(pin)

    def _judge(self, closed: list[tuple[int, int]], now: int) -> None:
        if closed != self._last_scan:
            self._last_scan, self._last_change = closed, now
            return
        if ticks.diff(now, self._last_change) < DEBOUNCE_MS:
            return
        keys = [self._labels[row][column] for row, column in closed]
        new = [key for key in keys if key not in self.down]
        self.down = {key: self.down.get(key, now) for key in keys}
        self.stuck = sorted(
            key for key in keys if key in self.stuck or ticks.diff(now, self.down[key]) >= STUCK_MS
        )
        # A ghost closes in the same instant as the key that completes its rectangle, so it never comes
        # alone. One new key beside a held or stuck one is real, and counts.
        if len(new) == 1 and new[0] in USED_KEYS:
            self.add(new[0])


class KeyReader:
    """The loop's end of the keypad."""

    def __init__(self, keypad: Keypad, sleep_ms: "Callable[[int], Awaitable[None]]") -> None:
        self._keypad = keypad
        self._sleep_ms = sleep_ms

    @property
    def stuck(self) -> bool:
        return bool(self._keypad.stuck)

    async def key(self, timeout_ms: int) -> "str | None":
        presses = self._keypad.presses
        while not presses and timeout_ms > 0:
            await self._sleep_ms(min(POLL_MS, timeout_ms))
            timeout_ms -= POLL_MS
        return presses.pop(0) if presses else None

    def discard(self) -> None:
        self._keypad.presses.clear()
