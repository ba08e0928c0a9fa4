"""Fails when accuracy gets worse. The speakers trained nothing, and the trials are always the same.

When the matcher improves, lower these ceilings to just above what it then gives.
"""

import json
import subprocess
import sys
from functools import cache

import pytest

pytestmark = pytest.mark.slow

TRIALS = {
    "fsdd": ("--seed", 4, "--entries", 30, "--claims", 4),
    "mandarin": ("--seed", 4, "--entries", 2, "--claims", 5),
    "calls": ("--seed", 4),
}
FIGURES = (
    "eer",
    "genuine_rejected",
    "phrases",
    "stranger_accepted",
    "insider_accepted",
    "misspoken_accepted",
)
CEILINGS = {
    ("fsdd", "wide"): (1.0, 2.3, 1.3, 0, 0, 1.2),
    ("fsdd", "narrow"): (2.1, 5.6, 1.5, 0, 0, 1.2),
    ("mandarin", "wide"): (4.0, 19.4, 1.7, 0, 0, 0),
    ("calls", "wide"): (7.7, 32.5, 1.8, 0.32, 0, 0),
    ("calls", "model"): (4.2, 20, 1.55, 0.42, 0, 0),
}


@pytest.fixture(scope="module")
def trials_of(make_trials):
    return cache(lambda corpus: make_trials(*TRIALS[corpus], corpus=corpus))


@pytest.mark.parametrize(("corpus", "system"), CEILINGS)
def test_accuracy_has_not_got_worse(trials_of, run, shared, tmp_path, request, corpus, system):
    trials, results = trials_of(corpus), tmp_path / "results.csv"
    options = ["--model", request.getfixturevalue("voice_model")] if system == "model" else []
    assert (
        run("evaluate", trials, "--out", results, *options, *["--narrow"] * (system == "narrow")).exit_code
        == 0
    )
    scorer = [sys.executable, "-B", shared / "trials/score_trials.py", trials, results, "--json"]
    figures = json.loads(subprocess.run(scorer, check=True, capture_output=True).stdout)
    ceilings = dict(zip(FIGURES, CEILINGS[corpus, system]), replay_accepted=0)
    assert not {name: value for name, value in figures.items() if value > ceilings[name]}, json.dumps(figures)
