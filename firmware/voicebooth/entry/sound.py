"""Speaking and listening. Each has a deadline, and a device that fails raises its alarm until it recovers."""

import asyncio

from voicebooth.errors import DEVICE, BoothError
from voicebooth.speech.vocabulary import prompt_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Iterator
    from typing import Any

    from voicebooth.doors.alarms import Alarms
    from voicebooth.hardware import Microphone, Sleep, Speaker
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.ticks import Uptime


DEADLINE_SECONDS = 30  # well over the longest prompt or phrase
ECHO_MS = 100  # the room rings on after the speaker has stopped
PROBE_DEADLINE_SECONDS = 3  # someone may be typing meanwhile
PROBE_BLOCKS = 4
PROBE_EVERY_MS = 60_000
PROBE_FAULTY_EVERY_MS = 5000

_WAV_HEADER_BYTES = 44
_CHUNK_BYTES = 4096


class DeviceFault(BoothError):
    def __init__(self, device: str, cause: str) -> None:
        super().__init__(DEVICE, f"The {device} failed: {cause}")
        self.device = device


class Sound:
    def __init__(
        self,
        speaker: "Speaker",
        microphone: "Microphone",
        vocabulary: "SiteVocabulary",
        alarms: "Alarms",
        uptime: "Uptime",
        sleep_ms: "Sleep",
    ) -> None:
        self._speaker = speaker
        self._microphone = microphone
        self._vocabulary = vocabulary
        self._alarms = alarms
        self._uptime = uptime
        self._sleep_ms = sleep_ms
        self.activity = ""  # "prompting" or "listening", while a phrase is asked for
        self._turn = asyncio.Lock()  # a pairing code must not be spoken into somebody's answer
        self._probed_at = -PROBE_EVERY_MS

    @property
    def rate(self) -> int:
        """Of the samples that `ask` passes on."""
        return self._microphone.rate

    def is_busy(self) -> bool:
        """Speaking or listening."""
        return self._turn.locked()

    async def say(self, *names: str) -> bool:
        """An announcement. Nothing depends on its being heard, so failure is only returned."""
        try:
            async with self._turn:
                await self._play(list(names))
        except DeviceFault:
            return False
        return True

    async def ask(self, words: "list[str]", hear: "Callable[[Any], bool]") -> None:
        """Prompt for a phrase, then pass `hear` what follows the prompt until it returns True."""
        async with self._turn:
            try:
                self.activity = "prompting"
                await self._play(words)
                await self._sleep_ms(ECHO_MS)
                self.activity = "listening"
                await self._listen(hear)
            finally:
                self.activity = ""

    async def probe_if_due(self) -> None:
        """Listen for a moment, so that a dead microphone is reported before somebody needs it."""
        now = self._uptime.ms()
        every = PROBE_FAULTY_EVERY_MS if self._alarms.present("microphone") else PROBE_EVERY_MS
        if now - self._probed_at < every:
            return
        self._probed_at = now
        blocks = iter(range(PROBE_BLOCKS - 1, -1, -1))
        try:
            async with self._turn:
                await self._listen(lambda _: next(blocks) == 0, PROBE_DEADLINE_SECONDS)
        except DeviceFault:
            pass  # the alarm is raised

    async def _play(self, names: "list[str]") -> None:
        await self._use("speaker", self._speaker.play(names, self._recordings(names)))
        self._alarms.set("speaker", False)

    async def _listen(self, hear: "Callable[[Any], bool]", seconds: int = DEADLINE_SECONDS) -> None:
        microphone = self._microphone
        live = False

        async def capture() -> None:
            nonlocal live
            microphone.start()
            while True:
                block = await microphone.read()
                live = live or (len(block) > 0 and max(block) != min(block))
                if hear(block):
                    return

        try:
            await self._use("microphone", capture(), seconds)
        finally:
            microphone.stop()
        self._alarms.set("microphone", not live, detail="It gives no signal at all.")

    async def _use(self, device: str, work: "Awaitable[None]", seconds: int = DEADLINE_SECONDS) -> None:
        try:
            await asyncio.wait_for(work, seconds)
            return
        except asyncio.TimeoutError:
            cause = "It does not respond."
        except BoothError as error:
            if error.code != DEVICE:
                raise
            cause = error.message
        self._alarms.set(device, True, detail=cause)
        raise DeviceFault(device, cause)

    def _recordings(self, names: "list[str]") -> "Iterator[bytes]":
        for name in names:
            try:
                own = self._vocabulary.recording(name)
            except BoothError:
                own = None  # the store has reported it
            if own is not None:
                for start in range(_WAV_HEADER_BYTES, len(own), _CHUNK_BYTES):
                    yield own[start : start + _CHUNK_BYTES]
                continue
            try:
                with open(prompt_path(name), "rb") as file:
                    length = int.from_bytes(file.read(_WAV_HEADER_BYTES)[-4:], "little")
                    for start in range(0, length, _CHUNK_BYTES):
                        # To save flash, a Pico's files stop where their closing silence begins.
                        size = min(_CHUNK_BYTES, length - start)
                        chunk = file.read(size)
                        yield chunk if len(chunk) == size else chunk + bytes(size - len(chunk))
            except OSError:
                raise BoothError(DEVICE, f"There is no recording of '{name}'.") from None
