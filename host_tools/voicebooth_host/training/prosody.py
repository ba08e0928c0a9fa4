"""Says a recorded word again at another pitch, pace and effort, with the same throat (PSOLA)."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicebooth_host.audio.files import RATE, Samples

_LOWEST_HZ, _HIGHEST_HZ = 65, 450
_UNVOICED_STEP = 110  # samples between marks where there is no pitch
_KNOTS = np.linspace(0, 1, 4)  # of a word's melody and rhythm


@dataclass(frozen=True)
class Manner:
    semitones: float = 0.0
    stretch: float = 1.0
    effort: float = 0.0  # above 0 the vowels are brighter, as in a raised voice
    melody: float = 0.0  # the spread of the pitch within a word, in semitones
    rhythm: float = 0.0  # and of the log of the pace


@dataclass
class Word:
    """`marks` are the pulses of the voice, and evenly spaced points between its voiced stretches."""

    samples: Samples
    marks: NDArray[np.int64]
    voiced: NDArray[np.bool_]

    @staticmethod
    def of(samples: Samples) -> "Word":
        from parselmouth import Sound
        from parselmouth.praat import call

        found = call(Sound(samples, RATE), "To PointProcess (periodic, cc)", _LOWEST_HZ, _HIGHEST_HZ)
        seconds = call(found, "To Matrix").values[0] if call(found, "Get number of points") else []
        pulses = np.unique(np.clip(np.rint(np.multiply(seconds, RATE)), 1, len(samples) - 2)).astype(int)
        marks, voiced = [0], []
        for end in [*pulses, len(samples) - 1]:
            gap = end - marks[-1]
            steps = 1 if gap <= RATE / _LOWEST_HZ else round(gap / _UNVOICED_STEP)
            voiced += [steps == 1] * steps
            marks += [end - gap * left // steps for left in reversed(range(steps))]
        return Word(samples, np.array(marks), np.array(voiced))

    def octaves(self) -> NDArray[np.float64]:
        """The pitch of each voiced period, above 1 Hz."""
        return np.asarray(np.log2(RATE / np.diff(self.marks)[self.voiced]))

    def said(self, manner: Manner, rng: np.random.Generator) -> Samples:
        periods, place = np.diff(self.marks), self.marks[:-1] / len(self.samples)
        semitones = manner.semitones + np.interp(place, _KNOTS, rng.normal(0, manner.melody, len(_KNOTS)))
        stretch = manner.stretch * np.exp(np.interp(place, _KNOTS, rng.normal(0, manner.rhythm, len(_KNOTS))))
        # Each old period lasts `stretch` times as long, and holds this many new ones.
        cycles = np.r_[0, np.cumsum(stretch * np.where(self.voiced, 2 ** (semitones / 12), 1))]
        times, new = np.r_[0, np.cumsum(periods * stretch)], np.arange(cycles[-1])
        nearest = (
            np.rint(np.interp(new, cycles, np.arange(len(cycles)))).astype(int).clip(1, len(periods) - 1)
        )
        halves = np.minimum(periods[nearest - 1], periods[nearest])
        margin = int(periods.max())
        said = np.zeros(round(times[-1]) + 2 * margin + 1, np.float32)
        source = self._with_effort(manner.effort)
        for at, mark, half in zip(
            (np.interp(new, cycles, times).astype(int) + margin).tolist(),
            self.marks[nearest].tolist(),
            halves.tolist(),
        ):
            said[at - half : at + half] += source[mark - half : mark + half] * _hann(half)
        return said[margin:-margin]

    def _with_effort(self, effort: float) -> Samples:
        voiced = np.repeat(self.voiced.astype(np.float32), np.diff(self.marks))
        changed = self.samples.copy()
        changed[1:] += np.diff(self.samples) * voiced * max(effort, -0.45)
        return changed


@cache
def _hann(half: int) -> Samples:
    return np.asarray(np.sin(np.arange(2 * half) * np.pi / 2 / half) ** 2, np.float32)
