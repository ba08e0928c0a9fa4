"""The distance that DTW uses: differences count for less where one person's own takes differ most."""

import numpy as np
from scipy.fft import dct

from voicebooth.speech.dtw import STRIDE, expected_over, heard_over, noise_floor
from voicebooth.speech.filterbank import CHANNELS
from voicebooth_host.audio.files import Samples
from voicebooth_host.training.pairs import Pair


def first_guess() -> Samples:
    """Broad shapes vary more than fine ones."""
    shapes = dct(np.eye(CHANNELS), norm="ortho", axis=1) * np.minimum(1, 0.25 + np.arange(CHANNELS) / 6)
    return np.kron(np.eye(2), shapes / 4).astype(np.float32)


def fit_whitening(pairs: list[Pair]) -> Samples:
    residuals = []
    for pair in pairs:
        if pair.same_voice and not pair.wrong_words:
            floor = noise_floor(pair.take, pair.reference, pair.alignment.gain)
            heard, expected = (
                heard_over(pair.take, floor),
                expected_over(pair.reference, pair.alignment.gain, floor),
            )
            path = np.array(pair.alignment.path)
            residuals.append((heard - expected[path])[path % STRIDE > 0])
    stacked = np.concatenate(residuals).astype(np.float64)
    variances, directions = np.linalg.eigh(stacked.T @ stacked / len(stacked))
    # Halfway to full whitening: the finest detail tells voices apart, but does not help to align them.
    whitening = directions * (variances + np.median(variances)) ** -0.5
    return np.asarray(whitening / np.sqrt(np.square(stacked @ whitening).sum(1).mean()), np.float32)
