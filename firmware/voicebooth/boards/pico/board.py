"""The Pico 2 W as a booth's board, and the program that its main.py starts."""

import asyncio
import json
import os

from machine import WDT

from voicebooth.boards.keypad import KeyReader
from voicebooth.boards.pico import layout
from voicebooth.boards.pico.admin_port import AdminPort
from voicebooth.boards.pico.clock import BatteryClock, ticks_ms
from voicebooth.boards.pico.door_timer import DoorTimer
from voicebooth.boards.pico.sound import Microphone, Speaker
from voicebooth.booth import Booth
from voicebooth.storage.disk import FileDisk

WATCHDOG_MS = 8000  # the chip's limit is 8388
SERVICE_MS = 3000


class PicoBoard:
    log_bytes = 192 * 1024
    voice_model = None
    access_panel = None

    def __init__(self, root: str = "/") -> None:
        """The doors work from here on, even if the rest fails to start."""
        with open(root + layout.WIRING_FILE) as file:
            wiring = layout.PicoWiring(json.load(file))
        self.door_timer = DoorTimer(wiring)
        self.doors = self.door_timer.panel.doors
        self.keypad = KeyReader(self.door_timer.panel.keypad, self.sleep_ms)
        self.disk = FileDisk(root + "booth")
        self.identity = root + layout.IDENTITY_FILE
        self.clock = BatteryClock()
        self.speaker = Speaker()
        self.microphone = Microphone(wiring.microphone_gain_db)
        self.links = [AdminPort()]
        self.reader = None
        if wiring.wiegand:
            from voicebooth.boards.pico.wiegand_pulses import PicoWiegandReader

            self.reader = PicoWiegandReader(wiring.wiegand, self.door_timer.panel.keypad.add)
        self._watchdog: WDT | None = None

    async def run(self) -> None:
        # Once started, the watchdog cannot be stopped: this is the moment for mpremote to break in.
        await self.sleep_ms(SERVICE_MS)
        self._watchdog = WDT(timeout=WATCHDOG_MS)
        self.booth = Booth(self)
        if self.reader:
            await asyncio.gather(self.booth.run(), self.reader.run())
        else:
            await self.booth.run()

    def ticks_ms(self) -> int:
        return ticks_ms()

    async def sleep_ms(self, ms: int) -> None:
        await asyncio.sleep_ms(ms)

    def random(self, count: int) -> bytes:
        return os.urandom(count)

    def feed_watchdog(self) -> None:
        if self._watchdog:
            self._watchdog.feed()


def main() -> None:
    board = PicoBoard()
    try:
        asyncio.run(board.run())
    finally:
        board.door_timer.stop()
