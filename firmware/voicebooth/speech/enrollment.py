"""From takes to a voiceprint, leaving out takes that do not fit with the others."""

from voicebooth.speech import hints
from voicebooth.speech.arrays import ROOMY
from voicebooth.speech.dtw import fewest_frames
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.packing import pack_embedding
from voicebooth.speech.scoring import Scoring
from voicebooth.speech.take import Take
from voicebooth.speech.templates import WARPED, Example, Templates, refine, spread
from voicebooth.speech.two_voices import are_two_voices
from voicebooth.speech.vocabulary import PHRASE_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TypeAlias

    from voicebooth.speech.weights import Weights

    Refusal: TypeAlias = tuple[int, str, str]

TWO_VOICES = "The takes are of two different voices. Enroll each person under their own ID."

# A take is refused only for a plain fault: each word has just two or three others to be compared with.
_WRONG_WORDS = -4.5
_OTHER_VOICE = -3.5
_ONE_WITNESS = 1.0  # lower still, where there is a single other take
_EARLY_RIGHT_WORD, _EARLY_WRONG_WORD, _EARLY_VOTES = -1.0, -5.0, 2
_EARLY_SHORT = 0.55  # of the speech in a usual take
_EARLY_ROUNDS = (1, 0, WARPED)


class Enrollment:
    """Call `review` after each `add`, and `build` when there are takes enough. Both are slow, so they yield.

    After either, the take in `refused` is gone and must be made up for. A refusal is the take's place among
    those kept, a hint, and the word at fault if there is one. `build` otherwise sets `voiceprint`, or else
    `failure` to a sentence. `checked` tells of each kept take whether its words have been found right.
    """

    def __init__(self, weights: "Weights") -> None:
        self.voiceprint: bytes | None = None
        self.refused: Refusal | None = None
        self.failure = ""
        self.checked: list[bool] = []
        self._weights = weights
        self._examples: list[Example] = []

    def add(self, words: "list[str]", take: "Take | bytes") -> Take:
        """Returns the take, which is kept unless it has a hint. Raises ValueError for damaged features."""
        take = Take.from_bytes(take) if isinstance(take, bytes) else take
        if not take.hint and len(take.loud) < fewest_frames(len(words)):
            take.hint = hints.TOO_SHORT
        if not take.hint:
            # A small board has room only for the 14 channels, as bytes.
            wide = ROOMY and take.width > CHANNELS
            self._examples.append(Example(list(words), take if wide else take.narrowed().to_bytes()))
            self.checked.append(False)
        return take

    def review(self) -> "Iterator[None]":
        """Judges the words of the takes that the newest one bears on. A small board is too slow for it."""
        self.refused, examples = None, self._examples
        if not ROOMY or len(examples) < 2:
            return
        sizes = [each.take.loud.count(b"\1") / len(each.words) for each in examples]
        if len(sizes) > 2 and min(sizes) < _EARLY_SHORT * sorted(sizes)[len(sizes) // 2]:
            self._refuse(sizes.index(min(sizes)), hints.TOO_SHORT, "")
            return
        related = [each for each in examples if any(word in examples[-1].words for word in each.words)]
        yield from refine(examples, self._weights.whitening, _EARLY_ROUNDS, related)
        templates, suspects = self._templates(), []
        for example in related:
            place = examples.index(example)
            scoring, witnesses = self._against_the_rest(example, templates, 0.7)
            scores = scoring.word_scores if scoring else []
            wrong = [i for i, score in enumerate(scores) if witnesses[i] and score < _EARLY_WRONG_WORD]
            right = [score > _EARLY_RIGHT_WORD for score, count in zip(scores, witnesses) if count]
            self.checked[place] = all(right) and len(right) >= PHRASE_WORDS - 1
            if wrong:
                worst = min(wrong, key=lambda i: scores[i])
                suspects.append((sum(witnesses[i] for i in wrong), place, example.words[worst]))
            yield
        # Two takes that disagree accuse each other. One goes only when it is outvoted.
        suspects.sort()
        if suspects and suspects[-1][0] >= max(_EARLY_VOTES, 2 * suspects[-2][0] if suspects[1:] else 0):
            self._refuse(suspects[-1][1], hints.WRONG_WORDS, suspects[-1][2])

    def build(self) -> "Iterator[None]":
        self.voiceprint = None
        # A take may seem wrong only because its words were first looked for in the wrong places.
        for at_pauses in (False, True):
            for example in self._examples:
                example.start_over(at_pauses)
            yield from refine(self._examples, self._weights.whitening)
            templates = self._templates()
            variation = spread(self._examples, templates)
            misfits = []
            for place, example in enumerate(self._examples):
                misfit, hint, word = self._misfit(example, templates, variation)
                misfits.append((misfit, (place, hint, word)))
                yield
            # One bad take makes its neighbours look bad too, so only the worst goes.
            worst, refusal = max(misfits)
            if not at_pauses:
                first = refusal
            if worst <= 0:
                break
        self.refused = None
        no_wrong_words = worst <= 0 or first[1] == hints.OTHER_VOICE
        if no_wrong_words and are_two_voices(self._weights, self._examples, templates, variation):
            self.failure = TWO_VOICES
            return
        if worst > 0:
            self._refuse(*first)
            return
        voiceprint = templates.voiceprint(variation)
        embeddings = [found for each in self._examples if (found := each.take.embedding) is not None]
        if embeddings:
            mean = sum(embeddings[1:], embeddings[0]) / len(embeddings)
            voiceprint.embedding, voiceprint.embedded = pack_embedding(mean), len(embeddings)
        self.voiceprint, self.checked = voiceprint.to_bytes(), [True] * len(self.checked)

    def _templates(self) -> Templates:
        return Templates(self._examples, min(example.take.width for example in self._examples))

    def _refuse(self, place: int, hint: str, word: str) -> None:
        self.refused = place, hint, word
        del self._examples[place]
        del self.checked[place]

    def _against_the_rest(
        self, example: Example, templates: Templates, variation: float
    ) -> "tuple[Scoring | None, list[int]]":
        """Also how many other takes each word was compared with. A short phrase cannot be scored."""
        if len(example.words) != PHRASE_WORDS:
            return None, []
        shared = templates.take_out(example)
        witnesses = [templates.counts[word] * (place in shared) for place, word in enumerate(example.words)]
        scoring = Scoring(self._weights, example.take, templates.voiceprint(variation), example.words)
        templates.add(example, shared)
        return scoring, witnesses

    def _misfit(self, example: Example, templates: Templates, variation: float) -> "tuple[float, str, str]":
        """Above 0, the take does not belong."""
        scoring, witnesses = self._against_the_rest(example, templates, variation)
        if scoring is None or not all(witnesses):
            return 0.0, "", ""
        # Against one other take, a word that was misplaced in either would count. So two must be wrong.
        sure = min(witnesses) > 1
        wording = _WRONG_WORDS - (scoring.wording if sure else sorted(scoring.word_scores)[1])
        misfit = max(_OTHER_VOICE - _ONE_WITNESS * (not sure) - scoring.voice, wording)
        # Another voice that says the right words still fits them better than it fits the other words.
        if wording <= 0:
            return misfit, hints.OTHER_VOICE, ""
        return misfit, hints.WRONG_WORDS, example.words[scoring.word_scores.index(min(scoring.word_scores))]
