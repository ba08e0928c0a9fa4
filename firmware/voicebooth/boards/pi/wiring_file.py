"""Reads the Pi's wiring file: the pins, which all boards describe alike, and the Pi's own devices."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from voicebooth import errors
from voicebooth.boards.gpio import Header
from voicebooth.boards.pi.header import HEADER, I2S_PINS
from voicebooth.boards.pi.readers.osdp_line import OsdpLine, osdp_line
from voicebooth.boards.wiring import Wiring, refusal, table

EXAMPLE = Path(__file__).with_name("wiring.toml")
MAX_BYTES = 64 * 1024
MAX_DOTS = 120
KINDS = {str: "text in quotes, and not empty", int: "a whole number above 0", bool: "true or false"}

Checked = TypeVar("Checked")


@dataclass(frozen=True)
class Devices:
    microphone: str = "USB"
    speaker: str = "USB"
    i2s: bool = False
    i2s_overlay: str = "googlevoicehat-soundcard"
    admin_port: str = "/dev/ttyGS0"
    baud: int = 115200
    clock: str = "/dev/rtc0"
    charge_clock_cell: bool = False
    # These two have sections of their own.
    osdp_reader: OsdpLine | None = None
    osdp_panel: OsdpLine | None = None


def load_wiring(path: Path | str = EXAMPLE) -> tuple[Wiring, Devices]:
    return read_wiring_file(path, _for_a_pi)


def parse_wiring(text: str) -> tuple[Wiring, Devices]:
    return _for_a_pi(_description(text))


def read_wiring_file(path: Path | str, check: Callable[[dict[str, Any]], Checked]) -> Checked:
    """What `check` makes of the file's tables. Every refusal names the file."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise errors.BoothError(errors.TOO_LARGE, f"a wiring file is at most {MAX_BYTES // 1024} kB")
        return check(_description(data.decode("utf-8-sig")))
    except OSError as error:
        raise errors.BoothError(errors.NOT_FOUND, f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise errors.BoothError(errors.INVALID, f"{path}: save the file as UTF-8") from error
    except errors.BoothError as error:
        raise errors.BoothError(error.code, f"{path}: {error.message}") from error


def _description(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        # tomllib's memory grows with the square of a dotted key's length.
        if line.count(".") > MAX_DOTS:
            raise refusal(f"line {number}", f"has over {MAX_DOTS} dots, and no key is nested so deeply")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise refusal("not valid TOML", str(error)) from error


def _for_a_pi(description: dict[str, Any]) -> tuple[Wiring, Devices]:
    lines: dict[str, Any] = {
        "osdp_reader": osdp_line(description, "osdp_reader"),
        "osdp_panel": osdp_line(description, "osdp_panel", "bits"),
    }
    known = [field.name for field in fields(Devices) if field.name not in lines]
    given = table("devices", description.get("devices", {}), known)
    for name, value in given.items():
        kind = type(getattr(Devices, name))
        if type(value) is not kind or (kind is str and not value.strip()) or (kind is int and value <= 0):
            raise refusal(f"devices.{name}", f"must be {KINDS[kind]}")
    devices = Devices(**(given | lines))
    users = {devices.admin_port: "devices.admin_port"}
    for name, line in lines.items():
        if line and users.setdefault(line.port, name) != name:
            raise refusal(f"{name}.port", f"{line.port} is also used by {users[line.port]}")
    if not re.fullmatch(r"[\w,=-]{1,80}", devices.i2s_overlay, re.ASCII):  # it becomes a line of config.txt
        raise refusal("devices.i2s_overlay", 'must be as written after dtoverlay= in config.txt, or "none"')
    reserved = HEADER.reserved | {pin: "I2S sound (devices.i2s)" for pin in I2S_PINS if devices.i2s}
    return Wiring(description, Header(HEADER.pins, HEADER.pulled_up, reserved)), devices
