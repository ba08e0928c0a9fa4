"""A board whose time passes only when the booth waits, so that hours of door traffic take a moment."""

import asyncio
import math
import random
import selectors
from collections import deque

import numpy as np

from voicebooth import ticks
from voicebooth.doors.state_machine import Doors, Inputs, Outputs
from voicebooth.errors import DEVICE, BoothError

RATE = 16000
BLOCK_MS = 50
STEP_MS = 10
HISS = np.random.default_rng(0).normal(0, 2e-4, RATE).astype(np.float32)


class VirtualLoop(asyncio.SelectorEventLoop):
    """Where a real loop would sleep, this one calls `pass_ms`."""

    def __init__(self, now_ms, pass_ms):
        class Selector(selectors.SelectSelector):
            def select(self, timeout=None):
                if timeout:
                    pass_ms(max(1, math.ceil(timeout * 1000 - 1e-3)))
                return []

        self.time = lambda: now_ms() / 1000
        super().__init__(Selector())
        self._clock_resolution = 1e-4  # a year of seconds leaves floats no finer


class Clock:
    def __init__(self, board, start):
        self._board = board
        self.trusted_by = "rtc"
        self.set(start)

    def now(self):
        return (self._board.ms + self._offset_ms) // 1000

    def set(self, now):
        self._offset_ms = now * 1000 - self._board.ms

    def source(self):
        return self.trusted_by

    def has_battery(self):
        return True


class Keypad:
    def __init__(self):
        self.stuck = False
        self.waiting = deque()
        self._woken = None

    def press(self, keys):
        self.waiting.extend(keys)
        self._wake()

    async def key(self, timeout_ms):
        if not self.waiting and timeout_ms:
            loop = asyncio.get_running_loop()
            self._woken = loop.create_future()
            timer = loop.call_later(timeout_ms / 1000, self._wake)
            await self._woken
            timer.cancel()
        return self.waiting.popleft() if self.waiting else None

    def discard(self):
        self.waiting.clear()

    def _wake(self):
        if self._woken and not self._woken.done():
            self._woken.set_result(None)


class Room:
    """The speaker and the microphone, and the air between them: the microphone hears the speaker too."""

    rate = RATE

    def __init__(self, board):
        self._board = board
        self.voice = None  # a callable from words to samples, which answers every phrase
        self.microphone_fault = ""  # "unplugged", "frozen" or "dead"
        self.speaker_fault = ""  # "unplugged" or "frozen"
        self.spoken = []  # (when it began in ms, prompt names)
        self.on_prompt = lambda names: None
        self._sounds = []
        self._answer = None
        self._heard_to = 0

    async def play(self, names, sound):
        await self._fail(self.speaker_fault)
        samples = np.frombuffer(b"".join(sound), np.int16)
        now, length = self._board.ms, len(samples) * 1000 // RATE
        self.spoken.append((now, names))
        self.on_prompt(names)
        self._sounds = [(now, samples * np.float32(0.5 / 32768))]
        if self.voice and len(names) == 4:
            self._answer = (now + length + 300, self.voice(names))
            self._sounds.append(self._answer)
        await self._board.sleep_ms(length)

    def answer_ends(self):
        started, samples = self._answer
        from voicebooth_host.audio.recordings import (
            speech_ends_s,  # late: a booth's start is timed on this board
        )

        return started + round(1000 * speech_ends_s(samples))

    def start(self):
        self._heard_to = self._board.ms

    def stop(self):
        pass

    async def read(self):
        await self._fail(self.microphone_fault)
        begin, size = self._heard_to, RATE * BLOCK_MS // 1000
        self._heard_to += BLOCK_MS
        await self._board.sleep_ms(max(0, self._heard_to - self._board.ms))
        if self.microphone_fault == "dead":
            return np.zeros(size, np.float32)
        block = HISS[begin * 7 % (RATE - size) :][:size].copy()
        for started, samples in self._sounds:
            offset = (begin - started) * RATE // 1000
            if -size < offset < len(samples):
                part = samples[max(offset, 0) : offset + size]
                block[max(-offset, 0) :][: len(part)] += part
        return block

    async def _fail(self, fault):
        if fault == "unplugged":
            raise BoothError(DEVICE, "It is unplugged.")
        if fault == "frozen":
            await asyncio.Event().wait()


class VirtualBoard:
    links = ()
    reader = access_panel = None

    def __init__(
        self, disk, identity, start, free_handle=False, seed=0, log_bytes=128 << 20, voice_model=None
    ):
        self.voice_model = voice_model
        self.log_bytes = log_bytes
        self.ms = 0  # true time, which goes on over restarts
        self.disk = disk
        self.identity = identity
        self.clock = Clock(self, start)
        self.keypad = Keypad()
        self.room = self.speaker = self.microphone = Room(self)
        self.inputs = Inputs()
        self.random = random.Random(seed).randbytes
        self.changes = []  # (ms, output, level)
        self.on_step = None
        self.fed_at = None
        self.timer_running = True
        self._levels = vars(Outputs())
        self._free_handle = free_handle
        self.power_on()

    def power_on(self, first_tick=0):
        self._tick_offset = first_tick - self.ms
        self.doors = Doors(self._free_handle)
        self.keypad.discard()
        self.step()

    def ticks_ms(self):
        return (self.ms + self._tick_offset) % ticks.PERIOD

    def sleep_ms(self, ms):
        return asyncio.sleep(ms / 1000)

    def feed_watchdog(self):
        self.fed_at = self.ms

    def pass_ms(self, ms):
        """The doors' timer runs whatever the loop does. While they are at rest, most steps are left out."""
        end = self.ms + ms
        while self.ms < end:
            doors, levels = self.doors, self._levels
            busy = levels["lock"] or levels["alarm"] or levels["buzzer"] or not doors.caught_up()
            self.ms = min(end, self.ms + (STEP_MS if busy else 250 if self.inputs.door_open else 3_600_000))
            self.step()

    def step(self):
        if not self.timer_running:
            return
        levels = vars(self.doors.step(self.ticks_ms(), self.inputs))
        if levels != self._levels:
            self.changes += [(self.ms, name, on) for name, on in levels.items() if on != self._levels[name]]
            self._levels = dict(levels)
        if self.on_step:
            self.on_step()
