"""`voicebooth-pi doctor`, with an installer who reads the screen and does as told."""

import math
import os
import select
import subprocess

import pytest

from tests.pulse_room import needs_pulseaudio
from voicebooth.boards.pi import last_findings
from voicebooth.boards.pi.cli import main
from voicebooth.boards.pi.doctor.steps import PULSE_MS
from voicebooth_host.simulator.voices import SyntheticVoice


class Screen:
    def __init__(self, pi, *steps):
        self.process = pi.command("doctor", "--only", *steps, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.text, self._seen = "", 0

    def expect(self, words, answer=None):
        while words not in self.text[self._seen :]:
            ready = select.select([self.process.stdout], [], [], 60)[0]
            more = ready and os.read(self.process.stdout.fileno(), 4096)
            assert more, f"{words!r} never came:\n{self.text}"
            self.text += more.decode()
        self._seen = self.text.index(words, self._seen) + len(words)
        if answer:
            print(answer, file=self.process.stdin, flush=True)


def rewire(pi, old, new):
    path = pi.folder / "wiring.toml"
    path.write_text(path.read_text().replace(old, new))


def test_a_door_that_is_wired_right_passes(pi):
    screen = Screen(pi, "outputs", "keypad", "contacts", "port")
    screen.expect("release the door for 2 s now?", "maybe")
    assert pi.door.pulses() == []
    screen.expect("Please answer", "y")
    screen.expect("Did it release the door", "y")
    assert not pi.released()
    assert pi.door.pulses()[0] > PULSE_MS / 2000
    screen.expect("in that order")
    pi.press("123456789*0#")
    for name in pi.door.wiring.inputs:
        for active in (True, False):
            screen.expect(f"{name}: ")
            pi.door.set_input(name, active)
    screen.expect("6 passed, 0 failed, 0 skipped")
    screen.expect("inputs.exit_sensor")  # without which a forced door raises no alarm
    assert screen.process.wait() == 0
    assert not pi.released()


def test_crossed_keypad_wires_and_a_missing_clock_and_port_are_named(pi):
    rewire(pi, "[12, 13, 16]", "[12, 16, 13]")
    rewire(pi, pi.cable.booth_end, str(pi.folder / "no-port"))
    screen = Screen(pi, "keypad", "clock", "port", "outputs")
    screen.expect("in that order")
    pi.press("12")
    screen.expect("2 came as 3")
    screen.expect("no battery clock")
    screen.expect("no-port: it is missing")
    screen.expect("now?", "n")
    screen.expect("0 passed, 3 failed, 1 skipped")
    assert screen.process.wait() == 1
    assert pi.door.pulses() == []


def test_an_exit_button_without_its_pull_up_is_named_and_the_test_releases_nothing(pi):
    pi.door.gpio.resistor(pi.door.wiring.inputs["exit_button"].pin, math.inf, to_supply=True)
    Screen(pi, "contacts").expect("exit_button: GPIO 4 has no pull-up")
    assert pi.door.pulses() == []


def test_boot_settings_that_lag_behind_the_wiring_file_are_named(pi):
    arguments = ["boot-settings", f"--wiring={pi.folder / 'wiring.toml'}", f"--boot={pi.folder}"]
    main(arguments)
    screen = Screen(pi, "boot")
    screen.expect("1 passed, 0 failed")
    screen.process.wait()
    rewire(pi, "charge_clock_cell = false", "charge_clock_cell = true")
    Screen(pi, "boot").expect("they differ from the wiring file")


@needs_pulseaudio
@pytest.mark.realtime
def test_the_speaker_is_heard_and_the_microphone_level_is_judged(pi, room):
    speech = SyntheticVoice("bass")(["one", "two", "three", "four"])
    room.listen()
    screen = Screen(pi, "speaker", "microphone", "microphone", "microphone")
    screen.expect("Did you hear", "y")
    assert abs(room.sound()).max() > 0.1
    screen.expect("gives no signal")
    room.hiss()
    for gain, verdict in ((1, "ok      microphone"), (100, "FAILED  microphone")):
        screen.expect("Stand where people will")
        room.say(speech * gain)
        screen.expect(verdict)
    screen.expect("2 passed, 2 failed")


@needs_pulseaudio
@pytest.mark.usefixtures("room")
def test_a_wrong_device_name_brings_the_list_of_devices(pi):
    rewire(pi, 'microphone = "pulse"', 'microphone = "Snowball"')
    screen = Screen(pi, "microphone")
    for words in ("The sound devices are", "pulse", 'microphone "Snowball": No input device'):
        screen.expect(words)


@pytest.mark.slow
def test_the_voice_model_is_tested_and_the_stopped_booths_findings_are_told(pi, voice_model):
    screen = Screen(pi, "voices")
    screen.expect("no voice model, so the templates work alone")
    screen.expect("known once the booth has run")
    assert screen.process.wait(60) == 0

    (pi.folder / "model.onnx").symlink_to(voice_model)
    for folder in ("state", "run"):
        (pi.folder / folder).mkdir(exist_ok=True)
    pair = [{"id": "1", "name": "Ada"}, {"id": "2", "name": "Eve"}]
    pi.start()
    pi.process.terminate()
    assert pi.process.wait(60) == 0
    found = last_findings.read(pi.folder / "state")
    last_findings.leave(pi.folder / "state", found | {"pairs": [pair], "pair_count": 1})
    screen = Screen(pi, "voices")
    screen.expect("ok      the voice model")
    screen.expect("FAILED  Ada (1) and Eve (2) pass as each other")
    assert screen.process.wait(60) == 1

    pi.start()  # from now on Ada could be erased
    assert last_findings.read(pi.folder / "state") is None
