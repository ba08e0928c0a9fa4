"""The firmware's enrollment and matcher, fed from recordings in place of a microphone."""

from collections import Counter
from collections.abc import Callable, Iterable

from voicebooth.entry.enrollment_session import FEWEST_TAKES_A_WORD
from voicebooth.speech.attempt import Attempt
from voicebooth.speech.enrollment import Enrollment
from voicebooth.speech.listener import Listener
from voicebooth.speech.matcher import Matcher
from voicebooth.speech.tables import Tables
from voicebooth_host.audio.files import RATE, Samples

BLOCK_S = 0.05

Spoken = tuple[list[str], Samples]


def play(samples: Samples, rate: int, feed: Callable[[Samples], bool]) -> int:
    """Feeds blocks until the booth stops listening. Returns how many samples it took."""
    size = round(BLOCK_S * rate)
    for start in range(0, len(samples), size):
        if feed(samples[start : start + size]):
            return min(start + size, len(samples))
    return len(samples)


def answer(attempt: Attempt, words: list[str], samples: Samples, rate: int) -> int:
    """One phrase of an attempt. The end of the recording ends it too."""
    attempt.begin(words, rate)
    heard = play(samples, rate, attempt.feed)
    attempt.finish()
    return heard


class Site:
    """One booth's people, in memory. It is also the matcher's shelf."""

    def __init__(self, tables: Tables, rate: int = RATE) -> None:
        self.tables, self.rate = tables, rate
        self.refused_takes: list[tuple[str, list[str], str]] = []  # person, words, hint
        self._numbers: dict[str, int] = {}
        self._enrolled: dict[int, bytes] = {}
        self._adapted: dict[int, bytes] = {}
        self._matcher: Matcher | None = None

    def numbers(self) -> list[int]:
        return list(self._enrolled)

    def enrolled(self, number: int) -> bytes | None:
        return self._enrolled.get(number)

    def adapted(self, number: int) -> bytes | None:
        return self._adapted.get(number)

    @property
    def matcher(self) -> Matcher:
        self._matcher = self._matcher or Matcher(self.tables, self)
        return self._matcher

    def enroll(self, person: str, phrases: Iterable[Spoken]) -> bytes | None:
        """A refused take cannot be given again, so the rest must do. None if too few remain."""
        enrollment, given, kept, refused = Enrollment(self.tables), Counter[str](), [], []
        for words, samples in phrases:
            listener = Listener(self.rate)
            play(samples, self.rate, listener.feed)
            given.update(words)
            if hint := enrollment.add(words, listener.take()):
                refused.append((words, hint))
            else:
                kept.append(words)
        while enrollment.voiceprint is None and _enough(given, [words for words, _ in refused]):
            for _ in enrollment.build():
                pass
            refused += [(kept.pop(place), hint) for place, hint, _ in enrollment.refused]
        self.refused_takes += [(person, words, hint) for words, hint in refused]
        if enrollment.voiceprint:
            self.shelve(person, enrollment.voiceprint)
        return enrollment.voiceprint

    def shelve(self, person: str, voiceprint: bytes) -> None:
        self._enrolled[self._numbers.setdefault(person, len(self._numbers) + 1)] = voiceprint
        self._matcher = None

    def attempt(self, person: str) -> Attempt:
        return self.matcher.attempt(self._numbers.get(person))

    def enter(self, person: str, phrases: Iterable[Spoken]) -> Attempt:
        attempt = self.attempt(person)
        for words, samples in phrases:
            answer(attempt, words, samples, self.rate)
            if attempt.over:
                break
        return attempt

    def learn(self, attempt: Attempt) -> None:
        if attempt.number is not None and (adapted := self.matcher.learn(attempt)):
            self._adapted[attempt.number] = adapted


def _enough(given: Counter[str], refused: list[list[str]]) -> bool:
    lost = Counter(word for words in refused for word in words)
    return bool(given) and all(
        count - lost[word] >= min(count, FEWEST_TAKES_A_WORD) for word, count in given.items()
    )
