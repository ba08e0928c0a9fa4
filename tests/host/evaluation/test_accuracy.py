"""Fails when accuracy gets worse. The speakers trained nothing, and the trials are always the same.

When the matcher improves, lower these ceilings to just above what it then gives.
"""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

CEILINGS = {
    "wide": {"eer": 1.5, "genuine_rejected": 2.3, "phrases": 1.55, "misspoken_accepted": 1.2},
    "narrow": {"eer": 2.1, "genuine_rejected": 10.6, "phrases": 2.05, "misspoken_accepted": 1.2},
}
NEVER = {"stranger_accepted": 0, "insider_accepted": 0, "replay_accepted": 0}


@pytest.fixture(scope="module")
def trials(make_trials):
    return make_trials("--seed", 4, "--entries", 30, "--claims", 4)


@pytest.mark.parametrize("profile", CEILINGS)
def test_accuracy_has_not_got_worse(trials, run, shared, tmp_path, profile):
    results = tmp_path / "results.csv"
    assert run("evaluate", trials, "--out", results, *["--narrow"] * (profile == "narrow")).exit_code == 0
    scorer = [sys.executable, shared / "trials/score_trials.py", trials, results, "--json"]
    figures = json.loads(subprocess.run(scorer, check=True, capture_output=True).stdout)
    over = {name: figures[name] for name, most in (CEILINGS[profile] | NEVER).items() if figures[name] > most}
    assert not over, figures
