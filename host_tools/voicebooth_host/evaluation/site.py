"""The firmware's enrollment and matcher, fed from recordings in place of a microphone."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from voicebooth.entry.enrollment_session import FEWEST_TAKES_A_WORD
from voicebooth.speech.matcher import Attempt, Matcher
from voicebooth_host.audio.files import RATE, Samples

if TYPE_CHECKING:
    from voicebooth.speech.matcher import Embed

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
    attempt.begin(words)
    heard = play(samples, rate, attempt.feed)
    attempt.finish()
    return heard


class Site:
    """One booth's people, in memory. It has always been idle for long enough to calibrate itself."""

    def __init__(self, rate: int = RATE, embed: "Embed | None" = None, tables: object = None) -> None:
        self.rate = rate
        self.refused_takes: list[tuple[str, list[str], str]] = []  # person, words, hint
        self.failures: dict[str, str] = {}  # by person
        self._numbers: dict[str, int] = {}
        self._enrolled: dict[int, bytes] = {}
        self._adapted: dict[int, bytes] = {}
        self._matcher = Matcher(self, rate, embed, tables)
        self._calibrated = False

    def numbers(self) -> list[int]:
        return list(self._enrolled)

    def enrolled(self, number: int) -> bytes | None:
        return self._enrolled.get(number)

    def adapted(self, number: int) -> bytes | None:
        return self._adapted.get(number)

    @property
    def matcher(self) -> Matcher:
        if not self._calibrated:
            _run(self._matcher.calibrate())
            self._calibrated = True
        return self._matcher

    def enroll(self, person: str, phrases: Iterable[Spoken]) -> bytes | None:
        """A refused take cannot be given again, so the rest must do. None if too few remain."""
        enrollment, given = self._matcher.enrollment(), Counter[str]()
        kept: list[list[str]] = []
        refused: list[tuple[list[str], str]] = []

        def judge(steps: Iterable[None]) -> None:
            _run(steps)
            if enrollment.refused:
                refused.append((kept.pop(enrollment.refused[0]), enrollment.refused[1]))

        for words, samples in phrases:
            listener = self._matcher.listener()
            play(samples, self.rate, listener.feed)
            given.update(words)
            if hint := enrollment.add(words, listener.take()).hint:
                refused.append((words, hint))
            else:
                kept.append(words)
                judge(enrollment.review())
        while not (enrollment.voiceprint or enrollment.failure) and _enough(given, refused):
            judge(enrollment.build())
        self.refused_takes += [(person, words, hint) for words, hint in refused]
        if enrollment.failure:
            self.failures[person] = enrollment.failure
        if enrollment.voiceprint:
            self.store(person, enrollment.voiceprint)
        return enrollment.voiceprint

    def store(self, person: str, voiceprint: bytes) -> None:
        self._enrolled[self._numbers.setdefault(person, len(self._numbers) + 1)] = voiceprint
        self._calibrated = False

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


def _run(steps: Iterable[None]) -> None:
    deque(steps, maxlen=0)


def _enough(given: Counter[str], refused: list[tuple[list[str], str]]) -> bool:
    lost = Counter(word for words, _ in refused for word in words)
    return bool(given) and all(
        count - lost[word] >= min(count, FEWEST_TAKES_A_WORD) for word, count in given.items()
    )
