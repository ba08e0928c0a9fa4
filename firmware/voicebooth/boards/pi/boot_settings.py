"""The lines of config.txt that depend on the wiring file. systemd rewrites them whenever that is saved."""

import os
from pathlib import Path

from voicebooth.boards.pi.wiring_file import Devices
from voicebooth.boards.wiring import Wiring

FILE = "voicebooth-devices.txt"
HEADER_UART = "/dev/ttyAMA0"  # of a Pi 5
VOICE_HAT = "googlevoicehat-soundcard"
VOICE_HAT_PIN = 16  # that overlay takes it, to switch its amplifier


def overlay_clash(wiring: Wiring, devices: Devices) -> str:
    """Why the I2S overlay is left out, if it is. With it, the booth could not set up its pins."""
    user = wiring.users.get(VOICE_HAT_PIN)
    if not (devices.i2s and devices.i2s_overlay == VOICE_HAT and user):
        return ""
    return (
        f"the I2S overlay {VOICE_HAT} is not installed, because it takes GPIO {VOICE_HAT_PIN} from {user}; "
        "move that wire to another pin, or set devices.i2s_overlay"
    )


def text(wiring: Wiring, devices: Devices) -> str:
    lines = ["# Written from the wiring file by `voicebooth-pi boot-settings`. Do not edit.", "[pi5]"]
    osdp_ports = [line.port for line in (devices.osdp_reader, devices.osdp_panel) if line]
    if HEADER_UART in (devices.admin_port, *osdp_ports):
        lines.append("dtparam=uart0=on")
    if devices.charge_clock_cell:
        lines.append("dtparam=rtc_bbat_vchg=3000000")
    lines.append("[all]")
    if devices.i2s and devices.i2s_overlay != "none" and not overlay_clash(wiring, devices):
        lines.append(f"dtoverlay={devices.i2s_overlay}")
    return "\n".join(lines) + "\n"


def are_current(wiring: Wiring, devices: Devices, boot: Path) -> bool:
    return (boot / FILE).exists() and (boot / FILE).read_text() == text(wiring, devices)


def write(wiring: Wiring, devices: Devices, boot: Path) -> None:
    new = boot / f"{FILE}.new"
    with new.open("w") as file:
        print(text(wiring, devices), end="", file=file, flush=True)
        os.fsync(file)
    new.replace(boot / FILE)
