"""The microphone and the speaker, through real sounddevice."""

import asyncio
import os
import signal

import numpy as np
import pytest

from tests.pulse_room import RATE, needs_pulseaudio
from voicebooth.boards.pi.audio import microphone as microphone_module
from voicebooth.boards.pi.audio import speaker as speaker_module
from voicebooth.boards.pi.audio.microphone import PiMicrophone
from voicebooth.boards.pi.audio.speaker import PiSpeaker
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.errors import BoothError

pytestmark = [pytest.mark.realtime, needs_pulseaudio]


def tone(hertz, seconds, rate=RATE):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def pcm(samples):
    return [(samples * 32767).astype("<i2").tobytes()]


def read(microphone, blocks):
    async def reading():
        return np.concatenate([await microphone.read() for _ in range(blocks)])

    return asyncio.run(reading())


def works(microphone):
    microphone.start()
    try:
        return read(microphone, 2).std() > 0
    except BoothError:
        return False
    finally:
        microphone.stop()


def test_capture_is_decimated_without_aliasing_and_holds_nothing_from_before_the_start(room):
    room.hiss()
    with PiMicrophone("pulse") as microphone:
        wait_for(lambda: works(microphone))
        room.say(tone(500, 0.5))
        room.say(np.zeros(RATE // 10))  # the echo for which the booth waits
        microphone.start()
        room.say(tone(1000, 1, 48000) + tone(13_000, 1, 48000), 48000)
        heard = read(microphone, 18)
    spectrum = np.abs(np.fft.rfft(heard * np.hanning(len(heard)), RATE))
    assert microphone.rate == RATE
    assert spectrum.argmax() == 1000
    assert spectrum[16_000 - 13_000] < spectrum[1000] / 100
    assert np.abs(np.fft.rfft(heard[:800], RATE))[500] < 5


def test_a_missing_microphone_is_named_and_is_found_again_under_another_number(room):
    room.hiss()
    with PiMicrophone("booth_mic") as microphone:
        microphone.start()
        with pytest.raises(BoothError, match='microphone "booth_mic": No input device matching'):
            read(microphone, 1)
        room.plug_in("booth_mic")
        wait_for(lambda: works(microphone), 60)

        room.plug_in("another", "and_another", "booth_mic")
        microphone.start()
        microphone.process.kill()
        with pytest.raises(BoothError, match="its process ended"):
            read(microphone, 1000)
        wait_for(lambda: works(microphone), 60)


def test_a_frozen_microphone_is_reported_and_recovers(room):
    room.hiss()
    with PiMicrophone("pulse") as microphone:
        wait_for(lambda: works(microphone))
        with room.frozen():
            microphone.start()
            with pytest.raises(BoothError, match="not responding"):
                read(microphone, 1000)
        wait_for(lambda: works(microphone), 60)


def test_a_silent_microphone_is_reopened(room, monkeypatch):
    monkeypatch.setattr(microphone_module, "SILENT_SECONDS", 0.2)
    with PiMicrophone("pulse") as microphone:
        wait_for(lambda: microphone.process)
        first = microphone.process
        wait_for(lambda: microphone.process is not first)
        assert microphone.fault == ""


def test_a_take_that_was_not_read_in_time_is_spoiled(room, monkeypatch):
    monkeypatch.setattr(microphone_module, "MAX_WAITING_BLOCKS", 3)
    room.hiss()
    with PiMicrophone("pulse") as microphone:
        wait_for(lambda: works(microphone))
        microphone.start()
        room.say(np.zeros(RATE))
        with pytest.raises(BoothError, match="samples were lost"):
            read(microphone, 4)


def test_the_speaker_plays_a_sound_to_its_end_even_after_its_process_hung(room, monkeypatch):
    monkeypatch.setattr(speaker_module, "GRACE_SECONDS", 2)
    room.listen()
    with PiSpeaker("pulse") as speaker:
        asyncio.run(speaker.play([], pcm(np.zeros(100))))
        os.kill(speaker.process.pid, signal.SIGSTOP)
        asyncio.run(speaker.play([], pcm(tone(1000, 0.5))))
    wait_for(lambda: np.sum(room.sound() ** 2) > 0.97 * np.sum(tone(1000, 0.5) ** 2))
    assert np.abs(np.fft.rfft(room.sound()[np.argmax(room.sound() > 0.1) :], RATE)).argmax() == 1000


def test_a_missing_speaker_is_named_and_works_once_plugged_in(room):
    with PiSpeaker("booth_speaker") as speaker:
        with pytest.raises(BoothError, match='speaker "booth_speaker": No output device matching'):
            asyncio.run(speaker.play([], pcm(tone(1000, 0.1))))
        room.plug_in("booth_speaker")
        room.listen()
        asyncio.run(speaker.play([], pcm(tone(1000, 0.5))))
    wait_for(lambda: room.sound().any())
