"""Tries a wiring file without a Pi: the real scan, debouncing and doors, on the mock GPIO, in virtual time.

door = Scenario("wiring.toml")
door.set_input("fire", True)
door.run(1)
assert door.outputs()["lock"]
"""

from pathlib import Path

from voicebooth import ticks
from voicebooth.boards.panel import STEP_MS, Panel
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.pi.mock.door import MockDoor
from voicebooth.boards.pi.mock.gpio import MockGPIO
from voicebooth.boards.pi.wiring_file import load_wiring
from voicebooth.boards.wiring import Wiring

BOOT_SECONDS = 0.2


class Scenario(MockDoor):
    """Starts powered on, with the booth's program running and every input at rest."""

    def __init__(self, wiring: Wiring | Path | str) -> None:
        self.ms = 0
        wiring = wiring if isinstance(wiring, Wiring) else load_wiring(wiring)[0]
        super().__init__(wiring, MockGPIO(clock=lambda: self.ms / 1000))
        self.start()

    def start(self) -> None:
        self.panel = Panel(PiGpio(self.gpio), self.wiring)
        self._due: int | None = self.ms
        self.run(BOOT_SECONDS)

    def stop(self) -> None:
        self.panel.drivers.switch_off()
        self.kill()

    def kill(self) -> None:
        """The program dies at once. The kernel lets go of its outputs, and only their resistors hold them."""
        self.gpio.end_process()
        self._due = None

    def hang(self) -> None:
        """The program stops in its tracks, and its outputs stay driven until it is killed."""
        self._due = None

    def power_cut(self) -> None:
        """The pins return to their power-on pulls, until `start`."""
        self.kill()
        self.gpio.power_on()

    def run(self, seconds: float) -> None:
        end = self.ms + round(seconds * 1000)
        while self._due is not None and self._due <= end:
            self.ms = self._due
            self._due += self.panel.step(self.ms % ticks.PERIOD)
        self.ms = end

    def type(self, keys: str, seconds_down: float = 0.08) -> str:
        """Type at a person's pace. Returns what the booth read, with any presses not yet collected."""
        for key in keys:
            for down in (True, False):
                self.set_key(key, down)
                self.run(seconds_down)
        read = "".join(self.panel.keypad.presses)
        self.panel.keypad.presses.clear()
        return read

    def admit(self, seconds: float = 5) -> None:
        """What the booth does once somebody is verified."""
        self.panel.doors.admit(self.ms % ticks.PERIOD, round(seconds * 1000))
        self.run(STEP_MS / 1000)
