"""Finds out whether two people shared an enrollment. Each take may fit the mean of both, and admit both.

The spoken words are split into the two groups that differ most, and each group is made a voiceprint.
"""

from voicebooth.speech.arrays import column, floats, np
from voicebooth.speech.filterbank import bands_in
from voicebooth.speech.likeness import likeness
from voicebooth.speech.model import unit
from voicebooth.speech.templates import Templates
from voicebooth.speech.voiceprint import STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.templates import Example
    from voicebooth.speech.weights import Weights

_FAINT, _FAINTEST = 0.01, 5e-6
_PITCH_WEIGHT = 3.0
_SMALLEST_GROUP, _EVEN_GROUP = 0.2, 0.35
# The least likeness between two groups of one person's takes. A smaller group makes worse templates.
_EVEN_LIKENESS, _UNEVEN_LIKENESS, _SINGLE_TAKES_LIKENESS = 1.5, -0.5, -1.5
_LEAST_EXPLAINED = 0.3  # of all that differs between takes, where one group is small
_LEAST_SHARED = 0.6  # of the words, which both groups must have


def are_two_voices(
    weights: "Weights", examples: "list[Example]", templates: Templates, spread: float
) -> bool:
    """There must be two real groups: a few stray takes are not a second person."""
    offsets = np.concatenate(tuple(_offsets(example, templates) for example in examples))
    along = np.dot(offsets, column(_main_direction(offsets)))[:, 0].tolist()
    cut = _widest_cut(along)
    above = sum(value > cut for value in along) / len(along)
    explained = sum(value * value for value in along) / (float(np.sum(offsets * offsets)) + 1e-9)
    even = min(above, 1 - above) >= _EVEN_GROUP
    if not even and (min(above, 1 - above) < _SMALLEST_GROUP or explained < _LEAST_EXPLAINED):
        return False
    groups: tuple[list[list[int]], list[list[int]]] = [], []
    for example in examples:
        sides = [along.pop(0) > cut for _ in example.words]
        for side, group in enumerate(groups):
            group.append([place for place in range(len(sides)) if sides[place] == side])
    one, other = (Templates(examples, templates.width, group).voiceprint(spread) for group in groups)
    if sum(word in other.templates for word in one.templates) < _LEAST_SHARED * len(templates.counts):
        return False
    there, back = (likeness(weights, a, b, templates.width) for a, b in ((one, other), (other, one)))
    least = _EVEN_LIKENESS if even else _UNEVEN_LIKENESS
    if min(templates.counts.values()) < 3:
        least = _SINGLE_TAKES_LIKENESS
    return there is not None and back is not None and (there + back) / 2 < least


def _offsets(example: "Example", templates: Templates) -> "Array":
    """For each word, how it differs from its template on the whole, loudness apart."""
    bands, reference = bands_in(templates.width), templates.reference(example.words)
    mean, floor = reference.states, np.maximum(reference.floor(bands, _FAINT), _FAINTEST)
    apart = example.warped(templates.width) - mean
    expected = np.exp(mean[:, :bands]) + floor
    apart[:, :bands] = np.log((np.exp(apart[:, :bands] + mean[:, :bands]) + floor) / expected)
    audible = np.clip(np.log(expected / floor) * 0.5 - 0.35, 0.0, 1.0)
    rows = []
    for start in range(0, len(apart), STATES):
        word, weight = apart[start : start + STATES], audible[start : start + STATES]
        loudness = float(np.sum(word[:, :bands] * weight) / (np.sum(weight) + 1e-6))
        row = np.mean(word, axis=0) * _PITCH_WEIGHT
        row[:bands] = np.sum((word[:, :bands] - loudness) * weight, axis=0) / (np.sum(weight, axis=0) + 3.0)
        rows.append(row.tolist())
    return floats(rows)


def _main_direction(offsets: "Array") -> "Array":
    direction = np.sum(offsets * offsets, axis=0) + offsets[0]
    for _ in range(12):
        along = np.dot(offsets, column(unit(direction)))
        direction = np.sum(offsets * along, axis=0)
    return unit(direction)


def _widest_cut(values: "list[float]") -> float:
    """Where they fall into two groups with the most spread between them."""
    ordered, total = sorted(values), sum(values)
    below, best = 0.0, (0.0, 0.0)
    for count, value in enumerate(ordered[:-1], 1):
        below, rest = below + value, len(ordered) - count
        best = max(best, (count * rest * (below / count - (total - below) / rest) ** 2, value))
    return best[1]
