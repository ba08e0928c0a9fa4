"""Recordings as the booth would hear them."""

from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from voicebooth.errors import INVALID, BoothError

Samples = NDArray[np.float32]

RATE = 16000
LONGEST_S = 120


def read_audio(path: Path | str, rate: int = RATE) -> Samples:
    """Mono samples at `rate`, from WAV, FLAC or Ogg."""
    try:
        with open(path, "rb") as raw, soundfile.SoundFile(raw) as file:
            if file.frames > LONGEST_S * file.samplerate:
                raise BoothError(
                    INVALID, f"{path} is longer than {LONGEST_S} s: a recording holds one phrase."
                )
            channels, found = file.read(dtype="float32", always_2d=True), file.samplerate
    except OSError as error:
        raise BoothError(INVALID, f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise BoothError(INVALID, f"{path} is not WAV, FLAC or Ogg audio: {error.error_string}") from error
    # The strongest channel, since a mean would halve a one-sided recording and cancel an inverted one.
    samples = np.ascontiguousarray(channels[:, np.square(channels).sum(0).argmax()])
    return resample(samples, found, rate)


def resample(samples: Samples, rate: int, to: int) -> Samples:
    if rate == to:
        return samples
    from scipy.signal import resample_poly  # slow to import, and seldom needed

    return np.asarray(resample_poly(samples, to, rate), np.float32)
