"""Makes new voices, microphones, rooms and noises out of the few that were recorded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.fft import irfft, next_fast_len, rfft
from scipy.ndimage import uniform_filter1d

from voicebooth_host.audio.files import RATE, Samples, read_audio

# Never trained on, so that tests meet some that are new.
HELD_OUT = ("dishes", "wind", "booth4", "booth5")

GRID = np.linspace(0, RATE / 2, 257)  # a colour is a gain in dB at each of these frequencies
_KNOTS = [0, 200, 500, 1000, 2000, 4000, 8000]


def random_colour(rng: np.random.Generator, most_db: float) -> Samples:
    knots = np.array(_KNOTS) * np.r_[1, rng.uniform(0.75, 1.3, len(_KNOTS) - 2), 1]
    return np.interp(GRID, knots, rng.uniform(-most_db, most_db, len(knots))).astype(np.float32)


def random_band(rng: np.random.Generator) -> Samples:
    """The colour of an intercom, a telephone or a cheap microphone."""
    low, high = rng.choice([30, rng.uniform(150, 400)], p=[0.25, 0.75]), rng.uniform(3100, 4200)
    outside = (low / np.maximum(GRID, 1)) ** rng.uniform(4, 16) + (GRID / high) ** rng.uniform(16, 40)
    return np.asarray(-10 * np.log10(1 + np.minimum(outside, 1e8)), np.float32)


def filtered(samples: Samples, speed: float, colour: NDArray[Any], echo: Samples | None = None) -> Samples:
    """Played `speed` times as fast, which moves pitch and formants as another throat would."""
    size = next_fast_len(round((len(samples) + 2400) / speed), real=True)
    spectrum = np.zeros(size // 2 + 1, np.complex64)
    source = rfft(samples, next_fast_len(round(size * speed)))[: len(spectrum)]
    spectrum[: len(source)] = source
    spectrum *= np.interp(np.linspace(0, RATE / 2, len(spectrum)), GRID, 10 ** (colour / 20)).astype(
        np.float32
    )
    if echo is not None:
        spectrum *= rfft(echo, size)
    return np.asarray(irfft(spectrum, size)[: round(len(samples) / speed)], np.float32)


class Surroundings:
    def __init__(self, speech: Path, talk: list[Samples], rng: np.random.Generator) -> None:
        """`talk` is words to make background chatter of."""
        self.booths = [
            [read_audio(position) for position in sorted(booth.glob("*.flac"))]
            for booth in sorted((speech / "rooms").iterdir())
            if booth.name not in HELD_OUT
        ]
        recorded = [
            read_audio(path) for path in sorted(speech.glob("noise/*.flac")) if path.stem not in HELD_OUT
        ]
        length = 14 * RATE
        sources = [noise[:length] for noise in recorded * 3] + [noise[-length:] for noise in recorded * 3]
        for _ in range(6):
            sources.append(filtered(_white(rng, length), 1, -rng.uniform(0, 8) * np.log2(1 + GRID / 150)))
            sources.append(_white(rng, length) * _swells(rng, length))
            voices = [np.concatenate([talk[i] for i in rng.integers(len(talk), size=90)]) for _ in range(4)]
            sources.append(np.sum([voice[:length] for voice in voices[: rng.integers(1, 5)]], axis=0))
        self.noises = recorded * 2 + [
            filtered(source, rng.uniform(0.7, 1.4), random_colour(rng, 10)) for source in sources
        ]


def _white(rng: np.random.Generator, length: int) -> Samples:
    return rng.standard_normal(length, np.float32)


def _swells(rng: np.random.Generator, length: int) -> Samples:
    """Gusts and clatter."""
    count = rng.integers(20, 400)
    swells = np.interp(np.arange(length), np.linspace(0, length, count), np.exp(rng.normal(0, 0.8, count)))
    return swells.astype(np.float32)


@dataclass
class Visit:
    speed: float
    colour: Samples
    echo: Samples | None
    noise: Samples
    snr_db: float
    longest_gap_s: float
    band: Samples | None = None  # what the microphone passes, of the noise too
    squeeze: float = 0.0  # how far its automatic gain evens out the syllables, from 0 to 1

    def say(self, clips: list[Samples], rng: np.random.Generator) -> Samples:
        parts = [np.zeros(round(RATE * rng.uniform(0.2, 0.6)), np.float32)]
        for clip in clips:
            faded = clip * np.float32(10 ** (rng.uniform(-2.5, 2.5) / 20))
            fade = np.linspace(0, 1, 160, dtype=np.float32)
            faded[:160] *= fade
            faded[-160:] *= fade[::-1]
            parts += [faded, np.zeros(round(RATE * rng.uniform(0, self.longest_gap_s)), np.float32)]
        parts.append(np.zeros(round(RATE * rng.uniform(0.15, 0.5)), np.float32))
        voice = filtered(np.concatenate(parts), self.speed, self.colour, self.echo)
        if self.squeeze:
            swell = uniform_filter1d(np.square(voice), RATE // 12) + np.square(voice).mean() / 30
            voice *= swell ** (-self.squeeze / 2)
        power = np.square(voice).sum() * self.speed / sum(map(len, clips))
        start = rng.integers(max(len(self.noise) - len(voice), 1))
        noise = np.resize(self.noise[start : start + len(voice)], len(voice))
        mixed = voice + noise * np.sqrt(power / np.square(noise).mean() / 10 ** (self.snr_db / 10))
        if self.band is not None:
            mixed = filtered(mixed, 1, self.band)
        return np.asarray(mixed * 0.3 / np.abs(mixed).max(), np.float32)
