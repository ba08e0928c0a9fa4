"""Wiring files for the tests, all derived from the shipped example."""

from voicebooth.boards.pi.mock.door import fitted
from voicebooth.boards.pi.wiring_file import parse_wiring
from voicebooth.doors.state_machine import Inputs, Outputs

PLAIN = fitted()
EVERYTHING = fitted(*Inputs.NAMES, *Outputs.NAMES)


def edited(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


ACTIVE_LOW = edited(PLAIN, "\nlock = 17", '\nlock = { pin = 4, active = "low" }')
MAGNET = edited(
    edited(fitted("exit_button", "door_open", "fire", "alarm"), 'lock = "fail-secure"', 'lock = "fail-safe"'),
    '\nway_out = "handle"',
    '\nway_out = "button"',
)
ALL = {"plain": PLAIN, "active-low": ACTIVE_LOW, "magnet": MAGNET, "two doors": EVERYTHING}


def wiring(text):
    return parse_wiring(text)[0]
