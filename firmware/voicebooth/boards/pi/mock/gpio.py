"""Stands in for the RPi.GPIO module, with wires attached.

It models what matters to a door: the pulls at power-on, resistors and damp, switches between pins or to
ground (so a key matrix ghosts as a real one does), the slow rise of a long cable, and what a dead process
leaves behind. Every pin keeps a timed history.
"""

import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable

from voicebooth.boards.pi.header import HEADER

GROUND = -1
HISTORY_LENGTH = 10_000  # changes kept for each pin
OWN_PULL_OHMS = 50_000
LOW_BELOW, HIGH_ABOVE = 0.8 / 3.3, 2.0 / 3.3  # between them a pin may read as either


class MockGPIO:
    BCM = 11
    OUT, IN = 0, 1
    LOW, HIGH = 0, 1
    PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.rise_seconds = 0.0  # how long a pull-up takes to lift a wire
        self.strict_gpiod = True  # as the installer sets it, from the next boot on
        self.lock = threading.RLock()
        self.watchers: list[Callable[[int, float, bool | None], None]] = []  # told of each change
        self._resistors: dict[tuple[int, bool], float] = {}  # ohms, by pin and whether they lead to 3.3 V
        self._switches: dict[int, set[int]] = defaultdict(set)
        self._levels: dict[int, bool | None] = {}
        self._changed_at: dict[int, float] = {}
        self._history: dict[int, deque[tuple[float, bool | None]]] = {
            pin: deque(maxlen=HISTORY_LENGTH) for pin in HEADER.pins
        }
        self.power_on()

    # The RPi.GPIO API

    def setmode(self, mode: int) -> None:
        if mode != self.BCM:
            raise ValueError("Only BCM numbering is modelled")
        self._numbered = True

    def setwarnings(self, on: bool) -> None:
        """No warnings are modelled."""

    def setup(
        self, pin: int, direction: int, pull_up_down: int = PUD_OFF, initial: int | None = None
    ) -> None:
        if not self._numbered:
            raise RuntimeError("Please set pin numbering mode using GPIO.setmode")
        if pin not in HEADER.pins:
            raise ValueError("The channel sent is invalid on a Raspberry Pi")
        with self.lock:
            self._claimed.add(pin)
            self._pulls[pin] = {self.PUD_UP: True, self.PUD_DOWN: False}.get(pull_up_down)
            if direction == self.OUT:
                self._driven[pin] = bool(initial)  # without `initial`, a real pin starts low
            else:
                self._driven.pop(pin, None)
            self._settle(pin)

    def output(self, pin: int, level: int) -> None:
        with self.lock:
            if pin not in self._driven or pin not in self._claimed:
                raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
            self._driven[pin] = bool(level)
            self._settle(pin)

    def input(self, pin: int) -> int:
        with self.lock:
            if pin not in self._claimed:
                raise RuntimeError("You must setup() the GPIO channel first")
            rising = pin not in self._driven and self.clock() - self._changed_at[pin] < self.rise_seconds
            return int(bool(self._levels[pin]) and not rising)

    def cleanup(self) -> None:
        """As in the real library, this leaves pins floating."""
        with self.lock:
            self._float(*self._claimed)
            self.end_process()

    # The world outside the process

    def power_on(self) -> None:
        with self.lock:
            self._driven: dict[int, bool] = {}
            self._pulls: dict[int, bool | None] = {pin: pin in HEADER.pulled_up for pin in HEADER.pins}
            self._settle(*HEADER.pins)
            self.end_process()

    def end_process(self) -> None:
        """The program has exited or been killed. Its outputs float, or without strict_gpiod stay driven."""
        with self.lock:
            if self.strict_gpiod:
                self._float(*self._driven)
        self._numbered = False
        self._claimed: set[int] = set()

    def switch(self, pin: int, other: int, closed: bool) -> None:
        """Close or open a switch between a pin and another pin, or GROUND."""
        with self.lock:
            for one, two in ((pin, other), (other, pin)):
                if closed:
                    self._switches[one].add(two)
                else:
                    self._switches[one].discard(two)
            self._settle(pin, other)

    def resistor(self, pin: int, ohms: float, to_supply: bool) -> None:
        """Fit a resistor from a pin to 3.3 V or to ground. Damp is one too, and infinite ohms are none."""
        with self.lock:
            self._resistors[pin, to_supply] = ohms
            self._settle(pin)

    def level(self, pin: int) -> bool | None:
        """What a meter would show: high, low, or None for a floating pin."""
        return self._levels[pin]

    def history(self, pin: int) -> list[tuple[float, bool | None]]:
        """The time and new level of each change."""
        with self.lock:
            return list(self._history[pin])

    def _float(self, *pins: int) -> None:
        for pin in pins:
            self._driven.pop(pin, None)
            self._pulls[pin] = None
        self._settle(*pins)

    def _pulled_level(self, wires: set[int]) -> bool | None:
        up, down = (
            sum(
                (self._pulls[wire] == high) / OWN_PULL_OHMS + 1 / self._resistors.get((wire, high), math.inf)
                for wire in wires
            )
            for high in (True, False)
        )
        if not up + down or LOW_BELOW <= up / (up + down) <= HIGH_ABOVE:
            return None
        return up > down

    def _settle(self, *pins: int) -> None:
        for pin in set(pins) - {GROUND}:
            net = self._net(pin)
            drives = {self._driven[wire] for wire in net if wire in self._driven}
            if GROUND in net:
                drives.add(False)
            if len(drives) > 1:
                raise RuntimeError(f"Short circuit: GPIO {sorted(net - {GROUND})} driven high and low")
            wires = net - {GROUND}
            level = drives.pop() if drives else self._pulled_level(wires)
            for wire in wires:
                if wire not in self._levels or self._levels[wire] != level:
                    self._levels[wire], self._changed_at[wire] = level, self.clock()
                    self._history[wire].append((self._changed_at[wire], level))
                    for watcher in self.watchers:
                        watcher(wire, self._changed_at[wire], level)

    def _net(self, pin: int) -> set[int]:
        net, edge = {pin}, {pin}
        while edge:
            edge = {far for near in edge - {GROUND} for far in self._switches[near]} - net
            net |= edge
        return net
