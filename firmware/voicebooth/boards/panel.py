"""Joins the doors to the pins. A board calls `step` from its own thread or timer, never from the loop."""

from voicebooth import ticks
from voicebooth.boards.keypad import Keypad
from voicebooth.doors.state_machine import Doors, Inputs, Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.boards.pins import Pins
    from voicebooth.boards.wiring import Wiring

STEP_MS = 10
STEADY_MS = 40  # two mains cycles: longer than contact bounce, or hum on a long cable
WARM_UP_MS = 2 * STEADY_MS


class Contacts:
    """The debounced inputs. Each starts inactive, since a pull-up needs time to lift its cable."""

    def __init__(self, pins: "Pins", wiring: "Wiring") -> None:
        self._pins = pins
        self._lines = wiring.inputs
        self._differs_since: dict[str, int] = {}
        self.inputs = Inputs()
        for line in self._lines.values():
            pins.make_input(line.pin)

    def step(self, now: int) -> None:
        for name, line in self._lines.items():
            active = self._pins.read(line.pin) == line.active_high
            if active == getattr(self.inputs, name):
                self._differs_since.pop(name, None)
            elif ticks.diff(now, self._differs_since.setdefault(name, now)) >= STEADY_MS:
                setattr(self.inputs, name, active)
                del self._differs_since[name]


class Drivers:
    """The outputs. Every driver is off at rest, so a board that is dead or booting is also at rest."""

    def __init__(self, pins: "Pins", wiring: "Wiring") -> None:
        self._pins = pins
        self._lines = wiring.outputs
        self._rest = Outputs()
        self._levels = wiring.rest_levels()
        for pin, high in self._levels.items():
            pins.make_output(pin, high)

    def drive(self, outputs: Outputs) -> None:
        for name, line in self._lines.items():
            energised = getattr(outputs, name) != getattr(self._rest, name)
            high = energised == line.active_high
            if high != self._levels[line.pin]:
                self._pins.write(line.pin, high)
                self._levels[line.pin] = high

    def rest(self) -> None:
        self.drive(self._rest)


class Panel:
    def __init__(self, pins: "Pins", wiring: "Wiring") -> None:
        self.drivers = Drivers(pins, wiring)
        self.contacts = Contacts(pins, wiring)
        self.keypad = Keypad(pins, wiring)
        self.doors = Doors(free_handle=wiring.way_out == "handle")
        self._settle_ms = wiring.settle_ms
        self._first_step: int | None = None
        self._warm = False

    def step(self, now: int) -> int:
        """Returns the milliseconds until the next step is due. Stepping sooner does no harm."""
        if self._warm:  # before any pin is read, so that nothing delays a relock
            self.drivers.drive(self.doors.step(now, self.contacts.inputs))
        self.contacts.step(now)
        if self._first_step is None:
            self._first_step = now
        # The doors wait for the first debounced reading, so that a door found open is not taken as forced.
        self._warm = self._warm or ticks.diff(now, self._first_step) >= WARM_UP_MS
        self.keypad.step(now)
        return self._settle_ms if self.keypad.scanning else STEP_MS
