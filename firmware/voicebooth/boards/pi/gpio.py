"""The pins, on the RPi.GPIO API. Nothing calls `cleanup`, which would leave the lock's pin floating."""

import contextlib
import tempfile
import time
from typing import Any

from voicebooth import errors

SETTLE_SECONDS = 0.02  # for a weak pull to move a long cable


def load_gpio() -> Any:
    try:
        # Importing lgpio makes a pipe in the working folder.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            from RPi import GPIO
    except (ImportError, RuntimeError) as error:
        raise errors.BoothError(
            errors.DEVICE,
            f"cannot use the pins ({error}); install python3-rpi-lgpio, or try `voicebooth sim`",
        ) from error
    return GPIO


class PiGpio:
    def __init__(self, gpio: Any) -> None:
        self._gpio = gpio
        gpio.setwarnings(False)  # it warns of the outputs that the last run left off
        try:
            gpio.setmode(gpio.BCM)
        except Exception as error:  # each library has a class of its own
            raise errors.BoothError(errors.DEVICE, f"cannot use the pins ({error}); try sudo") from error

    def make_output(self, pin: int, high: bool) -> None:
        self._set_up(pin, self._gpio.OUT, initial=int(high))

    def make_input(self, pin: int) -> None:
        self._set_up(pin, self._gpio.IN, pull_up_down=self._gpio.PUD_UP)

    def lacks_pull_up(self, pin: int) -> bool:
        """Whether an open contact's level follows the chip's own weak pulls, as it would follow damp."""
        levels = []
        for pull in (self._gpio.PUD_DOWN, self._gpio.PUD_UP):
            self._set_up(pin, self._gpio.IN, pull_up_down=pull)
            time.sleep(SETTLE_SECONDS)
            levels.append(self.read(pin))
        return levels == [False, True]

    def write(self, pin: int, high: bool) -> None:
        self._gpio.output(pin, int(high))

    def read(self, pin: int) -> bool:
        return bool(self._gpio.input(pin))

    def _set_up(self, pin: int, direction: int, **options: int) -> None:
        try:
            self._gpio.setup(pin, direction, **options)
        except Exception as error:
            raise errors.BoothError(
                errors.DEVICE, f"GPIO {pin}: {error}; is it taken by another program, or by config.txt?"
            ) from error
