"""Takes from a folder of one person's recordings: single words (seven_01.wav) or phrases (3 7 1 9.wav)."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from voicebooth.entry.enrollment_session import FEWEST_TAKES_A_WORD, TAKES_A_WORD
from voicebooth.errors import INVALID, BoothError
from voicebooth.speech import hints
from voicebooth.speech.listener import Listener
from voicebooth.speech.vocabulary import PHRASE_WORDS, load
from voicebooth_host.admin.enrollment.ears import Ears
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.audio.recordings import recordings_in, spelled, trimmed
from voicebooth_host.client.operations.enrollment import Progress, Take

_PAUSE = np.zeros(round(0.15 * RATE), np.float32)
# A shorter file may be cut so close to its word that it has no background to judge.
_SHOWS_BACKGROUND = round(1.5 * RATE)


class FolderSource:
    """Uses each recording once at most. `warn` is told of each that is left out, and why."""

    def __init__(self, folder: Path, words: list[str], ears: Ears, warn: Callable[[str], None]) -> None:
        self._ears = ears
        self._warn = warn
        self._sent: list[list[Path]] = []  # the files of each take
        self._unchecked: dict[str, list[Path]] = {word: [] for word in words}
        self._words: dict[str, list[Path]] = {word: [] for word in words}
        self._phrases: dict[Path, list[str]] = {}
        self._sort(recordings_in(folder, warn), words)
        self._check_more()
        in_phrases = Counter(word for said in self._phrases.values() for word in said)
        short = [word for word in words if in_phrases[word] + len(self._words[word]) < FEWEST_TAKES_A_WORD]
        if short:
            raise BoothError(
                INVALID,
                f"{folder} has too few recordings of: {', '.join(short)}. Give four of each word, in "
                f"files named like {words[0]}_01.wav or {'-'.join(words[:PHRASE_WORDS])}.wav.",
            )

    def __call__(self, progress: Progress) -> tuple[list[str], bytes] | None:
        wanted = Counter(word for phrase in progress["remaining"] for word in phrase)
        best = max(
            self._phrases, key=lambda path: sum(wanted[word] for word in self._phrases[path]), default=None
        )
        if best and any(wanted[word] for word in self._phrases[best]):
            self._sent.append([best])
            return self._phrases.pop(best), self._ears.features(read_audio(best))
        self._check_more()
        words = self._words_to_join(progress["words"] or [], wanted)
        if not words:
            return None
        self._sent.append([self._words[word].pop(0) for word in words])
        parts = [part for path in self._sent[-1] for part in (_PAUSE, trimmed(read_audio(path)))]
        return words, self._ears.features(np.concatenate([*parts, _PAUSE]))

    def blame(self, number: int, take: Take) -> str:
        """Which file spoiled a take that the booth refused, as nearly as that is known."""
        names = [path.name for path in self._sent[number]]
        if len(names) == 1:
            return names[0]
        if take["word"]:
            culprit = names.pop(take["words"].index(take["word"]))
            return f"{culprit}, taking {', '.join(names)} with it"
        return f"one or more of {', '.join(names)}"

    def _sort(self, paths: Iterable[Path], words: list[str]) -> None:
        unnamed = []
        for path in paths:
            said = words_in_name(path.stem, words)
            if len(said) == 1:
                self._unchecked[said[0]].append(path)
            elif len(said) == PHRASE_WORDS:
                self._phrases[path] = said
            else:
                unnamed.append(path.name)
        if unnamed:
            self._warn(f"Left out {', '.join(unnamed)}: A file's name must start with one word, or four.")

    def _check_more(self) -> None:
        """Words are judged alone before they are joined, so that a bad one does not cost three good ones."""
        for word, unchecked in self._unchecked.items():
            while unchecked and len(self._words[word]) < TAKES_A_WORD:
                path = unchecked.pop(0)
                if hint := _fault_of_word(path):
                    self._warn(f"Left out {path.name}: {hints.EXPLANATIONS[hint]}")
                else:
                    self._words[word].append(path)

    def _words_to_join(self, asked: list[str], wanted: Counter[str]) -> list[str]:
        """The phrase asked for or, where recordings run short, the one that uses them up evenly."""
        if all(len(self._words[word]) >= count for word, count in wanted.items()):
            return asked
        left = [word for word, paths in self._words.items() if paths]
        left.sort(key=lambda word: (not wanted[word], -len(self._words[word])))
        return left[:PHRASE_WORDS] if len(left) >= PHRASE_WORDS and wanted[left[0]] else []


def _fault_of_word(path: Path) -> str:
    samples, listener = read_audio(path), Listener(RATE)
    listener.feed(samples)
    hint = listener.take().hint
    excused = hint == hints.TOO_SHORT or (hint == hints.TOO_NOISY and len(samples) < _SHOWS_BACKGROUND)
    return "" if excused else hint


def words_in_name(stem: str, words: list[str]) -> list[str]:
    """The words that a file's name starts with. What follows them is the take's number or the speaker."""
    name = spelled(stem)
    digits = load("digits").words
    if set(words) == set(digits) and (typed := re.match(r"(\d{4}|\d([ _,-]\d){3}|\d)(?!\d)", name, re.ASCII)):
        return [digits[int(digit)] for digit in typed[0] if digit.isdigit()]
    any_word = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    next_word = re.compile(rf"({any_word})(?![^\W\d_])[ _,.-]*")
    said, place = [], 0
    while match := next_word.match(name, place):
        said.append(match[1])
        place = match.end()
        if name[place:].isdigit() and len(said) in (1, PHRASE_WORDS):
            break
    return said
