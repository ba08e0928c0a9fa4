"""What the networks learn from, made once and kept in a working folder."""

import pickle
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from voicebooth_host.audio.files import Samples
from voicebooth_host.cli.output import progress
from voicebooth_host.training.corpora import read_corpus
from voicebooth_host.training.lessons import Lessons, write_lessons
from voicebooth_host.training.pairs import Pair, PairMaker
from voicebooth_host.training.scenes import Surroundings
from voicebooth_host.training.speakers import Speaker
from voicebooth_host.training.whitening import first_guess, fit_whitening

# By corpus: its folders, and how many members are simulated from them.
CORPORA = {
    "commands": (("commands", "crowd"), 5500),
    "an4": (("an4",), 2200),
    "arabic": (("arabic",), 2200),
    "mandarin": (("mandarin",), 1800),
}
_HALVES = {"": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}  # speakers count from 1
ALWAYS = ("commands", "an4")  # too few takes of a word to be tested on
_PHRASES = {"commands": 500, "an4": 150}  # voices, for the voice model's background


class Material:
    def __init__(self, speech: Path, work: Path) -> None:
        self._speech, self._work = speech, work
        self._speakers: dict[str, list[Speaker]] = {}
        work.mkdir(parents=True, exist_ok=True)

    @cached_property
    def whitening(self) -> Samples:
        if not (path := self._work / "whitening.npy").exists():
            pairs = [pair for name in ALWAYS for pair in self._pairs(name, 120, first_guess())]
            np.save(path, fit_whitening(pairs))
        return np.asarray(np.load(path))

    def lessons(self, name: str) -> Lessons:
        """Of a corpus, or of half its speakers, such as "arabic-odd"."""
        if not Lessons.exist(self._work / name):
            groups = CORPORA[name.partition("-")[0]][1]
            write_lessons(self._work / name, self._pairs(name, groups, self.whitening))
        return Lessons(self._work / name)

    def speakers(self, name: str) -> list[Speaker]:
        if name not in self._speakers:
            if not (path := self._work / f"{name}.speakers").exists():
                corpora = [read_corpus(self._speech / folder, first_guess()) for folder in CORPORA[name][0]]
                path.write_bytes(
                    pickle.dumps([Speaker.of(words) for each in corpora for words in each.values()])
                )
            self._speakers[name] = pickle.loads(path.read_bytes())
        return self._speakers[name]

    def phrases(self) -> Iterator[Samples]:
        """By the speakers that are never tested on, at all kinds of door."""
        for name, count in _PHRASES.items():
            maker = PairMaker(
                self.speakers(name), self.surroundings, self.whitening, np.random.default_rng(1)
            )
            with progress(f"Hearing {name}") as show:
                for done in range(count):
                    yield from maker.visits(4)
                    show(done + 1, count)

    @cached_property
    def surroundings(self) -> Surroundings:
        talk = [takes[0].samples for speaker in self.speakers("commands") for takes in speaker.words.values()]
        return Surroundings(self._speech, talk, np.random.default_rng(0))

    def _pairs(self, name: str, groups: int, whitening: Samples) -> Iterator[Pair]:
        rng = np.random.default_rng(zlib.crc32(name.encode()))
        corpus, _, half = name.partition("-")
        maker = PairMaker(self.speakers(corpus)[_HALVES[half]], self.surroundings, whitening, rng)
        with progress(f"Simulating {name}") as show:
            for done in range(groups):
                yield from maker.group()
                show(done + 1, groups)
