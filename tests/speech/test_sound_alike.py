import numpy as np
import pytest

from voicebooth.speech import vocabulary
from voicebooth.speech.sound_alike import alike_pairs
from voicebooth_host.audio.files import read_audio


def prompts(words):
    return {word: read_audio(vocabulary.prompt_path(word)) for word in words}


@pytest.mark.parametrize("name", vocabulary.SHIPPED)
def test_no_shipped_words_sound_alike(name):
    shipped = vocabulary.load(name)
    assert alike_pairs(shipped.slots, prompts(shipped.words)) == []


def test_only_words_for_the_same_place_are_compared():
    said = prompts(["one", "two", "three", "six"])
    said["won"] = np.pad(said["one"], 3000) / 20
    assert alike_pairs([["one", "two", "six"], ["won", "three"]], said) == []
    assert alike_pairs([["one", "two", "won"], ["six", "three"]], said) == [("one", "won")]


def test_a_list_whose_words_are_all_alike_is_found_out():
    sound = prompts(["five"])["five"]
    assert len(alike_pairs([list("abc")], dict.fromkeys("abc", sound))) == 3


def test_a_click_is_no_trouble():
    assert alike_pairs([["one", "click"]], {**prompts(["one"]), "click": np.ones(1)}) == []


@pytest.mark.parametrize("corpus", ["arabic", "mandarin"])
@pytest.mark.slow
def test_real_speakers_twice_said_words_are_mostly_found_and_others_seldom(shared, corpus):
    twice, found, mistaken = 0, 0, 0
    for speaker in sorted(path for path in (shared / "speech" / corpus).iterdir() if path.is_dir())[-8:]:
        takes = {}
        for path in sorted(speaker.glob("*.flac")):
            takes.setdefault(path.stem.rpartition("_")[0], []).append(path)
        said = {f"{word} {take}": read_audio(takes[word][take]) for word in takes for take in (0, 1)}
        same = [first.split()[0] == second.split()[0] for first, second in alike_pairs([list(said)], said)]
        twice, found, mistaken = twice + len(takes), found + sum(same), mistaken + same.count(False)
    assert found > twice / 2
    assert mistaken <= 0.005 * 8 * len(said) * (len(said) - 2) / 2
