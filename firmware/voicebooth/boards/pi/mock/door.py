"""The switches, keys, relays and resistors that a wiring file describes, attached to the mock GPIO."""

import re
import time
from collections.abc import Callable

from voicebooth.boards.keypad import Keypad
from voicebooth.boards.pi.mock.gpio import GROUND, MockGPIO
from voicebooth.boards.pi.wiring_file import EXAMPLE
from voicebooth.boards.wiring import Wiring
from voicebooth.doors.state_machine import Outputs

# The resistors of the parts list: one holds each driver off, and one pulls each contact up.
DRIVER_OHMS = 10_000
CONTACT_OHMS = 1_000
PULSE_SECONDS = 50e-6


def fitted(*names: str) -> str:
    """The example wiring file with a handle as the way out, and the named inputs and outputs fitted."""
    wanted = "|".join(f"{name} =" for name in names) + "|" * bool(names) + 'way_out = "handle"'
    return re.sub(f"^#(?={wanted})", "", EXAMPLE.read_text(), flags=re.MULTILINE)


def wait_for(condition: Callable[[], object], timeout: float = 30) -> None:
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not true after {timeout} s")
        time.sleep(0.005)


class MockDoor:
    """Names are the wiring file's. True is pressed, open, released or on, whatever the polarity."""

    def __init__(self, wiring: Wiring, gpio: MockGPIO | None = None) -> None:
        self.wiring = wiring
        self.gpio = gpio or MockGPIO()
        self._active: dict[str, bool] = {}
        self._crossings = {
            key: (row, column)
            for row, keys in zip(wiring.rows, wiring.labels)
            for column, key in zip(wiring.columns, keys)
        }
        for line in wiring.outputs.values():
            self.gpio.resistor(line.pin, DRIVER_OHMS, to_supply=not line.active_high)
        for name, line in wiring.inputs.items():
            self.gpio.resistor(line.pin, CONTACT_OHMS, to_supply=True)
            self.set_input(name, False)
        if wiring.wiegand:
            for pin in (wiring.wiegand.d0, wiring.wiegand.d1):
                self.gpio.resistor(pin, CONTACT_OHMS, to_supply=True)

    def wiegand_pulse(self, bit: int, at: float) -> None:
        """The reader pulls D0 or D1 low, at a time of the GPIO's clock, and for as long as a real one."""
        assert self.wiring.wiegand
        pin = self.wiring.wiegand.d1 if bit else self.wiring.wiegand.d0
        with self.gpio.lock:
            clock = self.gpio.clock
            try:
                self.gpio.clock = lambda: at
                self.gpio.switch(pin, GROUND, closed=True)
                self.gpio.clock = lambda: at + PULSE_SECONDS
                self.gpio.switch(pin, GROUND, closed=False)
            finally:
                self.gpio.clock = clock

    def set_input(self, name: str, active: bool) -> None:
        line = self.wiring.inputs[name]
        self.gpio.switch(line.pin, GROUND, closed=active != line.active_high)
        self._active[name] = active

    def inputs(self) -> dict[str, bool]:
        return dict(self._active)

    def set_key(self, key: str, down: bool) -> None:
        self.gpio.switch(*self._crossings[key], closed=down)

    def press(
        self, keys: str, keypad: Keypad, wait: Callable[[Callable[[], object]], None] = wait_for
    ) -> None:
        """Hold each key until the scan has seen it, so that a busy machine loses none."""
        for key in keys:
            if not self._crossings:  # the keys are a reader's
                keypad.add(key)
                continue
            self.set_key(key, True)
            wait(lambda: key in keypad.down)  # noqa: B023 (used at once)
            self.set_key(key, False)
            wait(lambda: key not in keypad.down)  # noqa: B023

    def outputs(self) -> dict[str, bool]:
        return {
            name: self._meaning(name, self.gpio.level(line.pin)) for name, line in self.wiring.outputs.items()
        }

    def timeline(self, name: str) -> list[tuple[float, bool]]:
        """An output's state at power-on and at each change, by the GPIO's clock."""
        changes: list[tuple[float, bool]] = []
        for at, level in self.gpio.history(self.wiring.outputs[name].pin):
            state = self._meaning(name, level)
            if not changes or changes[-1][1] != state:
                changes.append((at, state))
        return changes

    def pulses(self, name: str = "lock") -> list[float]:
        """How many seconds each time on has lasted."""
        changes = [*self.timeline(name), (self.gpio.clock(), False)]
        return [end - start for (start, on), (end, _) in zip(changes, changes[1:]) if on]

    def _meaning(self, name: str, level: bool | None) -> bool:
        energised = level in (None, self.wiring.outputs[name].active_high)  # a floating pin may do its worst
        return energised != bool(getattr(Outputs(), name))
