"""A Wiegand reader: its cards and keys, its light and beeper, and whether its cable is whole.

A board catches the pulses, and calls `step` from anywhere but the doors' thread or timer.
"""

from voicebooth import ticks
from voicebooth.boards.reader_signals import BEEP_MS, BEEPS, LIGHT_MS
from voicebooth.boards.wiegand import Decoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Protocol

    from voicebooth.boards.gpio import Gpio
    from voicebooth.boards.wiring import WiegandWiring

    class Pulses(Protocol):
        def now_us(self) -> int: ...

        def take(self) -> Iterable[tuple[int, int]]:
            """Each waiting pulse's bit and time, in order. The bit is LOST where some were missed."""

        def at_rest(self) -> bool:
            """Whether both lines are high. The reader holds them so, and a cut one is pulled low."""


LOST = 2
STEP_MS = 20
CUT_MS = 2000


class WiegandReader:
    tampered = False  # Wiegand cannot tell: a reader's tamper switch goes in the loop of inputs.tamper

    def __init__(self, gpio: "Gpio", wiring: "WiegandWiring", deliver: "Callable[[str], None]") -> None:
        self._gpio = gpio
        self._wiring = wiring
        self._deliver = deliver
        self._decoder = Decoder(wiring.bits, wiring.keypad)
        self._low_since: int | None = None
        self._asked: list[str] = []
        self._showing, self._shown_at = "", 0
        self._levels = dict.fromkeys(wiring.output_pins(), False)
        self.silent = False
        for pin in self._levels:
            gpio.make_output(pin, False)

    @property
    def fault(self) -> str:
        return (
            "D0 or D1 stays low: a cut cable, or a reader without power"
            if self.silent
            else self._decoder.fault
        )

    def signal(self, what: str) -> None:
        self._asked[:] = [what]

    def step(self, pulses: "Pulses", now: int) -> None:
        now_us = pulses.now_us()  # first, so that no pulse before it can still be waiting
        for bit, at in pulses.take():
            if bit == LOST:
                self._decoder.spoil()
            else:
                self._pass_on(self._decoder.pulse(bit, at))
                if ticks.diff(at, now_us) > 0:
                    now_us = at
        self._pass_on(self._decoder.quiet_until(now_us))
        if pulses.at_rest():
            self._low_since, self.silent = None, False
        elif self._low_since is None:
            self._low_since = now
        elif ticks.diff(now, self._low_since) >= CUT_MS:
            self.silent = True
        self._show(now)

    def _pass_on(self, read: "str | None") -> None:
        if read and not self.silent:
            self._deliver(read)

    def _show(self, now: int) -> None:
        if self._asked:
            self._showing, self._shown_at = self._asked.pop(), now
        elapsed = ticks.diff(now, self._shown_at)
        if not 0 <= elapsed < LIGHT_MS:
            self._showing = ""
        beat = elapsed // BEEP_MS
        self._drive(self._wiring.led, self._showing == "admitted")
        self._drive(self._wiring.beeper, beat % 2 == 0 and 0 <= beat // 2 < BEEPS.get(self._showing, 0))

    def _drive(self, pin: "int | None", on: bool) -> None:
        if pin is not None and self._levels[pin] != on:
            self._levels[pin] = on
            self._gpio.write(pin, on)
