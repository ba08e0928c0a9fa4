"""People at a Pico booth, under MicroPython. They touch only the faked hardware, in virtual time.

Importing this imports none of the firmware, so that the heap of the two can be told apart.
This MicroPython has no `tls`, so the admin's commands go straight to the link's dispatcher.
"""

import asyncio
import gc
import os
import random
import time

import js
from machine import wired

LOCK, PAIR_BUTTON, EXIT_BUTTON, FIRE = 17, 20, 21, 26
ROWS, COLUMNS, KEYS = (10, 11, 12, 13), (14, 15, 16), "123456789*0#"
BYTES_A_SECOND = 4 * 8000
FINGERPRINT = 2000  # where 32 bytes of a prompt's first chunk tell it from the others


def _seeded_bytes(count):
    return bytes(random.getrandbits(8) for _ in range(count))


class Doorway:
    """`root` is a provisioned folder; `voices` holds SPEAKER/WORD_TAKE.raw and hiss.raw."""

    def __init__(self, root, voices, first_tick=0):
        from voicebooth.entry import calibrating, enrolling
        from voicebooth.speech import vocabulary
        from voicebooth.ticks import Uptime

        js.useVirtualTime(first_tick)
        gc.threshold(1 << 20)
        random.seed(1)
        os.urandom = _seeded_bytes  # the chip's generator, which this port lacks
        # Work takes no virtual time, and this port frees memory only while it waits. So slow work must rest.
        enrolling.SLICE_MS = calibrating.SLICE_MS = 0
        asyncio.sleep = lambda seconds: asyncio.sleep_ms(max(1, int(seconds * 1000)))
        self._root, self._voices = root + "/", voices + "/"
        self._uptime = Uptime(time.ticks_ms)
        self._announcements, self._prompts = vocabulary.ANNOUNCEMENTS, {}
        for name in list(vocabulary.ANNOUNCEMENTS) + vocabulary.load().words:
            with open(vocabulary.prompt_path(name), "rb") as file:
                file.seek(44 + FINGERPRINT)
                self._prompts[file.read(32)] = name
        self._asked, self._saying, self._takes_used = [], [], {}
        self._requests = 0
        self.voice = None  # from words to the recordings that answer them
        self.spoken, self.answers, self.lock_changes = [], [], []
        wired.closed.add(FIRE)
        wired.on_level, wired.on_sound, wired.hear = self._on_level, self._on_sound, self._hear
        self._hiss = open(self._voices + "hiss.raw", "rb")  # noqa: SIM115

    def now(self):
        return self._uptime.ms()

    async def power_on(self):
        from voicebooth.boards.pico.board import SERVICE_MS, PicoBoard

        self.board = PicoBoard(self._root)
        self._running = asyncio.create_task(self.board.run())
        await asyncio.sleep_ms(SERVICE_MS + 1000)
        self.booth = self.board.booth

    async def admin(self, command, **arguments):
        from voicebooth.link.messages import MessageReader

        self._requests += 1
        request = {"id": str(self._requests), "command": command, "arguments": arguments}
        (reply,) = MessageReader().feed(
            await self.board.booth.link.dispatcher.reply("laptop", "owner", request)
        )
        assert "result" in reply, reply
        return reply["result"]

    def speaker(self, name, takes):
        def voice(words):
            files = []
            for word in words:
                used = self._takes_used.get((name, word, takes[0]), 0)
                self._takes_used[name, word, takes[0]] = used + 1
                files.append(f"{name}/{word}_{takes[used % len(takes)]}.raw")
            return files

        return voice

    async def enroll(self, id, voice):
        self.voice = voice
        progress = await self.admin("enroll.start", id=id, consent=True)
        while progress["state"] not in ("done", "failed"):
            await asyncio.sleep_ms(1000)
            progress = await self.admin("enroll.progress")
        await self.until(lambda: self.booth.reception.activity == "idle")
        return progress

    async def press(self, switch, ms=60):
        wired.closed.add(switch)
        await asyncio.sleep_ms(ms)
        wired.closed.remove(switch)
        await asyncio.sleep_ms(ms)

    async def enter(self, keys, voice):
        """Type, answer, and wait until the booth is quiet and locked again."""
        self.voice, self.spoken, self.answers, self.lock_changes = voice, [], [], []
        before, began = self.booth.dialogue.last, self.now()
        for key in keys:
            row, column = divmod(KEYS.index(key), len(COLUMNS))
            await self.press((ROWS[row], COLUMNS[column]))
        await self.until(lambda: self.booth.dialogue.last is not before)
        await self.until(lambda: self.booth.reception.activity == "idle" and not wired.driven[LOCK])
        return dict(self.booth.dialogue.last, began=began, spoken=self.spoken, lock=self.lock_changes)

    async def until(self, condition, seconds=120):
        for _ in range(seconds * 20):
            if condition():
                return
            await asyncio.sleep_ms(50)
        raise AssertionError(f"Still waiting, after the booth said {self.spoken[-12:]}")

    def _on_level(self, pin, high):
        if pin == LOCK:
            self.lock_changes.append(self.now())

    def _on_sound(self, chunk):
        name = self._prompts.get(chunk[FINGERPRINT : FINGERPRINT + 32])
        if name:
            self.spoken.append(name)
            self._saying = []
            self._asked = [] if name in self._announcements else self._asked[-3:] + [name]

    def _hear(self, size):
        if len(self._asked) == 4 and self.voice:
            self.answers.append(self.voice(self._asked))
            self._saying = [open(self._voices + name, "rb") for name in self.answers[-1]]  # noqa: SIM115
            self._asked = []
        sound = b""
        while len(sound) < size:
            sound += (self._saying[0] if self._saying else self._hiss).read(size - len(sound))
            if len(sound) < size and self._saying:
                self._saying.pop(0).close()
            elif len(sound) < size:
                self._hiss.seek(0)
        return sound
