"""The speaker. Its process is replaced whenever it fails or overruns the length of its sound."""

import asyncio
import threading
from collections.abc import Iterable
from typing import Self

from voicebooth import errors
from voicebooth.boards.pi.audio.sound_process import START_SECONDS, SoundProcess
from voicebooth.speech.vocabulary import PROMPT_RATE

GRACE_SECONDS = 3.0


class PiSpeaker:
    def __init__(self, name: str) -> None:
        self.process: SoundProcess | None = None
        self._name = name
        self._ready = False
        self._closed = False
        self._turn = threading.Lock()  # a cancelled sound plays on, and the next waits for it

    def __enter__(self) -> Self:
        self.process = SoundProcess("speaker", self._name)
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        if self.process:
            self.process.kill()
        with self._turn:
            self._discard()

    async def play(self, names: list[str], sound: Iterable[bytes]) -> None:
        await asyncio.to_thread(self._play, b"".join(sound))

    def _play(self, sound: bytes) -> None:
        with self._turn:
            # An older process may only have lost track of a device that has been plugged in since.
            for last_try in (self.process is None, True):
                try:
                    return self._play_once(sound)
                except (errors.BoothError, OSError) as error:
                    self._discard()
                    if last_try or self._closed:
                        raise errors.BoothError(errors.DEVICE, str(error)) from error
        return None

    def _play_once(self, sound: bytes) -> None:
        process = self.process = self.process or SoundProcess("speaker", self._name)
        if not self._ready:
            process.receive(START_SECONDS)
            self._ready = True
        limit = len(sound) / 2 / PROMPT_RATE + GRACE_SECONDS
        deadline = threading.Timer(limit, process.kill)  # sending to a stopped process would block
        deadline.start()
        process.send(sound)
        deadline.cancel()
        process.receive(limit)

    def _discard(self) -> None:
        if self.process:
            self.process.close()
        self.process, self._ready = None, False
