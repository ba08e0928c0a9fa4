"""Draws the diagrams beside this file. Needs schemdraw:  python hw/diagrams/draw.py"""

from pathlib import Path

import schemdraw
import schemdraw.elements as part

from voicebooth.boards.pi.header import POSITIONS
from voicebooth.boards.pi.mock.door import fitted
from voicebooth.boards.pi.wiring_file import parse_wiring
from voicebooth.doors.state_machine import Inputs, Outputs

PITCH = 1.0  # between the wires of the overview
LOADS = {
    "lock": "relay driver: the lock",
    "outer_lock": "relay driver: the outer lock",
    "alarm": "relay driver: the siren",
    "duress": "relay driver: a monitoring panel",
    "light": "330 Ω and an LED",
    "buzzer": "transistor and buzzer",
}
BREAKERS = (
    "fire relay\nopens on fire",
    "break-glass\nopens if hit",
    "exit button\nopens if pressed",
    "key switch\nopens if turned",
)


def sheet(name: str) -> schemdraw.Drawing:
    path = Path(__file__).with_name(f"{name}.svg")
    return schemdraw.Drawing(
        canvas="svg", file=str(path), show=False, bgcolor="white", font="sans-serif", fontsize=12, margin=0.6
    )


def text(x: float, y: float, words: str, align: str = "left", size: int = 12) -> None:
    part.Label().at((x, y)).right().label(words, halign=align, valign="center", ofst=0, fontsize=size)


def wire(*points: tuple[float, float]) -> None:
    for start, end in zip(points, points[1:]):
        part.Line().endpoints(start, end)


def box(left: float, top: float, right: float, bottom: float) -> None:
    wire((left, top), (right, top), (right, bottom), (left, bottom), (left, top))


def contact(x: float, y: float, closed: bool, label: str = "") -> None:
    """Three units long, drawn as it rests."""
    part.Switch(nc=closed).endpoints((x, y), (x + 3, y)).label(label, ofst=0.3)


def coil(x: float, top: float, label: str, diode: str) -> None:
    """Three units high, with its flyback diode."""
    part.Inductor2(loops=3).endpoints((x, top), (x, top - 3)).dot().idot()
    text(x - 0.6, top - 1.5, label, "right")
    wire((x, top), (x + 1.5, top))
    wire((x, top - 3), (x + 1.5, top - 3))
    part.Diode().endpoints((x + 1.5, top - 3), (x + 1.5, top))
    text(x + 2, top - 1.5, diode)


def overview() -> None:
    """The example wiring file with everything fitted."""
    wiring, _ = parse_wiring(fitted(*Inputs.NAMES, *Outputs.NAMES))
    left = [(f"row {n + 1}", pin) for n, pin in enumerate(wiring.rows)]
    left += [(f"column {n + 1}", pin) for n, pin in enumerate(wiring.columns)]
    bottom = -PITCH * (len(wiring.outputs) + len(wiring.inputs) + 2)

    def pin_name(pin: int) -> str:
        return f"GPIO {pin} (pin {POSITIONS[pin]})"

    with sheet("wiring"):
        box(0, 1, 8, bottom)
        text(4, 0.3, "Raspberry Pi, on the secure side", "center", 16)
        for row, (name, line) in enumerate([*wiring.outputs.items(), *wiring.inputs.items()], 1):
            y = -PITCH * row
            text(7.8, y, pin_name(line.pin), "right")
            if name in LOADS:
                part.Arrow().endpoints((8, y), (9.5, y))
                text(9.8, y, LOADS[name])
            else:
                part.Resistor().endpoints((8, y), (10, y))
                contact(10, y, line.active_high)
                wire((13, y), (13, y - PITCH))
                part.Dot().at((13, y))
                text(13.4, y, name)
        text(7.8, bottom + PITCH, "GND (pin 39)", "right")
        wire((8, bottom + PITCH), (13, bottom + PITCH))

        box(-6.5, -0.4, -3, -PITCH * len(left) - 0.6)
        text(-5.7, -PITCH * 4, "Keypad", "center")
        for row, (name, pin) in enumerate(left, 1):
            text(0.2, -PITCH * row, pin_name(pin))
            part.Resistor().endpoints((-3, -PITCH * row), (0, -PITCH * row))
            text(-3.2, -PITCH * row, name, "right")
        others = {
            "SDA, SCL (pins 3, 5)": "DS3231 battery clock",
            "3.3 V, GND (pins 1, 9)": "its power",
            "USB-A": "microphone and speaker",
            "USB-C": "admin laptop (no 5 V wire)",
            "5 V, GND (pins 2, 6)": "converter from the 12 V supply",
        }
        for row, (pins, device) in enumerate(others.items(), len(left) + 3):
            text(0.2, -PITCH * row, pins)
            wire((-1, -PITCH * row), (0, -PITCH * row))
            text(-1.2, -PITCH * row, device, "right")
        text(
            4,
            bottom - 0.8,
            "All resistors are 1 kΩ. Contacts are drawn at rest, with the doors shut.\n"
            "Each contact also needs the pull-up of the contact diagram.",
            "center",
        )


def driver() -> None:
    with sheet("driver"):
        part.Dot(open=True).at((0, 0)).label("GPIO 17", "left")
        wire((0, 0), (1.5, 0))
        part.Resistor().endpoints((1.5, 0), (1.5, -3)).idot()
        text(1, -1.5, "10 kΩ\npull-down", "right")
        part.Resistor().endpoints((1.5, 0), (5.5, 0)).label("1 kΩ")
        transistor = part.BjtNpn(circle=True).at((5.5, 0)).right().label("BC337")
        x = transistor.collector.x
        wire(transistor.emitter, (x, -3), (1.5, -3))
        part.Dot().at((x, -3))
        part.Ground().at((x, -3)).right()
        wire(transistor.collector, (x, 1.5))
        coil(x, 4.5, "relay coil\n5 V, up to 80 mA", "1N4148\nflyback diode")
        part.Vdd().at((x, 4.5)).right().label("+5 V")


def contact_input() -> None:
    with sheet("contact"):
        part.Dot(open=True).at((0, 0)).label("GPIO 4", "left")
        part.Resistor().endpoints((0, 0), (3.5, 0)).label("1 kΩ")
        part.Resistor().endpoints((3.5, 0), (3.5, 3)).idot()
        text(4, 1.5, "1 kΩ pull-up,\nin the Pi's box")
        part.Vdd().at((3.5, 3)).right().label("+3.3 V (pin 17)")
        wire((3.5, 0), (8, 0))
        text(6, -0.5, "cable", "center")
        contact(8, 0, False, "exit button")
        wire((11, 0), (11, -2), (0, -2))
        part.Dot(open=True).at((0, -2)).label("GND", "left")


def wiegand_reader() -> None:
    with sheet("wiegand"):
        box(-4, 1, 0, -13)
        text(-2, 0.3, "Reader", "center", 16)
        text(-0.2, -1.5, "D0 (green)", "right")
        wire((0, -1.5), (4, -1.5))
        text(2, -1, "cable", "center")
        part.Resistor().endpoints((4, -1.5), (7, -1.5)).label("1 kΩ")
        part.Resistor().endpoints((7, -1.5), (7, -4)).idot()
        text(7.5, -2.9, "100 kΩ: a cut\nwire reads low")
        part.Ground().at((7, -4)).right()
        wire((7, -1.5), (11, -1.5))
        box(11, -0.5, 14, -2.5)
        text(12.5, -1.5, "74LVC2G17\nhalf", "center")
        part.Vdd().at((12.5, -0.5)).right().label("+3.3 V")
        part.Ground().at((12.5, -2.5)).right()
        wire((14, -1.5), (16, -1.5))
        part.Dot(open=True).at((16, -1.5)).label("GPIO 26", "right")
        text(-0.2, -5.5, "D1 (white)", "right")
        part.Arrow().endpoints((0, -5.5), (1.5, -5.5))
        text(1.8, -5.5, "the same, through the other half, to GPIO 20")

        text(-0.2, -7, "green LED", "right")
        part.Dot(open=True).at((16, -8)).label("GPIO 19", "right")
        wire((16, -8), (14, -8))
        part.Resistor().endpoints((14, -8), (14, -10)).idot()
        text(14.5, -9, "10 kΩ")
        part.Resistor().endpoints((14, -8), (10, -8)).label("1 kΩ")
        transistor = part.BjtNpn(circle=True).at((10, -8)).right().reverse().anchor("base")
        x = transistor.collector.x
        text(x - 0.6, -8, "BC337", "right")
        wire(transistor.collector, (x, -7), (0, -7))
        wire(transistor.emitter, (x, -10), (14, -10))
        part.Ground().at((x, -10)).right()
        for y, name, goes in (
            (-9.5, "beeper", "the same, from GPIO 18"),
            (-11.3, "+12 V (red)", "the 12 V supply, through a 0.5 A fuse of its own"),
            (-12.3, "0 V (black)", "the supply's 0 V, and GND"),
        ):
            text(-0.2, y, name, "right")
            part.Arrow().endpoints((0, y), (1.5, y))
            text(1.8, y, goes)
        text(
            -4,
            -14.2,
            "All but the reader is in the Pi's box. D0 and D1 must rest at 3 to 5.5 V: measure them first.\n"
            "If the reader has no pull-ups, fit 4.7 kΩ from each to 5 V at the reader's end.",
        )


def osdp_lines() -> None:
    def line(y: float, title: str, other_end: str, wires: tuple[str, ...]) -> None:
        text(0, y + 1.6, title, size=15)
        box(0, y + 0.7, 5, y - 3.7)
        text(2, y - 1.5, "isolated\nUSB to RS-485\nadapter", "center")
        wire((-1, y - 1.5), (0, y - 1.5))
        text(-1.2, y - 1.5, "the Pi's\nUSB-A", "right")
        box(15, y + 0.7, 20, y - 3.7)
        text(18, y - 1.5, other_end, "center")
        for down, name in zip((0, 2, 3), wires):
            wire((5, y - down), (15, y - down))
            text(4.8, y - down, name, "right")
            text(15.2, y - down, name)
        for x in (6, 14):
            part.Resistor().endpoints((x, y), (x, y - 2)).dot().idot()
        text(6.5, y - 1, "120 Ω")
        text(13.5, y - 1, "120 Ω", "right")
        text(10, y + 0.4, "one twisted pair", "center")

    with sheet("osdp"):
        line(0, "A reader: [osdp_reader]", "reader, on\n12 V through\nits own fuse", ("A", "B", "0 V"))
        line(-7, "Another maker's panel: [osdp_panel]", "the panel's\nreader port", ("A", "B", "0 V"))
        text(
            0,
            -12,
            "Makers disagree on which wire is A: if nothing answers, swap the two. Many devices have the\n"
            "120 Ω built in. The exit button and the fire release stay in the lock's own circuit.",
        )


def lock_circuits() -> None:
    def series(y: float, title: str, relay: str, closed: bool) -> None:
        text(-1, y + 2.3, title, size=15)
        part.Dot(open=True).at((0, y)).label("+12 V", "left")
        part.Fuse().endpoints((0, y), (2.5, y)).label("1 A")
        for n, name in enumerate(BREAKERS):
            contact(2.5 + 3 * n, y, True, name)
        contact(14.5, y, closed, relay)
        back(y, "magnet")

    def back(y: float, lock: str) -> None:
        wire((17.5, y), (18.5, y))
        coil(18.5, y, lock, "1N4004, or the\nmaker's varistor")
        wire((18.5, y - 3), (0, y - 3))
        part.Dot(open=True).at((0, y - 3)).label("0 V", "left")

    with sheet("locks"):
        series(0, "Fail-safe lock: any open contact releases it", "booth's relay\nCOM and NC", True)

        text(
            -1, -4.7, "Fail-secure lock: any closed contact releases it, and the handle always does", size=15
        )
        part.Dot(open=True).at((0, -8.2)).label("+12 V", "left")
        part.Fuse().endpoints((0, -8.2), (2.5, -8.2)).label("1 A")
        wire((2.5, -8.2), (5, -8.2))
        wire((11, -8.2), (17.5, -8.2))
        for n, name in enumerate(
            ("fire relay: closes on fire", "booth's relay: COM and NO", "exit button: closes if pressed")
        ):
            y = -6.6 - 1.6 * n
            wire((5, -8.2), (5, y), (6.5, y))
            contact(6.5, y, False, name)
            wire((9.5, y), (11, y), (11, -8.2))
        for x in (5, 11):
            part.Dot().at((x, -8.2))
        back(-8.2, "strike")

        series(
            -15.2,
            "Outer door of a two-door booth: free unless the Pi locks it",
            "outer relay\nCOM and NO",
            False,
        )


if __name__ == "__main__":
    overview()
    driver()
    contact_input()
    lock_circuits()
    wiegand_reader()
    osdp_lines()
