"""Starts the reader and the panel's line that a wiring file declares, until the stack is closed."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicebooth.boards.panel import Panel
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.pi.readers.osdp_keys import key_file
from voicebooth.boards.pi.readers.osdp_panel import OsdpPanel
from voicebooth.boards.pi.readers.osdp_reader import OsdpReader
from voicebooth.boards.pi.readers.wiegand_pulses import PiWiegandReader
from voicebooth.boards.pi.wiring_file import Devices
from voicebooth.boards.wiring import Wiring

if TYPE_CHECKING:
    from voicebooth.hardware import AccessPanel, CardReader


def attach_readers(
    stack: ExitStack, gpio: Any, wiring: Wiring, devices: Devices, state: Path, panel: Panel
) -> "tuple[CardReader | None, AccessPanel | None]":
    reader: CardReader | None = None
    access_panel = None
    if wiring.wiegand:
        reader = stack.enter_context(PiWiegandReader(PiGpio(gpio), wiring.wiegand, panel.keypad.add))
    if devices.osdp_reader:
        reader = osdp_reader = OsdpReader(devices.osdp_reader, key_file(state, "reader"), panel.keypad.add)
        stack.enter_context(osdp_reader.link)
    if devices.osdp_panel:
        inputs = panel.contacts.inputs
        access_panel = OsdpPanel(devices.osdp_panel, key_file(state, "panel"), lambda: inputs.tamper)
        stack.enter_context(access_panel.link)
    return reader, access_panel
