"""Catches a Wiegand reader's pulses in hard interrupts, which come even in the middle of a long call."""

import asyncio
import time
from array import array

from machine import Pin

from voicebooth.boards.pico.clock import ticks_ms
from voicebooth.boards.pico.door_timer import PicoGpio
from voicebooth.boards.wiegand_reader import LOST, STEP_MS, WiegandReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.boards.wiring import WiegandWiring

RING = 256


class PicoPulses:
    def __init__(self, d0: int, d1: int) -> None:
        # An interrupt cannot allocate: all that it touches exists beforehand.
        self._bits = bytearray(RING)
        self._times = array("i", range(RING))
        self._written = self._read = 0
        self._d0, self._d1 = Pin(d0, Pin.IN, Pin.PULL_UP), Pin(d1, Pin.IN, Pin.PULL_UP)
        self._listen()

    def now_us(self) -> int:
        return time.ticks_us()  # type: ignore[return-value]

    def at_rest(self) -> bool:
        return bool(self._d0.value() and self._d1.value())

    def take(self) -> "list[tuple[int, int]]":
        deaf, written = self._deaf, self._written
        pulses = []
        while self._read != written:
            pulses.append((self._bits[self._read], self._times[self._read]))
            self._read = (self._read + 1) % RING
        if deaf:
            # The frame that filled the ring has lost its end, and one that is arriving now, its start.
            pulses += [(LOST, 0), (0, self.now_us()), (LOST, 0)]
            self._listen()
        return pulses

    def _listen(self) -> None:
        self._deaf = False
        for pin in (self._d0, self._d1):
            pin.irq(self._interrupt, Pin.IRQ_FALLING, hard=True)

    def _interrupt(self, pin: Pin) -> None:
        following = (self._written + 1) % RING
        if following == self._read:
            self._deaf = True
            pin.irq(None)  # a storm of noise must not keep the processor from the doors
        else:
            self._times[self._written] = self.now_us()
            self._bits[self._written] = 1 if pin is self._d1 else 0
            self._written = following


class PicoWiegandReader(WiegandReader):
    def __init__(self, wiring: "WiegandWiring", deliver: "Callable[[str], None]") -> None:
        super().__init__(PicoGpio(), wiring, deliver)

    async def run(self) -> None:
        pulses = PicoPulses(self._wiring.d0, self._wiring.d1)
        while True:
            try:
                self.step(pulses, ticks_ms())
            except MemoryError:  # a phrase has the heap for a moment
                self._decoder.spoil()
            await asyncio.sleep_ms(STEP_MS)
