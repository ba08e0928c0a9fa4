"""The simulated sound device: the booth's speaker and microphone, and the air between them."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voicebooth.speech.vocabulary import ANNOUNCEMENTS, PHRASE_WORDS
from voicebooth_host.audio.files import RATE, Samples
from voicebooth_host.simulator.voices import Voice

BLOCK = RATE // 20
HISS = 1e-4  # a working microphone is never quite still, and the booth checks that
LIVE_GAP_SECONDS = 0.5  # live sound that is later than this has stopped
LIVE_BLOCKS = 400  # waiting at most


@dataclass(frozen=True)
class Sound:
    serial: int
    samples: Samples


class Room:
    rate = RATE

    def __init__(self, fast: bool) -> None:
        self.voice: Voice | None = None
        self.spoken: list[list[str]] = []
        self.sound = Sound(0, np.zeros(0, np.float32))  # the latest, of the booth or of a voice
        self.fast = fast
        self._random = np.random.default_rng(0)
        self._asked: list[str] = []
        self._answer = np.zeros(0, np.float32)
        self._listening = False
        self._due = 0.0
        self._live: deque[Samples] = deque(maxlen=LIVE_BLOCKS)
        self._live_until = 0.0

    def hear(self, samples: Samples) -> None:
        """Live sound from a real microphone, from any thread. It sets the pace for as long as it comes."""
        self._live_until = time.monotonic() + LIVE_GAP_SECONDS
        if self._listening:
            self._live.extend(samples[start : start + BLOCK] for start in range(0, len(samples), BLOCK))

    # The speaker.

    async def play(self, names: list[str], sound: Iterable[bytes]) -> None:
        samples = np.frombuffer(b"".join(sound), "<i2").astype(np.float32) / np.float32(32768)
        self.sound = Sound(self.sound.serial + 1, samples)
        self.spoken.append(list(names))
        self._asked = phrase_in(names)
        await asyncio.sleep(0 if self.fast else len(samples) / RATE)

    # The microphone.

    def start(self) -> None:
        self._live.clear()
        self._listening = True
        self._due = time.monotonic()
        words, self._asked, voice = self._asked, [], self.voice
        if words and voice:
            self._answer = voice(words)
            self.sound = Sound(self.sound.serial + 1, self._answer)

    async def read(self) -> Samples:
        while not self._live and time.monotonic() < self._live_until:
            await asyncio.sleep(0.01)
        if self._live:
            said = self._live.popleft()
            self._due = time.monotonic()
        else:
            said, self._answer = self._answer[:BLOCK], self._answer[BLOCK:]
            said = np.pad(said, (0, BLOCK - len(said)))
            self._due += BLOCK / RATE
        await asyncio.sleep(0 if self.fast else self._due - time.monotonic())
        hiss = self._random.standard_normal(len(said), np.float32) * np.float32(HISS)
        return np.clip(said + hiss, -1, 1)

    def stop(self) -> None:
        self._listening = False
        self._answer = self._answer[:0]


def phrase_in(names: list[str]) -> list[str]:
    """The words that these prompts ask to have repeated, if any."""
    words = [name for name in names if name not in ANNOUNCEMENTS]
    return words if len(words) == PHRASE_WORDS else []


def caption(names: list[str]) -> str:
    return " ".join(ANNOUNCEMENTS.get(name, name) for name in names)
