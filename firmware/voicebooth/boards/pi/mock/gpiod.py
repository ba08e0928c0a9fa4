"""Stands in for the gpiod module, on the mock GPIO's pins: the kernel's timed queue of falling edges."""

from collections import deque
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

from voicebooth.boards.pi.mock.gpio import MockGPIO

CHIPS = {"/dev/gpiochip0": "raspberrypi-exp-gpio", "/dev/gpiochip4": "pinctrl-rp1"}
MOST_QUEUED = 1024
READ_AT_ONCE = 64


class MockRequest:
    def __init__(self, gpio: MockGPIO, pins: tuple[int, ...], size: int) -> None:
        self._gpio = gpio
        self._pins = pins
        self._queue: deque[SimpleNamespace] = deque(maxlen=min(size, MOST_QUEUED))  # drops its oldest
        self._count = 0
        gpio.watchers.append(self._on_change)

    def wait_edge_events(self, timeout: float) -> bool:
        if timeout:
            raise ValueError("Waiting is not modelled")
        with self._gpio.lock:
            return bool(self._queue)

    def read_edge_events(self) -> list[SimpleNamespace]:
        with self._gpio.lock:
            return [self._queue.popleft() for _ in range(min(READ_AT_ONCE, len(self._queue)))]

    def get_values(self) -> list[bool]:
        return [self._gpio.level(pin) is not False for pin in self._pins]

    def release(self) -> None:
        self._gpio.watchers.remove(self._on_change)

    def _on_change(self, pin: int, at: float, level: bool | None) -> None:
        if pin in self._pins and level is False:
            self._count += 1
            edge = SimpleNamespace(line_offset=pin, timestamp_ns=round(at * 1e9), global_seqno=self._count)
            self._queue.append(edge)


class MockGpiod:
    LineSettings = SimpleNamespace
    line = SimpleNamespace(
        Edge=SimpleNamespace(FALLING="falling"),
        Bias=SimpleNamespace(PULL_UP="up"),
        Value=SimpleNamespace(ACTIVE=True),
    )

    def __init__(self, gpio: MockGPIO) -> None:
        self._gpio = gpio

    def is_gpiochip_device(self, path: str) -> bool:
        return path in CHIPS

    def Chip(self, path: str) -> Any:
        return nullcontext(SimpleNamespace(get_info=lambda: SimpleNamespace(label=CHIPS[path])))

    def request_lines(
        self, path: str, config: dict[tuple[int, ...], Any], consumer: str, event_buffer_size: int
    ) -> MockRequest:
        ((pins, settings),) = config.items()
        if not CHIPS[path].startswith("pinctrl-") or settings.edge_detection != self.line.Edge.FALLING:
            raise OSError(22, "Invalid argument")
        return MockRequest(self._gpio, pins, event_buffer_size)
