import json
import random
import shutil

import pytest
from click.testing import CliRunner

from voicebooth.speech.vocabulary import Vocabulary
from voicebooth_host.cli.root import voicebooth
from voicebooth_host.demo.narration import draw_timeline
from voicebooth_host.demo.story import ENROLLMENT_TAKES, ENTRY_TAKES, UNLOCK_SECONDS, Visit
from voicebooth_host.simulator.voices import VOICES


@pytest.fixture(autouse=True)
def seeded_phrases(monkeypatch):
    """Or now and then the replay would be asked for the very phrase that it holds."""
    draw, chance = Vocabulary.draw, random.Random(1)
    monkeypatch.setattr(Vocabulary, "draw", lambda vocabulary, _: draw(vocabulary, chance.randbytes))


def demo(*arguments):
    return CliRunner().invoke(voicebooth, ["demo", *map(str, arguments)])


def test_a_member_is_admitted_and_a_stranger_and_a_replay_are_refused():
    result = demo()
    assert result.exit_code == 0, result.output
    assert "synthetic" in result.output
    assert result.output.count("Enrolled") == 3
    assert [word for word in result.output.split() if word.isupper() and len(word) > 7] == [
        "ADMITTED.",
        "REFUSED.",
        "REFUSED.",
    ]
    assert result.output.count("Released at") == 1


@pytest.mark.slow
def test_with_real_speech_the_relay_moves_only_for_the_member(shared):
    story = json.loads(demo("--corpus", shared / "speech/fsdd", "--json").stdout)
    member, stranger, replay = story["visits"]
    assert story["members"] == ["george", "jackson", "lucas"]
    assert [visit["admitted"] for visit in story["visits"]] == [True, False, False]
    assert member["score"] >= story["threshold"] > stranger["score"]
    assert len(stranger["phrases"]) == len(replay["phrases"]) == 3
    ((released, locked),) = story["releases"]
    assert member["began"] < released < locked <= member["ended"]
    assert locked - released > UNLOCK_SECONDS / 2


@pytest.mark.slow
def test_the_verdicts_are_real_so_a_stranger_with_the_members_voice_gets_in(tmp_path):
    for name in ("one", "twin"):
        shutil.copytree(VOICES / "bass", tmp_path / name)
    for word in ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"):
        # So that the twin does not begin with the very takes of the member's entry.
        (tmp_path / "twin" / f"{word}_05.ogg").unlink()
    result = demo("--corpus", tmp_path)
    assert result.exit_code == 5
    assert result.output.count("That verdict is wrong.") == 1


def test_no_entry_uses_an_enrolled_take():
    assert not set(ENROLLMENT_TAKES) & set(ENTRY_TAKES)
    recordings = [path.read_bytes()[-200:] for path in VOICES.glob("*/*.ogg")]
    assert len(set(recordings)) == len(recordings) == 4 * 10 * 8


@pytest.mark.parametrize("speakers", [0, 1])
def test_too_small_a_corpus_is_refused_with_what_is_needed(tmp_path, speakers):
    (tmp_path / "empty").mkdir()
    if speakers:
        shutil.copytree(VOICES / "bass", tmp_path / "bass")
    result = demo("--corpus", tmp_path)
    assert result.exit_code == 1
    assert "two speakers with 7 takes of each digit" in result.output
    assert f"has {speakers}." in result.output


def test_the_timeline_is_drawn_to_scale():
    visits = [
        Visit(role, "", "", [], [], None, False, "", at, at + 3)
        for role, at in (("member", 10), ("replay", 13))
    ]
    _, roles, released, locked, _, summary = draw_timeline(visits, [(11, 12.5)])
    assert roles[12:] == "|member".ljust(30) + "|replay"
    assert released[12:] == " " * 10 + "#" * 15
    assert locked[12:] == "#" * 10 + " " * 15 + "#" * 36
    assert summary == "  Released at 1.00 s, for 1.50 s."
