"""One take against one voiceprint: is it the voice, and are these the words?"""

from voicebooth.speech.comparison import Comparison
from voicebooth.speech.dtw import STRIDE, Alignment, align
from voicebooth.speech.filterbank import CHANNEL_HZ, CHANNELS, DB, FRAME_S
from voicebooth.speech.reference import Reference
from voicebooth.speech.rivals import margins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.speech.take import Take
    from voicebooth.speech.voiceprint import Voiceprint
    from voicebooth.speech.weights import Weights

# A word's score joins the network's opinion, which hears consonants above 3 kHz, with its margin over the
# person's other words. A large margin is capped: it says only that no other word is like it.
_NETWORK_WEIGHT, _MARGIN_WEIGHT, _LARGEST_MARGIN, _WORD_BAR = 0.35, 20.0, 0.15, 0.75
# Where two words sound alike the network likes both, and only the margin can tell. Losing counts double.
_LOSING_WEIGHT = 25.0
# A word that was not said is squeezed into the edge of another.
_SQUEEZED, _SQUEEZE_COST = 0.72, 12.0
# Or it is laid over a pause, where a faint template fits.
_FEWEST_LOUD, _SILENCE_COST = 2, 6.0
# A cough may be left over, but not whole words: reciting the vocabulary would answer many prompts.
_EXPLAINED, _LEFTOVER_COST = 0.8, 20.0
_MOST_STRETCH = 1.4  # of one word against the others, beyond which it has swallowed something else


class Scoring:
    """`voice` is a log-likelihood ratio. Each of `word_scores` is above 0 for a word that is right."""

    def __init__(
        self, weights: "Weights", take: "Take", voiceprint: "Voiceprint", words: "list[str]"
    ) -> None:
        self.width = min(take.width, voiceprint.width)
        self.take = take
        self.words = words
        reference = Reference.of(voiceprint, words, self.width)
        self.alignment = align(take, reference, weights.whitening)
        ahead = margins(take, self.alignment, voiceprint, words, reference, weights.whitening)
        self.heard = self.alignment.warp(take.frames[:, : self.width])
        self.comparison = Comparison(self.heard, take, reference, self.alignment)
        self.voice, opinions = weights.network(self.width).judge(self.comparison.inputs())
        paces = _paces(self.alignment, reference.lengths)
        louds = self.comparison.louds
        self.word_scores = [
            _NETWORK_WEIGHT * opinion
            + _MARGIN_WEIGHT * min(margin, _LARGEST_MARGIN)
            + _LOSING_WEIGHT * min(margin, 0.0)
            - _SQUEEZE_COST * max(0.0, _SQUEEZED - pace)
            - _SILENCE_COST * (loud < _FEWEST_LOUD)
            - _WORD_BAR
            for opinion, margin, pace, loud in zip(opinions, ahead, paces, louds)
        ]
        leftover = max(0.0, _EXPLAINED - _explained(take, louds, paces))
        self.wording = min(self.word_scores) - _LEFTOVER_COST * leftover

    def picture(self) -> "dict[str, Any]":
        return {
            "filterbank": [
                [round(DB * log, 1) for log in row] for row in self.take.frames[:, :CHANNELS].tolist()
            ],
            "frame_s": FRAME_S,
            "channel_hz": CHANNEL_HZ[1:-1],
            "path": self.alignment.path,
            "states": len(self.words) * STRIDE + 1,
            "words": [
                {"word": word, "first": edges[0], "last": edges[-1] - 1, "score": score}
                for word, edges, score in zip(self.words, self.alignment.edges, self.word_scores)
            ],
        }


def _paces(alignment: Alignment, lengths: "list[int]") -> "list[float]":
    """How long each word lasted against its template, where 1 is usual for this phrase."""
    stretches = [heard / enrolled for heard, enrolled in zip(alignment.lengths(), lengths)]
    usual = sum(sorted(stretches)[1:3]) / 2
    return [stretch / usual for stretch in stretches]


def _explained(take: "Take", louds: "list[int]", paces: "list[float]") -> float:
    """The share of the loud frames that the words account for."""
    explained = sum(count * min(1.0, _MOST_STRETCH / pace) for count, pace in zip(louds, paces))
    return explained / max(1, take.loud.count(b"\1"))
