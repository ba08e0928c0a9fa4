"""From samples to frames.

A frame holds the log power of 14 channels. At 16 kHz it goes on with 64 mel bands and the pitch.
"""

import math

from voicebooth.speech.arrays import FLOAT, column, floats, np, power_spectra, rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array

NARROW_RATE = 8000
WIDE_RATE = 16000
FRAME_S = 0.016  # the step; a window is twice as long
BIN_HZ = 0.5 / FRAME_S

CHANNELS = 14
CHANNEL_HZ = [300 + 2700 * channel / (CHANNELS - 1) for channel in range(-1, CHANNELS + 1)]
BANDS = CHANNELS + 64
DB = 10 / math.log(10)  # decibels in one unit of natural-log power

# Pitch is a point on circles that turn this often in an octave. Such points can be averaged, and
# all but the first ignore octave errors. A last column holds their radius: how clear the pitch is.
PITCH_TURNS = (1 / 3, 1, 2, 4)
WIDE = BANDS + 2 * len(PITCH_TURNS) + 1  # columns in a 16 kHz frame

_PITCH_BINS = 56
_PITCH_OCTAVES = [step / 36 for step in range(96)]  # above _LOWEST_PITCH_HZ
_LOWEST_PITCH_HZ = 68
_QUIETEST = 1e-11


def bands_in(width: int) -> int:
    """How many of a frame's columns are log powers."""
    return min(width, BANDS)


def _mel_edges() -> "list[float]":
    low, high = math.log(1 + 50 / 700), math.log(1 + 7700 / 700)
    steps = BANDS - CHANNELS + 1
    return [700 * (math.exp(low + (high - low) * step / steps) - 1) for step in range(steps + 1)]


def _triangles(edges: "list[float]", hertz: "Array") -> "Array":
    low, centre, high = floats(edges[:-2]), floats(edges[1:-1]), floats(edges[2:])
    triangles: Array = np.maximum(
        np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)), 0.0
    )
    return triangles


class Filterbank:
    def __init__(self, rate: int) -> None:
        if rate not in (NARROW_RATE, WIDE_RATE):
            raise ValueError(f"Audio must be at {NARROW_RATE} or {WIDE_RATE} Hz, not {rate}.")
        self.hop = round(rate * FRAME_S)
        self._wide = rate == WIDE_RATE
        hann = np.sin(floats(range(2 * self.hop)) * (math.pi / 2 / self.hop)) ** 2
        # Scaled so that a spectrum sums to the mean square of its samples, at either rate.
        self._window = hann * (1 / (self.hop * math.sqrt(0.75)))
        hertz = column(floats(range(self.hop + 1)) * BIN_HZ)
        self._filters = _triangles(CHANNEL_HZ, hertz)
        if self._wide:
            self._filters = np.concatenate((self._filters, _triangles(_mel_edges(), hertz)), axis=1)
            self._prepare_pitch(hertz[:_PITCH_BINS])

    def powers(self, samples: "Array", count: int) -> "Array":
        """The part of the work that is done as the samples arrive, so that none need be kept."""
        spectra = power_spectra(samples, self._window, count)
        powers: Array = np.dot(spectra, self._filters)
        # The lowest bins go along as they are, for the pitch.
        return np.concatenate((powers, spectra[:, :_PITCH_BINS]), axis=1) if self._wide else powers

    def frames(self, powers: "Array", noise: "Array") -> "Array":
        """`noise` is a row of `powers` for the background."""
        logs: Array = np.log(powers[:, :BANDS] + _QUIETEST)
        if not self._wide:
            return logs
        voice = np.sqrt(np.maximum(powers[:, BANDS:] - noise[BANDS:] * 2.0, 0.0))
        voice /= column(np.sum(np.sqrt(powers[:, BANDS:]), axis=1) + _QUIETEST)
        salience = np.dot(voice, self._combs)
        clarity = column(np.maximum(np.max(salience, axis=1), 0.0))
        pitch = rows(self._circles, np.argmax(salience, axis=1).tolist()) * clarity
        return np.concatenate((logs, pitch), axis=1)

    def _prepare_pitch(self, hertz: "Array") -> None:
        harmonic = hertz / floats([_LOWEST_PITCH_HZ * 2**octave for octave in _PITCH_OCTAVES])
        # No tooth at 0 Hz, and weaker ones higher up, or half the true pitch would fit as well.
        teeth = np.clip(harmonic * 4.0 - 1.0, 0.0, 1.0) / np.maximum(harmonic, 1.0) ** 0.3
        self._combs = np.cos(harmonic * (2 * math.pi)) * teeth
        angles = column(floats(_PITCH_OCTAVES)) * floats(PITCH_TURNS) * (2 * math.pi)
        radius = np.ones((len(_PITCH_OCTAVES), 1), dtype=FLOAT)
        self._circles = np.concatenate((np.cos(angles), np.sin(angles), radius), axis=1)


_built: "dict[int, Filterbank]" = {}


def filterbank(rate: int) -> Filterbank:
    if rate not in _built:
        _built[rate] = Filterbank(rate)
    return _built[rate]
