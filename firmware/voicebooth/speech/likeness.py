"""Scores one voiceprint as if it had been spoken under another's ID. No recording is needed for that."""

from voicebooth.speech.arrays import FLOAT, np, rows
from voicebooth.speech.comparison import Comparison
from voicebooth.speech.dtw import align, fewest_frames
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.reference import Reference
from voicebooth.speech.take import MAX_FRAMES, Take
from voicebooth.speech.vocabulary import PHRASE_WORDS
from voicebooth.speech.voiceprint import STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.voiceprint import Voiceprint
    from voicebooth.speech.weights import Weights

_PAUSE = 2  # frames between the words
_SHORTEST, _LONGEST = fewest_frames(1), MAX_FRAMES // PHRASE_WORDS - 2 * _PAUSE
_FAINT = -6.0  # log power below which templates hold mostly noise


def likeness(weights: "Weights", speaker: "Voiceprint", claimed: "Voiceprint", width: int) -> "float | None":
    """None if the two were enrolled with different words."""
    words, width = _shared_words(speaker, claimed), min(width, speaker.width, claimed.width)
    if not words:
        return None
    scores = []
    for phrase in (words[:PHRASE_WORDS], words[-PHRASE_WORDS:]):
        take, reference = (
            _as_spoken(Reference.of(speaker, phrase, width)),
            Reference.of(claimed, phrase, width),
        )
        alignment = align(take, reference, weights.whitening)
        comparison = Comparison(alignment.warp(take.frames), take, reference, alignment)
        scores.append(weights.network(width).judge(comparison.inputs())[0])
    return sum(scores) / len(scores)


def rough_distance(one: "Voiceprint", other: "Voiceprint") -> "float | None":
    """Many times cheaper than `likeness`, and good enough to pick whom to look at."""
    words = _shared_words(one, other)[:PHRASE_WORDS]
    if not words:
        return None
    apart = np.maximum(Reference.of(one, words, CHANNELS).states, _FAINT)
    apart -= np.maximum(Reference.of(other, words, CHANNELS).states, _FAINT)
    apart -= np.mean(apart, axis=0)
    return float(np.sum(apart * apart))


def _shared_words(one: "Voiceprint", other: "Voiceprint") -> "list[str]":
    words = sorted(word for word in one.templates if word in other.templates)
    return words if len(words) >= PHRASE_WORDS else []


def _as_spoken(phrase: Reference) -> Take:
    pause = np.zeros((1, phrase.states.shape[1]), dtype=FLOAT)
    pause[0, : len(phrase.noise)] = phrase.noise
    states = [0] * _PAUSE
    for word, length in enumerate(phrase.lengths):
        length = min(max(length, _SHORTEST), _LONGEST)
        states += [1 + word * STATES + frame * STATES // length for frame in range(length)] + [0] * _PAUSE
    frames = rows(np.concatenate((pause, phrase.states)), states)
    return Take(frames, phrase.noise, bytes([min(state, 1) for state in states]), 0.0, 0.0, "")
