"""The Pi's Wiegand thread in real time, on the mock pins, while other threads keep the interpreter busy."""

import io
import threading
import time
from contextlib import ExitStack

import pytest

from tests.boards.wirings import PLAIN, wiring
from voicebooth.boards import wiegand
from voicebooth.boards.panel import Panel
from voicebooth.boards.pi.doctor.readers import try_wiegand
from voicebooth.boards.pi.doctor.report import Report
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.pi.mock.door import MockDoor, wait_for
from voicebooth.boards.pi.mock.gpiod import MockGpiod
from voicebooth.boards.pi.readers.wiegand_pulses import PiWiegandReader

GAP = 0.001


class Door(MockDoor):
    def __init__(self, keys):
        super().__init__(wiring(f"{PLAIN}[wiegand]\nd0 = 26\nd1 = 20\n{keys}"))
        pins = PiGpio(self.gpio)
        self.keypad = Panel(pins, self.wiring).keypad
        self.reader = PiWiegandReader(
            pins, self.wiring.wiegand, self.keypad.add, lambda: MockGpiod(self.gpio)
        )

    def send(self, frame, bits):
        """Under the pins' lock, since a real reader's pace does not depend on this machine's load."""
        time.sleep(0.04)
        with self.gpio.lock:
            start = time.monotonic()
            for place, bit in enumerate(f"{frame:0{bits}b}"):
                self.wiegand_pulse(int(bit), start + place * GAP)
            time.sleep(bits * GAP)


def spin(until):
    while not until.is_set():
        sum(range(20_000))


@pytest.mark.slow
def test_every_card_of_every_format_is_read_under_load():
    door, done = Door("bits = [26, 34, 37]"), threading.Event()
    shown = [(f"{n + 1}:{n * 2111 + 7}", (26, 34, 37)[n % 3]) for n in range(18)]
    with ExitStack() as stack:
        stack.enter_context(door.reader)
        stack.callback(done.set)
        wait_for(lambda: door.reader.listening)
        for _ in range(2):
            threading.Thread(target=spin, args=[done]).start()
        for card, bits in shown:
            door.send(wiegand.frame_of(card, bits), bits)
        wait_for(lambda: len(door.keypad.presses) == len(shown))
    assert door.keypad.presses == [card for card, _ in shown]


def test_pins_that_cannot_be_had_make_the_reader_silent():
    door = Door("")
    with PiWiegandReader(
        PiGpio(door.gpio), door.wiring.wiegand, print, lambda: open("/missing/chip")
    ) as reader:
        wait_for(lambda: reader.silent)
        assert "its pins cannot be read" in reader.fault


def examined(door, monkeypatch, capsys, frames):
    """The installer answers yes, and does as the screen says: `frames` has what each instruction brings."""
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n" * 5))
    report, screen = Report(), []
    doctor = threading.Thread(
        target=try_wiegand, args=[door.reader, door.wiring.wiegand, door.keypad, report]
    )
    doctor.start()
    for instruction, sent in frames.items():
        wait_for(lambda: screen.append(capsys.readouterr().out) or instruction in "".join(screen))  # noqa: B023
        for frame, bits in sent:
            door.send(frame, bits)
    doctor.join()
    return report


def test_the_doctor_tries_a_card_the_keys_and_the_light(monkeypatch, capsys):
    frames = {
        "Show a card": [(wiegand.frame_of("1:2", 26), 26)],
        "in that order": [(n, 4) for n in range(12)],
    }
    report = examined(Door("keypad = 4\nled = 19"), monkeypatch, capsys, frames)
    assert (len(report.passed), report.failed) == (3, [])


def test_the_doctor_names_the_length_that_the_reader_sends(monkeypatch, capsys):
    report = examined(Door(""), monkeypatch, capsys, {"Show a card": [(wiegand.frame_of("1:2", 34), 34)]})
    assert "set wiegand.bits = 34" in report.failed[0]
