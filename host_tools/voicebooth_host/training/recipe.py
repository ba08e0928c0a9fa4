"""Every step from recordings to table files."""

import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from voicebooth.speech.filterbank import CHANNELS, WIDE
from voicebooth.speech.network import Network
from voicebooth.speech.tables import NETWORKS, Profile, profile_name
from voicebooth_host.audio.files import Samples
from voicebooth_host.cli.output import progress
from voicebooth_host.training.corpora import Corpus, read_corpus
from voicebooth_host.training.learning import learn
from voicebooth_host.training.lessons import Lessons, write_lessons
from voicebooth_host.training.pairs import Pair, PairMaker
from voicebooth_host.training.scenes import Surroundings
from voicebooth_host.training.table_files import write_table
from voicebooth_host.training.whitening import first_guess, fit_whitening

ARABIC = {
    "all": ("arabic-odd", "arabic-even"),
    "odd": ("arabic-odd",),
    "even": ("arabic-even",),
    "none": (),
}

_GROUPS = {
    "arabic-odd": 600,
    "arabic-even": 600,
    "commands-learn": 1200,
    "an4-learn": 1600,
    "commands-check": 250,
    "an4-check": 250,
}
CHECKED_EVERY = 7  # these speakers teach nothing, and set where zero lies
_STEPS = {WIDE: 3000, CHANNELS: 5000}
_THRESHOLD = 2.3
_IMPOSTORS_ABOVE_ZERO = {WIDE: 0.01, CHANNELS: 0.006}


class _Material:
    """The recordings are read only if some examples are not yet in `work`."""

    def __init__(self, speech: Path, work: Path) -> None:
        self._speech, self._work = speech, work
        work.mkdir(parents=True, exist_ok=True)

    @cached_property
    def whitening(self) -> Samples:
        if not (path := self._work / "whitening.npy").exists():
            names = ("commands-learn", "an4-learn")
            np.save(
                path, fit_whitening([pair for name in names for pair in self._pairs(name, 60, first_guess())])
            )
        return np.asarray(np.load(path))

    def lessons(self, name: str) -> Lessons:
        if not Lessons.exist(self._work / name):
            write_lessons(self._work / name, self._pairs(name, _GROUPS[name], self.whitening))
        return Lessons(self._work / name)

    def _pairs(self, name: str, groups: int, whitening: Samples) -> Iterator[Pair]:
        rng = np.random.default_rng(zlib.crc32(name.encode()))
        maker = PairMaker(self._parts[name], self._surroundings, whitening, rng)
        with progress(f"Simulating {name}") as show:
            for done in range(groups):
                yield from maker.group()
                show(done + 1, groups)

    @cached_property
    def _parts(self) -> dict[str, Corpus]:
        parts: dict[str, Corpus] = {name: {} for name in _GROUPS}
        for corpus in ("arabic", "commands", "an4"):
            for place, (speaker, words) in enumerate(
                read_corpus(self._speech / corpus, first_guess()).items()
            ):
                if corpus == "arabic":
                    part = "odd" if int(speaker) % 2 else "even"
                else:
                    part = "learn" if place % CHECKED_EVERY else "check"
                parts[f"{corpus}-{part}"][speaker] = words
        return parts

    @cached_property
    def _surroundings(self) -> Surroundings:
        talk = [clips[0] for words in self._parts["commands-learn"].values() for clips in words.values()]
        return Surroundings(self._speech, talk, np.random.default_rng(0))


def build_tables(speech: Path, out: Path, arabic: str, work: Path) -> None:
    material = _Material(speech, work)
    shares = {"commands-learn": 0.28, "an4-learn": 0.34} | {
        name: 0.38 / len(ARABIC[arabic]) for name in ARABIC[arabic]
    }
    sources = [(material.lessons(name), share / sum(shares.values())) for name, share in shares.items()]
    checks = [material.lessons(name) for name in ("commands-check", "an4-check")]
    tables, offsets = {}, {}
    for width, steps in _STEPS.items():
        name, networks = profile_name(width), []
        for number in range(1, NETWORKS + 1):
            with progress(f"Training {name}-{number}") as show:
                weights = tables[f"{name}-{number}"] = learn(sources, width, steps, number, show)
            networks.append(Network(weights))
        scores = sorted(_impostor_scores(Profile(networks, 0.0), checks, width))
        offsets[name] = round(-scores[round((len(scores) - 1) * (1 - _IMPOSTORS_ABOVE_ZERO[width]))], 2)
    # Together and last, so that a run which is stopped leaves the old tables whole.
    numbers = {"threshold": _THRESHOLD, "offsets": offsets}
    write_table(out / "common.bin", numbers, {"whitening": material.whitening})
    for name, weights in tables.items():
        write_table(out / f"{name}.bin", {}, weights)


def _impostor_scores(profile: Profile, checks: list[Lessons], width: int) -> list[float]:
    return [
        profile.judge([each.astype(np.float32) for each in inputs])[0]
        for lessons in checks
        for inputs in zip(*lessons.inputs(width, np.flatnonzero(~lessons.same_voice)))
    ]
