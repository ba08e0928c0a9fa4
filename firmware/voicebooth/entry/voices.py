"""The booth's use of the matcher: loading it with the voice model, its attempts, and what it learns."""

import asyncio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.hardware import Microphone, RandomBytes, VoiceModel
    from voicebooth.rules.person import Person
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.speech.matcher import Attempt as Attempt
    from voicebooth.speech.matcher import Matcher
    from voicebooth.ticks import Uptime

ADAPT_EVERY_SECONDS = 20 * 3600
_ADAPTED_BYTES = 512  # one bit a person; on a larger site a few people share a bit, and adapt less often
_MODEL_RATE = 16000
_MODEL_REST_SECONDS = 60  # after an answer that was of no use


class Voices:
    """Speech code is imported on first use, so that a port without ulab can still be administered."""

    def __init__(
        self,
        voiceprints: "Voiceprints",
        vocabulary: "SiteVocabulary",
        settings: "dict[str, Any]",
        uptime: "Uptime",
        random_bytes: "RandomBytes",
        microphone: "Microphone",
        model: "VoiceModel | None",
    ) -> None:
        self._voiceprints = voiceprints
        self._vocabulary = vocabulary
        self._settings = settings
        self._uptime = uptime
        self._random_bytes = random_bytes
        self._microphone = microphone
        self._model = model
        self._model_tried_at = 0
        self._rate = 0
        self._matcher: Matcher | None = None
        self._adapted = bytearray(_ADAPTED_BYTES)
        self._period = 0
        self._judged: dict[str, str] = {}  # by the digest of a voiceprint
        self._judged_for: list[str] = []

    def matcher(self) -> "Matcher":
        from voicebooth.speech.matcher import Matcher

        if self._matcher is None or self._rate != self._microphone.rate:  # known only once it has opened
            self._rate, model = self._microphone.rate, self._model
            embed = model.embed if model and model.installed else None
            self._matcher = Matcher(self._voiceprints, self._rate, embed)
            self.follow_model()
        return self._matcher

    def is_loaded(self) -> bool:
        return self._matcher is not None

    def hearing(self) -> object:
        """Changes when voices come to be heard in another way."""
        return self._microphone.rate, self.model_state()

    def follow_model(self) -> None:
        """Call this often: the board's model loads late, and may fail and come back."""
        if not (self._matcher and self._model and self._rate == _MODEL_RATE):
            return
        used, now = self._matcher.model, self._uptime.seconds()
        if not self._model.ready:
            used.use(None)
        elif used.works or not used.fault or now - self._model_tried_at >= _MODEL_REST_SECONDS:
            used.use(self._model.embed)
            self._model_tried_at = now

    def model_state(self) -> str:
        """One of working, starting, missing, failed, and unsuited to this board or microphone."""
        if self._model is None or self._microphone.rate != _MODEL_RATE:
            return "unsuited"
        if not self._model.installed:
            return "missing"
        if self._model.fault or (self._matcher and self._matcher.model.fault):
            return "failed"
        return "working" if self._matcher and self._matcher.model.works else "starting"

    def model_fault(self) -> str:
        if not self._model or self.model_state() != "failed":
            return ""
        return self._model.fault or f"It gave no usable answer ({self.matcher().model.fault})."

    def attempt(self, number: "int | None") -> "Attempt":
        """With no number, one that does the same work and admits nobody."""
        return self.matcher().attempt(number, self._vocabulary.current.words)

    def draw_phrase(self) -> "list[str]":
        return self._vocabulary.current.draw(self._random_bytes)

    def unusable(self, person: "Person") -> str:
        """Why this person cannot be checked by voice, or ""."""
        return (
            self._lack(person.number, self._vocabulary.current.words)
            if person.voiceprint_digest
            else "not_enrolled"
        )

    def problem(self, person: "Person") -> str:
        """As `unusable`, for an admin's view of somebody who has a voiceprint. It is read only once."""
        words = self._vocabulary.current.words
        if words != self._judged_for:
            self._judged, self._judged_for = {}, words
        if self._voiceprints.is_damaged(person.number):
            return "damaged_record"
        problem = self._judged.get(person.voiceprint_digest)
        if problem is None:
            problem = self.unusable(person)
            if problem != "damaged_record":
                self._judged[person.voiceprint_digest] = problem
        return "other_words" if problem == "not_enrolled" else problem

    async def lacking(self, words: "list[str]") -> "list[int]":
        """The numbers of those whose voiceprints would not do for these words."""
        found = []
        for number in list(self._voiceprints.numbers()):
            if self._lack(number, words):
                found.append(number)
            await asyncio.sleep(0)
        return found

    def _lack(self, number: int, words: "list[str]") -> str:
        from voicebooth.speech.voiceprint import words_of

        try:
            known = words_of(self._voiceprints.enrolled(number) or b"")
        except ValueError:
            return "damaged_record"
        return "" if all(word in known for word in words) else "not_enrolled"

    def learn(self, number: int, attempt: "Attempt") -> None:
        """To spare the SD card, a person's adapted copy is written about once a day."""
        period = self._uptime.seconds() // ADAPT_EVERY_SECONDS
        if period != self._period:
            self._period, self._adapted = period, bytearray(_ADAPTED_BYTES)
        place, bit = number // 8 % _ADAPTED_BYTES, 1 << number % 8
        if not self._settings["adapt"] or self._adapted[place] & bit:
            return
        adapted = self.matcher().learn(attempt)
        if adapted:
            self._adapted[place] |= bit
            self._voiceprints.adapt(number, adapted)
