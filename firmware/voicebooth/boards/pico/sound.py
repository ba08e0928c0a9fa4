"""An I2S microphone and amplifier, both in non-blocking mode."""

import asyncio

from machine import I2S, Pin
from ulab import numpy as np
from ulab import utils

from voicebooth import ticks
from voicebooth.boards.pico import layout
from voicebooth.boards.pico.clock import ticks_ms
from voicebooth.errors import DEVICE, BoothError
from voicebooth.speech.vocabulary import PROMPT_RATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

POLL_MS = 10

SPEAKER_RING_MS = 128

RATE = 8000
BLOCK_MS = 50
BLOCK = RATE * BLOCK_MS // 1000
RING_BLOCKS = 2
RING_BYTES_A_SAMPLE = 8  # the driver always keeps two 32-bit channels
MOST_WAITING_BLOCKS = 40  # how far matching may fall behind the person who is speaking
STALLED_MS = 1000


def _bus(number: int, pins: "tuple[int, int, int]", mode: int, bits: int, rate: int, ring: int) -> I2S:
    sck, ws, sd = (Pin(pin) for pin in pins)
    return I2S(number, sck=sck, ws=ws, sd=sd, mode=mode, bits=bits, format=I2S.MONO, rate=rate, ibuf=ring)


class Speaker:
    def __init__(self) -> None:
        ring = PROMPT_RATE * 2 * SPEAKER_RING_MS // 1000
        self._bus = _bus(0, layout.SPEAKER, I2S.TX, 16, PROMPT_RATE, ring)
        self._bus.irq(self._taken)
        self._writing = False

    async def play(self, names: "list[str]", sound: "Iterable[bytes]") -> None:
        for chunk in sound:
            self._writing = True
            self._bus.write(chunk)
            while self._writing:
                await asyncio.sleep_ms(POLL_MS)
        await asyncio.sleep_ms(SPEAKER_RING_MS)

    def _taken(self, _: I2S) -> None:
        self._writing = False


class Microphone:
    """The bus never stops, because a MEMS microphone takes half a second to wake."""

    rate = RATE

    def __init__(self, gain_db: int) -> None:
        self._bus = _bus(1, layout.MICROPHONE, I2S.RX, 32, RATE, RING_BLOCKS * BLOCK * RING_BYTES_A_SAMPLE)
        self._bus.irq(self._filled)
        self._buffer = bytearray(4 * BLOCK)
        self._scale = 10 ** (gain_db / 20) / 65536
        self._blocks: list[Any] = []
        self._listening = self._lost = False
        self._stale = self._filled_at = 0

    def start(self) -> None:
        self._bus.readinto(self._buffer)
        self._blocks.clear()
        self._stale = RING_BLOCKS  # the ring filled up while nobody listened, perhaps with a prompt
        self._filled_at = ticks_ms()
        self._listening, self._lost = True, False

    def stop(self) -> None:
        self._listening = False
        self._blocks.clear()

    async def read(self) -> "Any":
        await asyncio.sleep_ms(0)  # or a backlog would keep the loop from feeding the watchdog
        while not self._blocks and not self._lost:
            if ticks.diff(ticks_ms(), self._filled_at) > STALLED_MS:
                raise BoothError(DEVICE, "The I2S bus gives no samples.")
            await asyncio.sleep_ms(POLL_MS)
        if self._lost:
            raise BoothError(DEVICE, "Samples were lost, because the board was too busy.")
        return self._blocks.pop(0) * (1 / 32768)

    def _filled(self, _: I2S) -> None:
        if not self._listening:
            return
        now = ticks_ms()
        overflowed = ticks.diff(now, self._filled_at) > (RING_BLOCKS + 1) * BLOCK_MS
        if overflowed or len(self._blocks) >= MOST_WAITING_BLOCKS:
            self._lost = True
            return
        self._filled_at = now
        samples = np.clip(utils.from_int32_buffer(self._buffer) * self._scale, -32768, 32767)
        self._bus.readinto(self._buffer)
        if self._stale:
            self._stale -= 1
        else:
            self._blocks.append(np.array(samples, dtype=np.int16))
