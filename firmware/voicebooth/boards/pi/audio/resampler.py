"""Changes the rate of a stream of samples. ALSA's own converter would fold 8-24 kHz into the speech band.

This is on numpy alone: scipy would add seconds to each restart of a sound process, and treble its memory.
"""

from math import ceil, gcd

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

CUTOFF = 0.47  # of the lower rate; the stop band begins at about a half
HALF_WIDTH = 40  # samples at the lower rate
KAISER_BETA = 7.0  # about 70 dB


class Resampler:
    def __init__(self, source_rate: int, target_rate: int) -> None:
        common = gcd(source_rate, target_rate)
        self._up, self._down = target_rate // common, source_rate // common
        stretch = max(1.0, source_rate / target_rate)
        self._taps = 2 * ceil(HALF_WIDTH * stretch)
        # A windowed sinc for each position that an output sample can take between two input samples.
        offsets = np.arange(self._taps) - (self._taps // 2 - 1) - np.arange(self._up)[:, None] / self._up
        window = np.i0(KAISER_BETA * np.sqrt(1 - (2 * offsets / self._taps) ** 2))
        filters = np.sinc(2 * CUTOFF / stretch * offsets) * window
        self._filters = (filters / filters.sum(axis=1, keepdims=True)).astype(np.float32)
        self._kept = np.zeros(self._taps - 1, np.float32)
        self._next = 0  # where the next output sample falls in `_kept`, in units of 1 / up

    def feed(self, samples: Samples) -> Samples:
        if self._up == self._down or not len(samples):
            return samples
        signal = np.concatenate([self._kept, samples])
        end = len(samples) * self._up
        positions = np.arange(self._next, end, self._down)
        windows = np.lib.stride_tricks.sliding_window_view(signal, self._taps)[positions // self._up]
        self._next += len(positions) * self._down - end
        self._kept = signal[len(samples) :]
        result: Samples = np.einsum("ij,ij->i", windows, self._filters[positions % self._up])
        return result
