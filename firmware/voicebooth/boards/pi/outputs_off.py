"""Switches the outputs off after the booth has died, in case the kernel has left a pin driven.

strict_gpiod frees them too, but only from the first boot after the install.
The levels come from a note that the booth left at its start. The wiring file may have been edited since.
"""

import json
from pathlib import Path
from typing import Any

from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.wiring import Wiring

NOTE = "off-levels.json"


def save_off_levels(wiring: Wiring, runtime: Path) -> None:
    runtime.mkdir(0o700, parents=True, exist_ok=True)
    (runtime / NOTE).write_text(json.dumps({"version": 1, "levels": wiring.off_levels()}))


def switch_outputs_off(gpio: Any, runtime: Path) -> None:
    if not (runtime / NOTE).exists():
        return  # the booth never got as far as its pins
    pins = PiGpio(gpio)
    for pin, high in json.loads((runtime / NOTE).read_text())["levels"].items():
        pins.make_output(int(pin), high)
