"""Finds words that sound alike, from one recording of each. Saying one for the other could pass."""

import math

from voicebooth.speech.arrays import FLOAT, column, floats, np
from voicebooth.speech.dtw import NEVER, accumulate, log_distances
from voicebooth.speech.filterbank import BANDS, CHANNELS, WIDE_RATE, filterbank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array

# Two takes of one word are mostly nearer than this share of the distance between a speaker's other words.
_SHARE_OF_USUAL = 0.51
_ALWAYS_ALIKE = 0.2  # for a list in which most words are alike
_FLOOR, _SPOKEN = 3e-5, 1e-2  # powers, against the loudest frame
# Of the cepstrum: little of the loudness, and more of the finer and so fainter ripples.
_WEIGHTS = [0.0018] + [0.0062 * order**0.5 for order in range(1, 13)]
_MARGIN = 2  # frames


def alike_pairs(slots: "list[list[str]]", recordings: "dict[str, Array]") -> "list[tuple[str, str]]":
    """The closest pair first. Only words of one slot can stand for each other. Samples are at 16 kHz."""
    pairs = []
    for slot in slots:
        shapes = [_shape(recordings[word]) for word in slot]
        for second in range(len(slot)):
            for first in range(second):
                pairs.append((_distance(shapes[first], shapes[second]), slot[first], slot[second]))
    pairs.sort()
    limit = max(_ALWAYS_ALIKE, _SHARE_OF_USUAL * pairs[len(pairs) // 2][0])
    return [(first, second) for distance, first, second in pairs if distance < limit]


def _shape(samples: "Array") -> "Array":
    """The outline of each frame's spectrum, which says little of the pitch, and how it is changing."""
    bank = filterbank(WIDE_RATE)
    silence = np.zeros((_MARGIN + 2) * bank.hop, dtype=FLOAT)
    padded = np.concatenate((silence, floats(samples), silence))
    powers = bank.powers(padded, len(padded) // bank.hop - 1) + 1e-12
    levels = np.sum(powers[:, :CHANNELS], axis=1)
    loudest = float(np.max(levels))
    spoken = [at for at, level in enumerate(levels) if level >= _SPOKEN * loudest]
    bands = powers[max(spoken[0] - _MARGIN, 0) : spoken[-1] + _MARGIN + 1, CHANNELS:BANDS]
    count = BANDS - CHANNELS
    cosines = np.cos(column(floats(range(count)) + 0.5) * floats(range(len(_WEIGHTS))) * (math.pi / count))
    outline = np.dot(np.log(bands / loudest + _FLOOR), cosines * floats(_WEIGHTS))
    return np.concatenate((outline[1:-1], outline[2:] - outline[:-2]), axis=1)


def _distance(one: "Array", other: "Array") -> float:
    """The cost a frame of the cheapest path along the longer word. It is 0 for a word and itself."""
    longer, shorter = (one, other) if len(one) >= len(other) else (other, one)
    return (_path_cost(longer, shorter) - _path_cost(longer, longer)) / len(longer)


def _path_cost(heard: "Array", expected: "Array") -> float:
    costs = np.full((len(heard) + 1, len(expected) + 2), NEVER, dtype=FLOAT)
    costs[0, 1] = 0.0
    costs[1:, 2:] = log_distances(heard, expected)
    accumulate(costs)
    return float(costs[-1, -1])
