"""Joins the doors to the pins. A board calls `step` from its own thread or timer, never from the loop."""

from voicebooth import ticks
from voicebooth.boards.keypad import Keypad
from voicebooth.doors.state_machine import Doors, Inputs, Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.boards.gpio import Gpio
    from voicebooth.boards.wiring import Wiring

STEP_MS = 10
STEADY_MS = 40  # two mains cycles: longer than contact bounce, or hum on a long cable
WARM_UP_MS = 2 * STEADY_MS


class Contacts:
    """The debounced inputs. Each starts inactive, since a pull-up needs time to lift its cable."""

    def __init__(self, gpio: "Gpio", wiring: "Wiring") -> None:
        self._gpio = gpio
        self._lines = wiring.inputs
        self._differs_since: dict[str, int] = {}
        self.inputs = Inputs()
        for line in self._lines.values():
            gpio.make_input(line.pin)

    def step(self, now: int) -> None:
        for name, line in self._lines.items():
            active = self._gpio.read(line.pin) == line.active_high
            if active == getattr(self.inputs, name):
                self._differs_since.pop(name, None)
            elif ticks.diff(now, self._differs_since.setdefault(name, now)) >= STEADY_MS:
                setattr(self.inputs, name, active)
                del self._differs_since[name]


class Drivers:
    """The outputs. With every driver off the doors are safe, as they are while a board is dead or booting."""

    def __init__(self, gpio: "Gpio", wiring: "Wiring") -> None:
        self._gpio = gpio
        self._lines = wiring.outputs
        self._off = Outputs()
        self._levels = wiring.off_levels()
        for pin, high in self._levels.items():
            gpio.make_output(pin, high)

    def drive(self, outputs: Outputs) -> None:
        for name, line in self._lines.items():
            energised = getattr(outputs, name) != getattr(self._off, name)
            high = energised == line.active_high
            if high != self._levels[line.pin]:
                self._gpio.write(line.pin, high)
                self._levels[line.pin] = high

    def switch_off(self) -> None:
        self.drive(self._off)


class Panel:
    def __init__(self, gpio: "Gpio", wiring: "Wiring") -> None:
        self.drivers = Drivers(gpio, wiring)
        self.contacts = Contacts(gpio, wiring)
        self.keypad = Keypad(gpio, wiring)
        self.doors = Doors(wiring.has_unseen_handle(), outer_lock="outer_lock" in wiring.outputs)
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
