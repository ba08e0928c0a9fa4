"""The doctor's test of the admin port."""

import os
from pathlib import Path

from voicebooth.boards.pi.boot_settings import HEADER_UART

DEBUG_CONNECTOR = "ttyAMA10"  # of a Pi 5, where /dev/serial0 leads to it
CONSOLES = Path("/sys/class/tty/console/active")


def problem(port: Path) -> str:
    """Why a laptop could not use this port, or nothing."""
    device = port.resolve().name
    if device == DEBUG_CONNECTOR and port.name != device:
        return f'on a Pi 5 this is the debug connector; for the header, set admin_port = "{HEADER_UART}"'
    if CONSOLES.exists() and device in CONSOLES.read_text().split():
        return "a login console is on it; turn that off in raspi-config, and restart the Pi"
    if not (port.is_char_device() and os.access(port, os.R_OK | os.W_OK)):
        return "it is missing or not writable; has the Pi restarted since the wiring file was changed?"
    return ""
