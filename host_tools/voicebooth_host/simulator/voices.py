"""Who stands at a simulated microphone: anything that turns the words asked for into sound."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np

from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth_host.audio.files import RATE, Samples, read_audio

Voice = Callable[[list[str]], Samples]

VOICES = Path(__file__).with_name("synthetic")
SYNTHETIC = sorted(folder.name for folder in VOICES.iterdir() if folder.is_dir())


class RecordedVoice:
    """Says phrases from recordings of single words, each word's takes in turn. It skips a word it lacks."""

    def __init__(self, takes: Mapping[str, Sequence[Samples]], gap: float = 0.15) -> None:
        self._takes = {word: cycle(recordings) for word, recordings in takes.items() if recordings}
        self._pause = np.zeros(round(gap * RATE), np.float32)

    @classmethod
    def from_folder(cls, corpus: Path, speaker: str, takes: Iterable[int] = range(4)) -> "RecordedVoice":
        """From `corpus/speaker/WORD_TAKE.flac`. `takes` counts each word's files from 0, in name order."""
        files: dict[str, list[Path]] = {}
        for path in sorted((corpus / speaker).glob("*_*.*")):
            files.setdefault(path.stem.rpartition("_")[0], []).append(path)
        wanted = list(takes)
        return cls(
            {word: [read_audio(paths[n]) for n in wanted if n < len(paths)] for word, paths in files.items()}
        )

    def __call__(self, words: list[str]) -> Samples:
        said = [next(self._takes[word]) for word in words if word in self._takes]
        return np.concatenate([self._pause, *(part for word in said for part in (word, self._pause))])


class SyntheticVoice:
    """One of the shipped voices, which know the digits."""

    def __init__(self, name: str) -> None:
        if name not in SYNTHETIC:
            raise BoothError(NOT_FOUND, f"The synthetic voices are {', '.join(SYNTHETIC)}.")
        self.name = name

    def __call__(self, words: list[str]) -> Samples:
        return _shipped(self.name)(words)


@cache
def _shipped(name: str) -> RecordedVoice:
    return RecordedVoice.from_folder(VOICES, name, range(8))


class Replay:
    """Plays its recordings in turn, whatever is asked."""

    def __init__(self, recordings: Sequence[Samples]) -> None:
        self._recordings = cycle(recordings)

    def __call__(self, words: list[str]) -> Samples:
        return next(self._recordings)
