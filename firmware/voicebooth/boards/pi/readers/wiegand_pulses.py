"""A Wiegand reader on the Pi. The kernel times and queues each pulse, so a busy program misses none."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any, Self

from voicebooth import errors, ticks
from voicebooth.boards.pi.board import ticks_ms
from voicebooth.boards.wiegand_reader import LOST, STEP_MS, WiegandReader
from voicebooth.boards.wiring import WiegandWiring

if TYPE_CHECKING:
    from voicebooth.boards.gpio import Gpio

QUEUE = 1024  # the most that the kernel allows
MOST_CHIPS = 32
RETRY_SECONDS = 2.0
COMPLAIN_SECONDS = 10.0

log = logging.getLogger(__name__)


def load_gpiod() -> Any:
    try:
        import gpiod.line
    except ImportError as error:
        raise errors.BoothError(errors.DEVICE, f"{error}; install voicebooth[wiegand]") from error
    return gpiod


def header_chip(gpiod: Any) -> str:
    """Its number differs between models and kernels."""
    for path in filter(gpiod.is_gpiochip_device, (f"/dev/gpiochip{n}" for n in range(MOST_CHIPS))):
        with gpiod.Chip(path) as chip:
            if chip.get_info().label.startswith("pinctrl-"):
                return str(path)
    raise errors.BoothError(errors.DEVICE, "no GPIO chip of a Raspberry Pi was found")


class KernelPulses:
    def __init__(self, gpiod: Any, d0: int, d1: int) -> None:
        settings = gpiod.LineSettings(edge_detection=gpiod.line.Edge.FALLING, bias=gpiod.line.Bias.PULL_UP)
        self._request = gpiod.request_lines(
            header_chip(gpiod), {(d0, d1): settings}, consumer="voicebooth", event_buffer_size=QUEUE
        )
        self._high = gpiod.line.Value.ACTIVE
        self._d1 = d1
        self._count = 0

    def now_us(self) -> int:
        return time.monotonic_ns() // 1000 % ticks.PERIOD

    def at_rest(self) -> bool:
        return all(value == self._high for value in self._request.get_values())

    def take(self) -> list[tuple[int, int]]:
        events: list[Any] = []
        while len(events) < QUEUE and self._request.wait_edge_events(0):
            events += self._request.read_edge_events()
        pulses: list[tuple[int, int]] = []
        for event in sorted(events, key=lambda event: event.global_seqno):
            pulse = (int(event.line_offset == self._d1), event.timestamp_ns // 1000 % ticks.PERIOD)
            # A full queue drops its oldest. That may cut the frame in hand, and the one of this pulse.
            pulses += [pulse] if event.global_seqno == self._count + 1 else [(LOST, 0), pulse, (LOST, 0)]
            self._count = event.global_seqno
        return pulses

    def close(self) -> None:
        self._request.release()


class PiWiegandReader:
    """Reads while it is entered. If the pins cannot be had, it is silent, and keeps trying."""

    tampered = False

    def __init__(
        self,
        gpio: "Gpio",
        wiring: WiegandWiring,
        deliver: Callable[[str], None],
        gpiod: Callable[[], Any] = load_gpiod,
    ) -> None:
        self._reader = WiegandReader(gpio, wiring, deliver)
        self.signal = self._reader.signal
        self._wiring = wiring
        self._gpiod = gpiod
        self._failure = ""
        self._logged, self._logged_at = "", -COMPLAIN_SECONDS
        self.listening = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="wiegand", daemon=True)

    @property
    def silent(self) -> bool:
        return bool(self._failure) or self._reader.silent

    @property
    def fault(self) -> str:
        return self._failure or self._reader.fault

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()

    def _supervise(self) -> None:
        while not self._closing.is_set():
            try:
                with closing(KernelPulses(self._gpiod(), self._wiring.d0, self._wiring.d1)) as pulses:
                    self._failure, self.listening = "", True
                    while not self._closing.wait(STEP_MS / 1000):
                        self._reader.step(pulses, ticks_ms())
                        self._log_fault()
            except Exception as error:  # whatever it is, it must become an alarm
                self._failure, self.listening = f"its pins cannot be read: {error}", False
                self._log_fault()
                self._closing.wait(RETRY_SECONDS)

    def _log_fault(self) -> None:
        if self.fault != self._logged and time.monotonic() - self._logged_at >= COMPLAIN_SECONDS:
            self._logged = self.fault
            if self._logged:
                self._logged_at = time.monotonic()
                log.error("Wiegand reader: %s", self._logged)
