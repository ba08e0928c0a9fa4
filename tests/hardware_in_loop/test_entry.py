"""The whole path on real speech: laptop, serial port, key matrix, speaker, microphone and relay.

The visitor learns each phrase only from the sound that leaves the speaker.
"""

import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from scipy.signal import butter, fftconvolve, sosfilt

from tests.pulse_room import RATE, needs_pulseaudio
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.speech import vocabulary
from voicebooth_host.audio.files import read_audio
from voicebooth_host.client import Home
from voicebooth_host.simulator.voices import RecordedVoice, Replay

pytestmark = [pytest.mark.realtime, pytest.mark.needs("openssl"), needs_pulseaudio]

MEMBERS = {"0042": "jackson", "42": "george", "7": "nicolas"}
STRANGER = "lucas"
PIN = "4917"
UNLOCK_SECONDS = 2
DIGITS = vocabulary.load("digits").words
VERDICTS = ("verified", "not_verified", "microphone_fault")
PAUSE = round(0.7 * RATE)  # longer than any within a prompt


def muffled(sound):
    """Resampling shifts sound by a part of a sample, after which a hiss such as "s" no longer correlates."""
    return sosfilt(butter(4, 2000, fs=RATE, output="sos"), sound)


class Visitor:
    def __init__(self, pi, room, laptop):
        self._pi, self._room, self._laptop = pi, room, laptop
        self._prompts = {
            name: muffled(read_audio(vocabulary.prompt_path(name))) for name in (*DIGITS, *VERDICTS)
        }
        self.said = []

    def enter(self, person_id, voice):
        """Returns the verdict that the booth spoke."""
        self.said = []
        self._heard_up_to = len(self._room.heard) // 2
        self._pi.press(f"{person_id}#{PIN}#")
        while (heard := self._listen())[-1] not in VERDICTS:
            self.said.append(voice(heard))
            self._room.say(self.said[-1])
        return heard[-1]

    def _listen(self):
        """The next phrase or verdict. Hints are passed over, and so is a phrase that was not made out."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            time.sleep(0.05)
            sound = self._room.sound(self._heard_up_to)
            if sound.any() and not sound[-PAUSE:].any():
                self._heard_up_to += len(sound)
                heard = self._recognise(muffled(np.trim_zeros(sound)))
                if len(heard) == 4 or set(heard) & set(VERDICTS):
                    return heard
        raise TimeoutError(
            f"No phrase or verdict was made out. The log: {self._laptop.call('log.page', limit=5)}"
        )

    def _recognise(self, sound):
        """The prompts that are in the sound, in order, by normalised correlation."""
        found = {}
        for name, prompt in self._prompts.items():
            match = fftconvolve(sound, prompt[::-1]) / np.dot(prompt, prompt)
            energy = fftconvolve(sound**2, np.ones(len(prompt))) / np.dot(prompt, prompt)
            match /= np.sqrt(np.maximum(energy, 0.5))
            if match.max() > 0.85:
                found[name] = match.argmax()
        return sorted(found, key=found.get)


def enroll(pi, home, corpus, folder):
    def voicebooth(*arguments):
        environment = {"VOICEBOOTH_HOME": str(home.folder), "VOICEBOOTH_PORT": pi.cable.laptop_end}
        command = [sys.executable, "-m", "voicebooth_host", *arguments]
        subprocess.run(command, env=os.environ | environment, check=True)

    for person_id, speaker in MEMBERS.items():
        takes = folder / speaker
        takes.mkdir()
        for word in DIGITS:
            for path in sorted((corpus / speaker).glob(f"{word}_*"))[:4]:
                shutil.copy(path, takes)
        voicebooth("enroll", person_id, "--folder", takes, "--consent")


def stored_bytes(pi):
    return sum(path.stat().st_size for path in pi.folder.rglob("*") if path.is_file())


def test_the_relay_pulses_for_the_member_and_stays_still_for_a_stranger_and_a_replay(
    pi, room, shared, tmp_path
):
    corpus, home = shared / "speech/fsdd", Home(tmp_path / "laptop")
    room.hiss()
    room.listen()
    pi.start()
    laptop = pi.pair(home)
    laptop.call("settings.set", values={"unlock_seconds": UNLOCK_SECONDS})
    for person_id in MEMBERS:
        laptop.call("people.add", id=person_id, pin=PIN)
    enroll(pi, home, corpus, tmp_path)
    pi.process.kill()
    pi.process.wait()
    pi.start()
    assert laptop.call("status")["enrolled"] == len(MEMBERS)
    stored_before = stored_bytes(pi)

    def other_takes(speaker):
        return RecordedVoice.from_folder(corpus, speaker, takes=range(4, 12))

    visitor = Visitor(pi, room, laptop)
    assert visitor.enter("0042", other_takes(STRANGER)) == "not_verified"
    assert len(visitor.said) >= 3
    assert pi.door.pulses() == []

    # Phrases are random, and about one genuine entry in a hundred is refused: a member would try again.
    member = other_takes(MEMBERS["0042"])
    assert any(visitor.enter("0042", member) == "verified" for _ in range(2))
    wait_for(lambda: not pi.released())
    assert len(pi.door.pulses()) == 1

    assert visitor.enter("0042", Replay(visitor.said)) == "not_verified"
    assert len(visitor.said) >= 3
    assert pi.door.pulses() == [pytest.approx(UNLOCK_SECONDS, rel=0.5)]

    events = laptop.call("log.page", kinds=["admitted", "refused"])["events"]
    assert [event["kind"] for event in events[:2]] == ["refused", "admitted"]
    assert {event["reason"] for event in events} <= {"", "voice_mismatch", "wrong_words", "copied_recording"}
    assert stored_bytes(pi) - stored_before < 2 * len(visitor.said[0]), "more than a phrase's audio"
