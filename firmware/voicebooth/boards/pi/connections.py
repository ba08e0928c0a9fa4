"""A wiring file as the list that an installer wires from."""

from voicebooth.boards.pi.header import POSITIONS
from voicebooth.boards.wiring import Wiring

LOCK_ADVICE = {
    "fail-secure": "on the relay's NO contact, with the fire contact and any exit button in parallel",
    "fail-safe": "on the relay's NC contact, with the fire contact and any exit button in series",
}


def describe(wiring: Wiring) -> str:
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
    lines = [f"{'':15}GPIO  Header"]
    lines += [f"{name:15}{pin:4}  {POSITIONS[pin]:6}  {note}" for name, pin, note in rows]
    lines += ["", f"The {wiring.lock} lock goes {LOCK_ADVICE[wiring.lock]}."]
    if "outer_lock" in wiring.outputs:
        lines.append("The outer lock must be fail-safe, on its relay's NO contact.")
    lines.append(f"The way out is the {wiring.way_out}. It must work with the Pi unplugged.")
    if wiring.blind_spot():
        lines.append(wiring.blind_spot())
    return "\n".join(lines)
