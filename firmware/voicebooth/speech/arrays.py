"""Picks numpy or ulab, and holds the few primitives in which they differ."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]

__all__ = ["BATCH", "FLOAT", "ROOMY", "column", "flat_view", "floats", "np", "power_spectra", "rows"]

if TYPE_CHECKING or sys.implementation.name != "micropython":
    import numpy as np
    from scipy.fft import rfft

    FLOAT = np.float32
    ROOMY = True
    BATCH = 512  # rows worked on at once: calls are dear here, and memory on a board

    def power_spectra(samples: "Array", window: "Array", count: int) -> "Array":
        """One row for each of `count` half-overlapping frames."""
        hop = len(window) // 2
        frames = np.ndarray((count, 2 * hop), FLOAT, samples, strides=(4 * hop, 4))
        parts = rfft(frames * window, overwrite_x=True).view(FLOAT)
        parts *= parts
        powers: Array = parts[:, 0::2] + parts[:, 1::2]
        return powers

    def rows(matrix: "Array", indices: "list[int]") -> "Array":
        return matrix.take(indices, 0)

    def flat_view(matrix: "Array") -> "Any":
        """For reading single values quickly, without a copy."""
        return matrix.reshape(-1).data

else:
    from ulab import numpy as np
    from ulab import utils

    FLOAT = np.float
    ROOMY = False
    BATCH = 16

    def power_spectra(samples: "Array", window: "Array", count: int) -> "Array":
        hop = len(window) // 2
        magnitudes = np.zeros((count, hop + 1))
        for frame in range(count):
            magnitudes[frame] = utils.spectrogram(samples[frame * hop : (frame + 2) * hop] * window)[
                : hop + 1
            ]
        magnitudes *= magnitudes
        return magnitudes

    def rows(matrix: "Array", indices: "list[int]") -> "Array":
        return np.take(matrix, indices, axis=0)

    def flat_view(matrix: "Array") -> "Any":
        return matrix.reshape((matrix.size,))


def floats(values: "Any") -> "Array":
    return np.array(values, dtype=FLOAT)


def column(vector: "Array") -> "Array":
    return vector.reshape((len(vector), 1))
