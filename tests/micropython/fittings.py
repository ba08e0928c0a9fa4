"""The files that the scripts in board/ need, made on CPython."""

from pathlib import Path

import numpy as np

from voicebooth.speech import vocabulary
from voicebooth_host.admin.pico import provision
from voicebooth_host.audio.files import read_audio
from voicebooth_host.simulator.voices import VOICES

BOARD = Path(__file__).parent / "board"
EXAMPLE_WIRING = Path(__file__).parents[2] / "hw/pico/wiring.toml"
RATE = 8000
LOG_BYTES = 192 * 1024  # as on the Pico board
GAIN = 10 ** (24 / 20)


def provisioned(folder):
    text = EXAMPLE_WIRING.read_text()
    for line in ('way_out = "handle"', "exit_button", "fire"):
        text = text.replace("#" + line, line)
    (folder / "wiring.toml").write_text(text)
    provision(folder / "flash", folder / "wiring.toml")
    return folder / "flash"


def bus_recordings(folder):
    """Each word after a short pause, over a faint hiss, as 32-bit samples from an I2S microphone."""
    random = np.random.default_rng(0)

    def write(path, samples):
        path.parent.mkdir(exist_ok=True)
        samples = samples + random.normal(0, 5e-4, len(samples))
        (samples / GAIN * 2**31).astype("<i4").tofile(path)

    write(folder / "hiss.raw", np.zeros(RATE))
    write(folder / "longest.raw", np.pad(_hoots(6, 0.66, 1), (RATE, 0)))
    write(folder / "densest.raw", _hoots(8, 0.5, 0.24))
    for speaker in ("tenor", "alto", "soprano"):
        for word in vocabulary.load().words:
            for take, path in enumerate(sorted((VOICES / speaker).glob(f"{word}_*"))):
                write(folder / speaker / f"{word}_{take}.raw", np.pad(read_audio(path, RATE), (RATE // 6, 0)))
    return folder


def _hoots(count, seconds, pause):
    """They nearly fill a take: spread over all the time that the booth listens, or close together."""
    hoot = 0.1 * np.sin(np.arange(round(seconds * RATE)) * (2 * np.pi * 500 / RATE))
    return np.tile(np.pad(hoot, (round(pause * RATE), 0)), count)


class Phrases:
    """Joins a corpus's words into phrases, in noise, and writes them as trials.py reads them."""

    def __init__(self, folder, corpus, rate):
        self.folder, self._corpus, self._rate = folder, corpus, rate
        self.random = np.random.default_rng(1)
        self._written = 0

    def write(self, speaker, words, takes, noise=1e-3):
        parts = []
        for word in words:
            path = sorted((self._corpus / speaker).glob(f"{word}_*"))[self.random.choice(takes)]
            parts.append(np.pad(read_audio(path, self._rate), (self._rate // 5, 0)))
        samples = np.pad(np.concatenate(parts), (0, 2 * self._rate))
        samples += self.random.normal(0, noise, len(samples))
        self._written += 1
        (np.clip(samples, -1, 1) * 32767).astype("<i2").tofile(self.folder / f"{self._written}.raw")
        return f"{self._written}.raw"

    def enrollment(self, speaker):
        script = vocabulary.load().enrollment_script()
        return [(words, self.write(speaker, words, range(4))) for words in script]
