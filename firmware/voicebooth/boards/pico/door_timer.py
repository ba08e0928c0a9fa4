"""Steps the doors from a timer, whatever the booth's loop is doing.

A step allocates memory, so it has to wait for the end of a bytecode, and one bytecode can be a whole TLS
handshake or flash erase. So the interrupt itself relocks the door when a timed release is up.
"""

import sys
import time

import micropython
from machine import Pin, Timer

from voicebooth import ticks
from voicebooth.boards.panel import Panel
from voicebooth.boards.pico.clock import ticks_ms
from voicebooth.doors.state_machine import ENTRY, EXIT, FIRE, HOLD, OFFICE_HOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.boards.wiring import Wiring

TICK_MS = 2


class PicoGpio:
    def __init__(self) -> None:
        self._pins: dict[int, Pin] = {}

    def make_output(self, pin: int, high: bool) -> None:
        self._pins[pin] = Pin(pin, Pin.OUT, value=high)

    def make_input(self, pin: int) -> None:
        self._pins[pin] = Pin(pin, Pin.IN, Pin.PULL_UP)

    def write(self, pin: int, high: bool) -> None:
        self._pins[pin].value(high)

    def read(self, pin: int) -> bool:
        return bool(self._pins[pin].value())


class DoorTimer:
    """Making one switches the outputs off, and starts it."""

    def __init__(self, wiring: "Wiring") -> None:
        self._gpio = PicoGpio()
        self.panel = Panel(self._gpio, wiring)
        self._lock = wiring.outputs["lock"]
        # An interrupt cannot allocate: all that it touches exists beforehand, and it avoids ticks.diff.
        self._bound_step = self._step
        self._stepping = False
        self._step_at = ticks_ms()
        self._relock_at: int | None = None
        self._relocked = False
        self._timer = Timer(-1, mode=Timer.PERIODIC, period=TICK_MS, callback=self._interrupt, hard=True)

    def stop(self) -> None:
        self._timer.deinit()
        self._stepping = True
        self.panel.drivers.switch_off()

    def _interrupt(self, _: Timer) -> None:
        now = ticks_ms()
        if self._relock_at is not None and time.ticks_diff(now, self._relock_at) >= 0:
            self._relocked = True
            self._gpio.write(self._lock.pin, not self._lock.active_high)
        # One step at a time: a backlog would crowd the microphone out of the scheduler's short queue.
        if not self._stepping and time.ticks_diff(now, self._step_at) >= 0:
            self._stepping = True
            micropython.schedule(self._bound_step, None)

    def _step(self, _: object) -> None:
        now, doors = ticks_ms(), self.panel.doors
        try:
            self._step_at = ticks.add(now, self.panel.step(now))
            if doors.cause in ("", FIRE):
                self._relock_at = None
            else:
                left = max(doors.remaining_ms(cause, now) for cause in (EXIT, HOLD, OFFICE_HOURS, ENTRY))
                self._relock_at = ticks.add(now, left)
            if self._relocked:  # and the doors may have found a new cause meanwhile
                self._relocked = False
                self._gpio.write(self._lock.pin, doors.outputs.lock == self._lock.active_high)
            self._stepping = False
        except BaseException as error:  # with no more steps the watchdog goes unfed, and restarts the board
            self.stop()
            sys.print_exception(error)
