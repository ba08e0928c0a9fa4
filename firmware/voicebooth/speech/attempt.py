"""One try at the door: up to three phrases, heard and scored."""

from voicebooth.speech import evidence
from voicebooth.speech.listener import Listener
from voicebooth.speech.scoring import Scoring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.speech.arrays import Array
    from voicebooth.speech.model import Model
    from voicebooth.speech.standard import Standard
    from voicebooth.speech.voiceprint import Voiceprint
    from voicebooth.speech.weights import Weights

SPARE_PROMPTS = 2  # for takes that cannot be judged

NOT_ENROLLED = "not_enrolled"


class Attempt:
    """`voiceprint` is what takes are scored against. With no `number` it only stands in, so that the work
    takes as long as ever, and nothing is accepted.
    """

    def __init__(
        self,
        weights: "Weights",
        model: "Model",
        rate: int,
        number: "int | None",
        voiceprint: "Voiceprint | None",
        standard: "Standard | None",
    ) -> None:
        self.number = number
        self.voiceprint = voiceprint
        self.over = self.accepted = False
        self.reason = self.hint = ""
        self.score = 0.0
        self.scores: list[float] = []
        self.phrases = 0
        self.last: Scoring | None = None
        self._weights = weights
        self._model = model
        self._rate = rate
        self._standard = standard
        self._heard: list[tuple[float, Array | None]] = []  # by the templates, and by the model
        self._wordings: list[float] = []
        self._unusable = 0
        self._words: list[str] = []
        self._listener: Listener | None = None
        self._scored_up_to = 0

    def begin(self, words: "list[str]") -> None:
        if self.voiceprint and any(word not in self.voiceprint.templates for word in words):
            self.number = self.voiceprint = None
        expected = sum(self.voiceprint.lengths[word] for word in words) if self.voiceprint else 0
        self._listener = Listener(self._rate, self._model, expected)
        self._words, self._scored_up_to = words, 0
        self.hint, self.last = "", None

    def feed(self, samples: "Array") -> bool:
        """Returns whether the phrase is over. A pause can admit; only the full silence can refuse."""
        listener = self._listener
        if listener is None:
            return True
        if listener.feed(samples) or (listener.paused and self._admits_already(listener)):
            self.finish()
        return self._listener is None

    def finish(self) -> None:
        """Ends the phrase with what has been heard."""
        listener, self._listener = self._listener, None
        if listener is None:
            return
        listener.catch_up()
        self.hint = listener.hint()
        if self.hint:
            self.last = None
            self._unusable += 1
            if self._unusable > SPARE_PROMPTS:
                self.over, self.reason = True, self.hint
            return
        self._score(listener)
        self._ask_the_model(listener)
        self.reason = self._objection()
        self.phrases += 1
        if self.last and self._standard:
            self._heard, self._wordings = self._with(self.last)
            self.scores = self._standard.scores(self._heard)
            self.score = evidence.total(self.scores)
        self.accepted = not self.reason
        self.over = self.accepted or self.phrases == evidence.MOST_PHRASES

    def picture(self) -> "dict[str, Any] | None":
        return self.last.picture() if self.last and self.number is not None else None

    def _admits_already(self, listener: Listener) -> bool:
        if listener.speech_end > self._scored_up_to:
            if listener.hint():
                return False
            self._score(listener)
        if self.last is None:
            return False
        # The model is dear, so at a short pause it waits for the right words. At a long one it runs for
        # everybody, or the time that a refusal takes would show how near the try came.
        if listener.paused_long or evidence.words_pass(self._wordings + [self.last.wording]):
            self._ask_the_model(listener)
            return not self._objection()
        return False

    def _score(self, listener: Listener) -> None:
        if self.voiceprint and listener.speech_end > self._scored_up_to:
            self.last = None  # a small board has no room for two
            self.last = Scoring(self._weights, listener.features(), self.voiceprint, self._words)
            self._scored_up_to = listener.speech_end + 2  # the last loud frame shifts as the noise is learned

    def _ask_the_model(self, listener: Listener) -> None:
        if self.last and self.last.take.embedding is None:
            self.last.take.embedding = listener.embedding()

    def _with(self, last: Scoring) -> "tuple[list[tuple[float, Array | None]], list[float]]":
        return self._heard + [(last.voice, last.take.embedding)], self._wordings + [last.wording]

    def _objection(self) -> str:
        if self.number is None or self.last is None or self._standard is None:
            return NOT_ENROLLED
        heard, wordings = self._with(self.last)
        return evidence.objection(self._standard.scores(heard), wordings)
