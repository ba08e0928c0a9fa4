import subprocess

import pytest

from tests.sites import PIN, RigClient
from voicebooth_host.admin import vocabulary
from voicebooth_host.audio import word_sets
from voicebooth_host.audio.files import read_audio


@pytest.mark.needs("espeak-ng")
def test_a_synthetic_voice_enrolls_in_three_minutes_of_virtual_time_and_enters(make_rig, tmp_path):
    def say(words):
        subprocess.run(["espeak-ng", "-s", "150", "-w", tmp_path / "phrase.wav", " ".join(words)], check=True)
        return read_audio(tmp_path / "phrase.wav") / 2

    rig, words = make_rig(), word_sets.shipped_words("sentences")
    vocabulary.propose(RigClient(rig), words)
    vocabulary.install(RigClient(rig), words, [], lambda done, total: None)
    rig.add("1", PIN)
    began = rig.board.ms
    assert rig.enroll("1", say)["state"] == "done"
    assert rig.board.ms - began < 180_000
    assert rig.enter("1", PIN, say).admitted
