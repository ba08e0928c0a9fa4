"""A wiring file as the list that an installer wires from."""

from voicebooth.boards.pi.header import POSITIONS
from voicebooth.boards.pi.wiring_file import Devices
from voicebooth.boards.wiring import Wiring

WIEGAND_WARNING = (
    "Wiegand is not encrypted: card numbers and PINs can be read off its cable, and cards cloned."
)
LOCK_ADVICE = {
    "fail-secure": "on the relay's NO contact, with the fire contact and any exit button in parallel",
    "fail-safe": "on the relay's NC contact, with the fire contact and any exit button in series",
}


def describe(wiring: Wiring, devices: Devices) -> str:
    rows = [
        (
            name,
            line.pin,
            "active high, with a pull-down" if line.active_high else "active low, with a pull-up",
        )
        for name, line in wiring.outputs.items()
    ]
    rows += [
        (
            name,
            line.pin,
            f"to ground, {'closed' if line.active_high else 'open'} at rest, with a 1 kilohm pull-up",
        )
        for name, line in wiring.inputs.items()
    ]
    rows += [(f"row {n + 1}", pin, " ".join(wiring.labels[n])) for n, pin in enumerate(wiring.rows)]
    rows += [
        (f"column {n + 1}", pin, " ".join(row[n] for row in wiring.labels))
        for n, pin in enumerate(wiring.columns)
    ]
    if reader := wiring.wiegand:
        rows += [
            (f"reader D{n}", pin, "through a buffer: the reader's 5 V would harm the pin")
            for n, pin in enumerate((reader.d0, reader.d1))
        ]
        outputs = {"reader LED": reader.led, "reader beeper": reader.beeper}
        rows += [(name, pin, "through a transistor") for name, pin in outputs.items() if pin is not None]
    lines = [f"{'':15}GPIO  Header"]
    lines += [f"{name:15}{pin:4}  {POSITIONS[pin]:6}  {note}" for name, pin, note in rows]
    lines += ["", f"The {wiring.lock} lock goes {LOCK_ADVICE[wiring.lock]}."]
    if "outer_lock" in wiring.outputs:
        lines.append("The outer lock must be fail-safe, on its relay's NO contact.")
    lines.append(f"The way out is the {wiring.way_out}. It must work with the Pi unplugged.")
    if wiring.blind_spot():
        lines.append(wiring.blind_spot())
    return "\n".join(lines + _reader_notes(wiring, devices))


def _reader_notes(wiring: Wiring, devices: Devices) -> list[str]:
    notes = []
    if wiring.wiegand:
        notes.append(WIEGAND_WARNING)
        if not wiring.wiegand.keypad and not wiring.rows:
            notes.append("There is no keypad, so only a mode that asks for no PIN can admit anybody.")
    for name, line in (("reader", devices.osdp_reader), ("panel", devices.osdp_panel)):
        if line:
            notes.append(
                f"The OSDP {name} is on {line.port}, with address {line.address} at {line.baud} baud."
            )
            notes.append(
                f"Pair it once, with: sudo voicebooth-pi doctor --only {name}"
                if line.secure_channel
                else "Its Secure Channel is off, so whoever reaches its cable can read and forge cards."
            )
    if devices.osdp_panel:
        notes.append(
            "The panel releases the lock for an entry. The booth's relay still serves every other cause."
        )
    return notes
