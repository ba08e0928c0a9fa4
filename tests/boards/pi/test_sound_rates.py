"""A card that captures and plays at different rates, behind a stand-in for sounddevice."""

import asyncio
import os
import sys
from contextlib import closing

import numpy as np
import pytest

from voicebooth.boards.pi.audio.sound_process import SoundProcess
from voicebooth.boards.pi.audio.speaker import PiSpeaker
from voicebooth.errors import BoothError

# As in PortAudio, the card has one default rate, and a stream opens only at a rate that its side has.
CARD = """
import numpy as np

class PortAudioError(Exception):
    pass

def query_devices(name, kind):
    return {"default_samplerate": float(DEFAULT)}

def check_input_settings(samplerate=None, rates=CAPTURES, **_):
    if (samplerate or DEFAULT) not in rates:
        raise PortAudioError("Invalid sample rate")

def check_output_settings(**options):
    check_input_settings(rates=PLAYS, **options)

class InputStream:
    check, latency, read_available = staticmethod(check_input_settings), 0.0, 0

    def __init__(self, samplerate=None, **_):
        self.check(samplerate=samplerate)
        self.samplerate = samplerate or DEFAULT

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def read(self, count):
        return np.sin(2 * np.pi * 1000 * np.arange(count) / self.samplerate, dtype="f4")[:, None], False

class OutputStream(InputStream):
    check = staticmethod(check_output_settings)

    def write(self, samples):
        with open(__file__ + ".played", "ab") as file:
            samples.astype("f4").tofile(file)
"""


@pytest.fixture
def card(tmp_path, monkeypatch):
    def fit(default, captures, plays):
        (tmp_path / "sounddevice.py").write_text(
            f"DEFAULT, CAPTURES, PLAYS = {default, captures, plays}{CARD}"
        )

    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))
    return fit


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples, rate)).argmax()


@pytest.mark.parametrize(
    ("default", "captures", "rate"),
    [(48000, [16000], 16000), (8000, [8000, 44100], 16000), (44100, [8000], 8000)],
)
def test_the_microphone_opens_at_the_widest_band_that_it_has(card, default, captures, rate):
    card(default, captures, [default])
    with closing(SoundProcess("microphone", "USB")) as process:
        assert process.receive(60) == rate
        assert pitch(np.concatenate([process.receive(60)[2] for _ in range(20)]), rate) == 1000


def test_the_speaker_opens_at_a_rate_that_it_has(card, tmp_path):
    card(16000, [16000], [44100])
    tone = (10_000 * np.sin(2 * np.pi * 1000 * np.arange(16000) / 16000)).astype("<i2")
    with PiSpeaker("USB") as speaker:
        asyncio.run(speaker.play([], [tone.tobytes()]))
    assert pitch(np.fromfile(tmp_path / "sounddevice.py.played", "f4"), 44100) == 1000


def test_a_card_with_no_usable_rate_is_named(card):
    card(48000, [], [48000])
    with closing(SoundProcess("microphone", "USB")) as process, pytest.raises(BoothError) as refusal:
        process.receive(60)
    assert refusal.value.message == 'microphone "USB": Invalid sample rate'
