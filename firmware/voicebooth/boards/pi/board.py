"""The Pi board. Its devices are handed in, so the simulator is this same board, on any system."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from voicebooth import ticks
from voicebooth.boards.keypad import KeyReader
from voicebooth.boards.panel import Panel
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.wiring import Wiring

if TYPE_CHECKING:
    from voicebooth.hardware import (
        AccessPanel,
        CardReader,
        Microphone,
        Speaker,
        Stream,
        VoiceModel,
        WallClock,
    )
    from voicebooth.storage.disk import Disk

# How long busy Python code may keep the door thread waiting. It can wait once for each call on a pin.
SWITCH_SECONDS = 0.001


def ticks_ms() -> int:
    return time.monotonic_ns() // 1_000_000 % ticks.PERIOD


def _no_readers(_: Panel) -> tuple[None, None]:
    return None, None


class DoorThread:
    """Steps the panel for as long as it is entered. However it ends, the outputs are switched off."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="doors", daemon=True)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def __enter__(self) -> Self:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            try:
                while not self._stopping.is_set():
                    time.sleep(self._panel.step(ticks_ms()) / 1000)
            finally:
                self._panel.drivers.switch_off()  # before the log, which may block
        except Exception:
            logging.getLogger(__name__).exception("The door thread failed")


class PiBoard:
    """Making one switches the outputs off. The doors work while `door_thread` is entered."""

    log_bytes = 128 * 1024 * 1024

    def __init__(
        self,
        gpio: Any,
        wiring: Wiring,
        *,
        disk: "Disk",
        identity: str,
        clock: "WallClock",
        speaker: "Speaker",
        microphone: "Microphone",
        links: "Sequence[Stream]",
        voice_model: "VoiceModel | None" = None,
        attach_readers: "Callable[[Panel], tuple[CardReader | None, AccessPanel | None]]" = _no_readers,
        feed_watchdog: Callable[[], None] = lambda: None,
    ) -> None:
        self.panel = Panel(PiGpio(gpio), wiring)
        self.door_thread = DoorThread(self.panel)
        self.doors = self.panel.doors
        self.keypad = KeyReader(self.panel.keypad, self.sleep_ms)
        self.disk = disk
        self.identity = identity
        self.clock = clock
        self.speaker = speaker
        self.microphone = microphone
        self.links = links
        self.voice_model = voice_model
        self.reader, self.access_panel = attach_readers(self.panel)
        self.feed_watchdog = feed_watchdog

    def ticks_ms(self) -> int:
        return ticks_ms()

    async def sleep_ms(self, ms: int) -> None:
        await asyncio.sleep(ms / 1000)

    def random(self, count: int) -> bytes:
        return os.urandom(count)
