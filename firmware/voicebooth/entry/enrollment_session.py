"""One person's enrollment: the takes so far, and the phrases still wanted."""

from voicebooth.errors import CONFLICT, INVALID, BoothError
from voicebooth.speech import hints
from voicebooth.speech.vocabulary import PHRASE_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from voicebooth.entry.pace import Pace
    from voicebooth.rules.person import Person
    from voicebooth.speech.matcher import Listener, Matcher, Take
    from voicebooth.speech.vocabulary import Vocabulary

TAKES_A_WORD = 4
FEWEST_TAKES_A_WORD = 2
MOST_SILENCES = 3
_MOST_MISFITS = 2  # or a quarter of the takes, where no others can be had in their place
SPARE_TAKES = 10  # an enrollment ends after twice its script's takes, and this many more


class Session:
    def __init__(
        self, person: "Person", consent: str, at_booth: bool, vocabulary: "Vocabulary", matcher: "Matcher"
    ) -> None:
        self.person = person
        self.consent = consent
        self.at_booth = at_booth
        self.vocabulary = vocabulary
        self._matcher = matcher
        self._enrollment = matcher.enrollment()
        self._listener: Listener | None = None
        self.state = "waiting"
        self.over = False
        self._lookalikes: list[str] = []
        self._error = ""
        self._silences = 0
        self._script = vocabulary.enrollment_script()
        self._takes: list[dict[str, Any]] = []
        self._pace: Pace | None = None

    def make_brisk(self, rate: int) -> None:
        """For someone alone, with others behind them. One phrase fewer costs next to nothing; two do."""
        from voicebooth.entry.pace import Pace

        self._script, self._pace = self._script[:-1], Pace(rate)

    def listen(self) -> "list[str]":
        """Get ready for a take from the booth's microphone. Returns the phrase to ask for."""
        if self._pace and any(take["hint"] for take in self._takes):
            self._pace.slow_down()
        self.state, self._listener = "asking", self._matcher.listener()
        return self.remaining()[0]

    def hear(self, block: "Any") -> bool:
        listener = self._listener
        return (
            listener is None
            or listener.feed(block)
            or bool(self._pace and self._pace.is_over(listener, len(block)))
        )

    def add_heard(self, words: "list[str]") -> str:
        """Returns "" if the take is kept, or else a hint."""
        assert self._listener
        hint = self._add(words, self._listener.take())
        if self._pace:
            self._pace.note_take(self._listener)
        self._silences = self._silences + 1 if hint == hints.SILENCE else 0
        if self._silences == MOST_SILENCES:
            raise BoothError(CONFLICT, "Nobody spoke at the booth's microphone.")
        return hint

    def add_features(self, words: "list[str]", features: bytes) -> None:
        try:
            self._add(words, features)
        except ValueError as error:
            raise BoothError(INVALID, str(error)) from None

    def review(self) -> "Iterator[object]":
        """Judges the words so far, if the last take was kept. Slow, so in steps. Then call `take_back`."""
        if not self._takes[-1]["hint"]:
            self.state = "checking"
            yield from self._enrollment.review()

    def build(self) -> "Iterator[object]":
        """Slow, so in steps. Then there is a `voiceprint`, or a take to take back."""
        self.state = "building"
        return self._enrollment.build()

    def voiceprint(self) -> "bytes | None":
        return self._enrollment.voiceprint

    def _add(self, words: "list[str]", heard: "Take | bytes") -> str:
        if len(words) != PHRASE_WORDS or any(word not in self.vocabulary.words for word in words):
            raise BoothError(INVALID, f"A take is {PHRASE_WORDS} words of '{self.vocabulary.name}'.")
        if len(self._takes) >= 2 * len(self._script) + SPARE_TAKES:
            raise BoothError(CONFLICT, "Too many takes could not be used. Find a quieter time and try again.")
        take = self._enrollment.add(words, heard)
        hint = take.hint
        level, snr = round(take.level_db, 1), round(take.snr_db, 1)
        self._takes.append(
            {
                "words": list(words),
                "hint": hint,
                "word": "",
                "checked": False,
                "level_db": level,
                "snr_db": snr,
            }
        )
        return hint

    def take_back(self) -> str:
        """After a review or a build, want again the take that did not fit. Returns why, or "" if all do."""
        enrollment, hint = self._enrollment, ""
        if enrollment.failure:
            raise BoothError(CONFLICT, enrollment.failure)
        kept = [take for take in self._takes if not take["hint"]]
        if len(kept) > len(enrollment.checked) and enrollment.refused:
            place, hint, word = enrollment.refused  # the place counts the kept takes
            kept.pop(place).update({"hint": hint, "word": word, "checked": False})
        for take, checked in zip(kept, enrollment.checked):
            take["checked"] = checked
        self.state = "waiting" if self.remaining() else "building"
        return hint

    def remaining(self) -> "list[list[str]]":
        """The phrases of the script that would still add something."""
        kept, counts, wanted = self._kept(), self._counts(), []
        for phrase in self._script:
            if phrase in kept:
                kept.remove(phrase)
            elif any(counts[word] < TAKES_A_WORD for word in phrase):
                wanted.append(phrase)
                for word in phrase:
                    counts[word] += 1
        return wanted

    def settle_for_fewer(self) -> None:
        # Leaving out enough of two people's takes would leave a set that passes for one person's.
        misfits = sum(take["hint"] in (hints.WRONG_WORDS, hints.OTHER_VOICE) for take in self._takes)
        if misfits > _MOST_MISFITS and 4 * misfits > len(self._takes):
            raise BoothError(
                INVALID,
                f"{misfits} of the {len(self._takes)} takes disagree with the others. They are of two "
                "different voices, or named for the wrong words. Enroll each person under their own ID.",
            )
        counts = self._counts()
        short = [word for word in self.vocabulary.words if counts[word] < FEWEST_TAKES_A_WORD]
        if short:
            raise BoothError(
                INVALID, f"Each word needs {FEWEST_TAKES_A_WORD} good takes. Short: {', '.join(short)}."
            )
        self.state = "building"

    def succeed(self, lookalikes: "list[str]") -> None:
        for take in self._takes:
            take["checked"] = not take["hint"]
        self._lookalikes = lookalikes
        self.end()

    def end(self, error: str = "") -> None:
        self.over, self._error = True, error
        self.state = "failed" if error else "done"
        self._listener = None
        del self._enrollment  # its takes are biometric data, and much of a small board's heap

    def progress(self) -> "dict[str, Any]":
        remaining = [] if self.over or self.state == "building" else self.remaining()
        kept = len(self._kept())
        return {
            "state": self.state,
            "id": self.person.id,
            "words": remaining[0] if remaining else None,
            "remaining": remaining,
            "kept": kept,
            "needed": kept + len(self.remaining() if self._error else remaining),
            "level_db": round(self._listener.level_db, 1) if self._listener else None,
            "takes": [dict(take, text=hints.EXPLANATIONS.get(take["hint"], "")) for take in self._takes],
            "booth_has_model": self._matcher.model.works,
            "lookalikes": self._lookalikes,
            "error": self._error,
        }

    @staticmethod
    def nothing() -> "dict[str, Any]":
        """The progress to show when no enrollment was ever started."""
        return {
            "state": "idle",
            "id": "",
            "words": None,
            "remaining": [],
            "kept": 0,
            "needed": 0,
            "level_db": None,
            "takes": [],
            "booth_has_model": False,
            "lookalikes": [],
            "error": "",
        }

    def _kept(self) -> "list[list[str]]":
        return [take["words"] for take in self._takes if not take["hint"]]

    def _counts(self) -> "dict[str, int]":
        kept = self._kept()
        return {word: sum(words.count(word) for words in kept) for word in self.vocabulary.words}
