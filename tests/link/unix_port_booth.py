"""Runs on MicroPython's unix port: the whole booth, on a board with a serial line and no other devices.

Arguments: the data folder, the identity file, the line's file descriptor, and "pair" to play the
installer, who opens pairing and confirms the code.
"""

import asyncio
import os
import sys
import time

from voicebooth import ticks
from voicebooth.booth import Booth
from voicebooth.doors.state_machine import Doors, Inputs
from voicebooth.errors import DEVICE, BoothError
from voicebooth.storage.disk import FileDisk


class Line:
    def __init__(self, descriptor):
        self._stream = asyncio.StreamReader(open(descriptor, "r+b"))  # noqa: SIM115
        self.read = self._stream.read

    async def write(self, data):
        self._stream.write(data)
        await self._stream.drain()


class Clock:
    offset = 0

    def now(self):
        return int(time.time()) + self.offset

    def set(self, now):
        self.offset = now - int(time.time())

    def source(self):
        return "rtc"

    def has_battery(self):
        return True


class Absent:
    """The keypad, the speaker and the microphone."""

    stuck = False
    rate = 8000

    async def key(self, timeout_ms):
        await asyncio.sleep_ms(timeout_ms)

    async def play(self, names, sound):
        print("says", *names)

    async def read(self):
        raise BoothError(DEVICE, "There is none.")

    def start(self):
        pass

    stop = discard = start


class Board:
    log_bytes = 512 * 1024
    voice_model = None
    keypad = speaker = microphone = Absent()
    clock = Clock()

    def __init__(self, folder, identity, descriptor):
        self.doors = Doors(free_handle=True)
        self.disk = FileDisk(folder)
        self.identity = identity
        self.links = [Line(int(descriptor))]
        self.reader = self.access_panel = None
        self.random = os.urandom
        self.sleep_ms = asyncio.sleep_ms

    def ticks_ms(self):
        return time.ticks_ms() % ticks.PERIOD

    def feed_watchdog(self):
        pass


async def main():
    board = Board(*sys.argv[1:4])
    booth = Booth(board)
    booth.link.tcp.host = "127.0.0.1"
    running = asyncio.create_task(booth.run())
    if "pair" in sys.argv:
        booth.link.pairing.open()
    while not running.done():
        board.doors.step(board.ticks_ms(), Inputs())
        if booth.link.pairing.speech()[:1] == ["pairing_code"]:
            print("code", booth.link.pairing.code)
            booth.link.pairing.confirm()
        await asyncio.sleep_ms(10)


asyncio.run(main())
