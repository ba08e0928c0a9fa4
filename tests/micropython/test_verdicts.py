"""ulab here computes in 64-bit floats and numpy in 32-bit ones, so agreement covers both differences."""

import json

import numpy as np
import pytest

from tests.micropython.board import trials
from tests.micropython.fittings import BOARD, Phrases
from tests.micropython.interpreters import run_with_ulab
from voicebooth.speech import arrays, vocabulary
from voicebooth.speech.filterbank import WIDE_RATE

MEMBERS = ("george", "jackson", "nicolas")
STRANGERS = ("lucas", "theo", "yweweler")


def write_trials(folder, corpus, rate, count):
    """Members, strangers and members who say other words, in turn, with three phrases for each entry."""
    phrases, digits = Phrases(folder, corpus, rate), vocabulary.load()
    entries = []
    for entry in range(count):
        member, kind = divmod(entry % 9, 3)
        speaker, noise = (STRANGERS if kind == 1 else MEMBERS)[member], phrases.random.uniform(1e-3, 1e-2)
        asked = [digits.draw(phrases.random.bytes) for _ in range(3)]
        said = [words[::-1] if kind == 2 else words for words in asked]
        files = [phrases.write(speaker, words, range(4, 30), noise) for words in said]
        entries.append((member + 1, list(zip(asked, files))))
    enrollments = [phrases.enrollment(member) for member in MEMBERS]
    for member, takes in zip(MEMBERS, enrollments):
        (folder / member).write_bytes(trials.enroll(folder, rate, takes))
    # A small board enrolls only the 14 channels, and gets wide voiceprints by sync.
    own = [] if rate == WIDE_RATE else enrollments
    plan = {"rate": rate, "enrollments": own, "entries": entries, "voiceprints": MEMBERS}
    (folder / "trials.json").write_text(json.dumps(plan))


@pytest.mark.parametrize(("rate", "entries", "least_phrases"), [(8000, 90, 200), (16000, 3, 7)])
@pytest.mark.slow
def test_micropython_and_cpython_give_the_same_verdicts(tmp_path, shared, rate, entries, least_phrases):
    write_trials(tmp_path, shared / "speech/fsdd", rate, entries)
    with_numpy = list(trials.steps(tmp_path))
    with_ulab = list(map(json.loads, run_with_ulab(BOARD / "verdicts.py", tmp_path).splitlines()))
    for _ in range(len(with_numpy) - entries):
        # A tie in one DTW path may fall either way, and move a few values by a step or two.
        assert np.abs(np.subtract(with_numpy.pop(0), with_ulab.pop(0))).mean() < 0.1

    assert arrays.FLOAT is np.float32
    assert sum(len(verdict["scores"]) for verdict in with_numpy) >= least_phrases
    assert {verdict["accepted"] for verdict in with_numpy} == {True, False}
    assert with_ulab == [
        {**verdict, "scores": pytest.approx(verdict["scores"], abs=0.05)} for verdict in with_numpy
    ]
