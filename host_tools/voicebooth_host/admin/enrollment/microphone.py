"""Takes from the laptop's microphone. Nothing else on the laptop needs PortAudio."""

import queue
from collections.abc import Callable
from typing import Any

import numpy as np

from voicebooth.errors import DEVICE, BoothError
from voicebooth.speech import hints
from voicebooth.speech.listener import Listener
from voicebooth_host.admin.enrollment.ears import Ears
from voicebooth_host.audio.files import RATE, Samples, resample
from voicebooth_host.client.operations.enrollment import Progress

_BLOCK_SECONDS = 0.05
_FROZEN_SECONDS = 3
_MOST_FAILURES = 3


class MicrophoneSource:
    def __init__(self, device: str | None, ears: Ears, show: Callable[[Progress], None]) -> None:
        """`device` is part of a microphone's name. `show` is given the level while it listens."""
        try:
            import sounddevice
        except OSError:
            raise BoothError(
                DEVICE,
                "The laptop's microphone needs PortAudio (on Debian: sudo apt install libportaudio2). "
                "The booth's microphone and --folder work without it.",
            ) from None
        self._audio = sounddevice
        self._device = device
        self._ears = ears
        self._show = show
        try:
            self._rate = round(sounddevice.query_devices(device, "input")["default_samplerate"])
        except (ValueError, sounddevice.PortAudioError):
            names = [found["name"] for found in sounddevice.query_devices() if found["max_input_channels"]]
            problem = (
                f"{device!r} does not name one microphone" if device else "There is no default microphone"
            )
            raise BoothError(DEVICE, f"{problem}. This laptop has: {', '.join(names) or 'none'}.") from None
        resample(
            np.zeros(self._rate // 10, np.float32), self._rate, RATE
        )  # its slow import, before anyone speaks

    def __call__(self, progress: Progress) -> tuple[list[str], bytes]:
        if [take["hint"] for take in progress["takes"][-_MOST_FAILURES:]] == [hints.SILENCE] * _MOST_FAILURES:
            raise BoothError(
                DEVICE, "The microphone hears nothing. Is it muted, or not allowed for this terminal?"
            )
        for _ in range(_MOST_FAILURES):
            try:
                samples = self._record(progress)
            except (queue.Empty, self._audio.PortAudioError):
                raise BoothError(DEVICE, "The laptop's microphone does not answer.") from None
            if samples is not None:
                return progress["words"] or [], self._ears.features(samples, self._rate)
        raise BoothError(DEVICE, "The microphone keeps dropping sound. Close other programs and try again.")

    def _record(self, progress: Progress) -> Samples | None:
        """One phrase at the device's own rate, or None if some of it was lost."""
        arriving: queue.SimpleQueue[tuple[Samples, bool]] = queue.SimpleQueue()

        def collect(block: Samples, frames: int, time: object, status: Any) -> None:
            arriving.put((block[:, 0].copy(), status.input_overflow))

        # This listener only finds the end: blocks resampled one by one are too rough for features.
        listener, blocks, whole = Listener(RATE), [], True
        size = round(self._rate * _BLOCK_SECONDS)
        with self._audio.InputStream(self._rate, size, self._device, 1, "float32", callback=collect):
            while not listener.finished:
                block, overflowed = arriving.get(timeout=_FROZEN_SECONDS)
                blocks.append(block)
                whole = whole and not overflowed
                listener.feed(resample(block, self._rate, RATE))
                self._show({**progress, "state": "listening", "level_db": listener.level_db})
        return np.concatenate(blocks) if whole else None
