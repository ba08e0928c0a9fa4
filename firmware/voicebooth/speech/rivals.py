"""Checks the words: each slot of the phrase is matched against all of the person's own templates."""

from voicebooth.speech import dtw
from voicebooth.speech.arrays import BATCH, FLOAT, np, rows
from voicebooth.speech.dtw import NEVER, STRIDE
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.reference import Reference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.take import Take
    from voicebooth.speech.voiceprint import Voiceprint

_FRAMES = 24  # every slot is resampled to this many, so that all are warped at once
_EDGE = 6  # frames kept around a word, for faint consonants
_REACH = 8  # loud frames this close to a word belong to it
_CHAIN = STRIDE + 3  # columns for a word: two that bar the way from its neighbour, silence, states, silence
_AT_ONCE = BATCH // 16


def margins(
    take: "Take",
    alignment: "dtw.Alignment",
    voiceprint: "Voiceprint",
    words: "list[str]",
    reference: Reference,
    whitening: "Array",
) -> "list[float]":
    """For each word, how much better it fits its slot than the best other word does."""
    known = list(voiceprint.templates)
    costs: list[list[float]] = [[] for _ in words]
    floor = dtw.noise_floor(take, reference, alignment.gain)
    heard = np.dot(dtw.heard_at(take, floor, _resampled(take.loud, alignment)), whitening)
    for start in range(0, len(known), _AT_ONCE):
        some = Reference.of(voiceprint, known[start : start + _AT_ONCE], CHANNELS)
        expected = np.dot(dtw.expected_over(some, alignment.gain, floor), whitening)
        for slot, found in zip(costs, _slot_costs(heard, expected, len(words))):
            slot += found
    own = [slot.pop(known.index(word)) for slot, word in zip(costs, words)]
    return [(min(slot or [cost]) - cost) / _FRAMES for slot, cost in zip(costs, own)]


def _resampled(loud: bytes, alignment: "dtw.Alignment") -> "list[int]":
    """The first frame of every slot, then the second of every slot, and so on."""
    spans = []
    for edges, (low, high) in zip(alignment.edges, alignment.slots()):
        # A wrong word may have been aligned with only a part of itself, so loud neighbours are taken in.
        first, end = edges[0], edges[-1]
        while (more := loud.rfind(b"\1", max(low, first - _REACH), first)) >= 0:
            first = more
        while (more := loud.find(b"\1", end, min(high, end + _REACH))) >= 0:
            end = more + 1
        first = max(first - _EDGE, low)
        spans.append((first, min(end + _EDGE, high) - first))
    return [first + (2 * i + 1) * size // (2 * _FRAMES) for i in range(_FRAMES) for first, size in spans]


def _slot_costs(heard: "Array", expected: "Array", slots: int) -> "list[list[float]]":
    words = len(expected) // STRIDE
    chains: list[int] = []
    for first in range(0, words * STRIDE, STRIDE):
        chains += [0, 0] + list(range(first, first + STRIDE + 1))
    costs = np.full((_FRAMES + 1, slots * len(chains)), NEVER, dtype=FLOAT)
    costs[1:] = dtw.log_distances(heard, rows(expected, chains)).reshape((_FRAMES, slots * len(chains)))
    silence = dtw.as_silence(costs[1:, 2::_CHAIN], dtw.STRAY_COST)
    costs[1:, 2::_CHAIN] = silence
    costs[1:, _CHAIN - 1 :: _CHAIN] = silence
    costs[:, 0::_CHAIN] = NEVER
    costs[:, 1::_CHAIN] = NEVER
    costs[0, 2::_CHAIN] = 0.0
    dtw.accumulate(costs)
    ends = np.minimum(costs[-1, _CHAIN - 2 :: _CHAIN], costs[-1, _CHAIN - 1 :: _CHAIN]).tolist()
    return [ends[slot * words : (slot + 1) * words] for slot in range(slots)]
