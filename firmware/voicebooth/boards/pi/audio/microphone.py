"""The microphone. A thread keeps a capture process running, and replaces one that fails or falls silent."""

import asyncio
import logging
import queue
import time

from voicebooth import errors
from voicebooth.boards.pi.audio.resampler import Samples
from voicebooth.boards.pi.audio.sound_process import START_SECONDS, SoundProcess
from voicebooth.boards.pi.child_process import Supervisor

FROZEN_SECONDS = 2.0
SILENT_SECONDS = 30.0  # a live microphone always hisses; a wedged USB one sends zeros until it is reopened
RETRY_SECONDS = (0.5, 1.0, 2.0, 5.0)
WAKE_SECONDS = 0.2
MAX_WAITING_BLOCKS = 400

log = logging.getLogger(__name__)


class PiMicrophone(Supervisor):
    """Captures while it is entered. Blocks that nobody is listening for are dropped as they arrive."""

    def __init__(self, name: str) -> None:
        self.rate = 16000
        self.fault = ""
        self._name = name
        self._failures = 0
        # When listening began, and the blocks since, or a sentence on why the take is spoiled.
        self._take: tuple[float, queue.SimpleQueue[Samples | str]] | None = None
        super().__init__("microphone")

    def start(self) -> None:
        self._take = (time.monotonic(), queue.SimpleQueue())

    def stop(self) -> None:
        self._take = None

    async def read(self) -> Samples:
        while self._take and not self.fault:
            try:
                block = await asyncio.to_thread(self._take[1].get, timeout=WAKE_SECONDS)
            except queue.Empty:
                continue
            if isinstance(block, str):
                raise errors.BoothError(errors.DEVICE, block)
            return block
        raise errors.BoothError(errors.DEVICE, self.fault or "the microphone is not listening")

    def _supervise(self) -> None:
        while not self._closing.is_set():
            try:
                self.process = SoundProcess("microphone", self._name)
                try:
                    self._capture(self.process)
                finally:
                    self.process.close()
            except (errors.BoothError, OSError) as error:
                if str(error) != self.fault and not self._closing.is_set():
                    log.error("%s", error)
                self.fault = str(error)
                self._deliver(time.monotonic(), self.fault)
                self._closing.wait(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
                self._failures += 1

    def _capture(self, process: SoundProcess) -> None:
        self.rate = process.receive(START_SECONDS)
        alive_at = time.monotonic()
        while not self._closing.is_set():
            began, overflowed, samples = process.receive(FROZEN_SECONDS)
            if self.fault:
                log.info('microphone "%s" is open again', self._name)
            self.fault, self._failures = "", 0
            self._deliver(began, "samples were lost" if overflowed else samples)
            if samples.min() != samples.max():
                alive_at = time.monotonic()
            elif time.monotonic() - alive_at > SILENT_SECONDS and not self._take:
                return  # to be reopened; the booth reports silence when it hears it

    def _deliver(self, began: float, block: Samples | str) -> None:
        take = self._take
        if take is None or began < take[0]:
            return
        waiting = take[1].qsize()
        if waiting <= MAX_WAITING_BLOCKS:
            take[1].put(block if waiting < MAX_WAITING_BLOCKS else "samples were lost")
