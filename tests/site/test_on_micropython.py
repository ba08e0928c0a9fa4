import subprocess
import sys
from pathlib import Path

from tests.micropython.interpreters import run_on_unix_port
from voicebooth_host.text.zones import published_rule, zone_names

SCRIPT = Path(__file__).with_name("answers.py")


def test_micropython_gives_cpythons_answers(tmp_path):
    rules = sorted({published_rule(name)[0] for name in zone_names()})
    for name in "ab":
        (tmp_path / name).mkdir()
    theirs = run_on_unix_port(SCRIPT, tmp_path / "a", *rules)
    ours = subprocess.check_output([sys.executable, "-X", "utf8", SCRIPT, tmp_path / "b", *rules], text=True)
    assert theirs.splitlines() == ours.splitlines()
    for answer in (
        "right wrong",
        "['0042']",
        "holiday 1 0",
        "outside_schedule 1 0",
        "expired 1 1",
        "expired 0 0",
    ):
        assert answer in ours
