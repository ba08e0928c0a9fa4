"""Which pin does what. Built from a wiring file's tables; anything unsafe or unknown is refused by name."""

from voicebooth import errors
from voicebooth.doors.state_machine import Inputs, Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from voicebooth.boards.gpio import Header

VERSION = 1
USED_KEYS = "0123456789*#"  # in the order of their Wiegand codes
CARD_BITS = (26, 34, 37)
KEY_BITS = (4, 8)
SECTIONS = ("door", "outputs", "inputs", "keypad", "devices", "wiegand", "osdp_reader", "osdp_panel")

# Every switch runs from its pin to ground. A cut cable must never read as a pressed button, nor silence a
# fire or tamper loop, so only these leave the choice. The first is the default.
NORMALLY = {
    "exit_button": ("open",),
    "exit_sensor": ("open",),
    "pair_button": ("open",),
    "fire": ("closed",),
    "tamper": ("closed",),
    "door_open": ("closed", "open"),
    "outer_open": ("closed", "open"),
    "second_person": ("closed", "open"),
}
# What a wrong pull would do at every boot. A light or a buzzer may be on for a few seconds.
HARM_AT_POWER_ON = {
    "lock": "release the door",
    "outer_lock": "lock people in",
    "alarm": "sound the siren",
    "duress": "raise the silent alarm",
}


def refusal(name: str, problem: str) -> errors.BoothError:
    return errors.BoothError(errors.INVALID, f"{name}: {problem}")


def table(name: str, value: object, known: "Sequence[str]") -> "dict[str, Any]":
    if not isinstance(value, dict):
        raise refusal(name, f"must be a section, [{name}]")
    for key in value:
        if key not in known:
            raise refusal(f"{name}.{key}" if name else key, "unknown key; known here: " + ", ".join(known))
    return value


def choice(name: str, value: object, allowed: "Sequence[str]") -> str:
    if isinstance(value, str) and value.strip().lower() in allowed:
        return value.strip().lower()
    raise refusal(name, "must be " + " or ".join(f'"{word}"' for word in allowed))


def one_of(name: str, value: object, allowed: "Sequence[int]") -> int:
    if type(value) is not int or value not in allowed:
        raise refusal(name, "must be " + " or ".join(str(number) for number in allowed))
    return value


class WiegandWiring:
    def __init__(self, section: object, claim: "Callable[[str, object], int]") -> None:
        given = table("wiegand", section, ("d0", "d1", "bits", "keypad", "led", "beeper"))
        self.d0, self.d1 = (claim("wiegand." + name, given.get(name)) for name in ("d0", "d1"))
        self.led, self.beeper = (
            claim("wiegand." + name, given[name]) if name in given else None for name in ("led", "beeper")
        )
        # Only the declared lengths are read, so that a long frame cut short cannot pass for a shorter one.
        bits = given.get("bits", CARD_BITS[0])
        lengths = bits if bits and isinstance(bits, list) else [bits]
        self.bits = [one_of("wiegand.bits", length, CARD_BITS) for length in lengths]
        self.keypad = one_of("wiegand.keypad", given["keypad"], KEY_BITS) if "keypad" in given else 0

    def output_pins(self) -> list[int]:
        return [pin for pin in (self.led, self.beeper) if pin is not None]


class Line:
    """A pin, and its level when an input is active or an output's driver is energised."""

    def __init__(self, pin: int, active_high: bool) -> None:
        self.pin = pin
        self.active_high = active_high


class Wiring:
    def __init__(self, description: "dict[str, Any]", header: "Header") -> None:
        self._header = header
        self.users: dict[int, str] = {}  # pin: its key in the file
        version = description.get("version")
        if isinstance(version, int) and version > VERSION:
            raise errors.BoothError(errors.NEWER_FORMAT, f"version: {version} needs a newer voicebooth")
        if version != VERSION:
            raise refusal("version", f"the file must start with version = {VERSION}")
        table("", description, ("version",) + SECTIONS)

        door = table("door", description.get("door", {}), ("lock", "way_out"))
        self.lock = choice("door.lock", door.get("lock"), ("fail-secure", "fail-safe"))
        self.way_out = choice("door.way_out", door.get("way_out"), ("handle", "button"))
        outputs = table("outputs", description.get("outputs", {}), Outputs.NAMES)
        self.outputs = {name: self._output(name, value) for name, value in outputs.items()}
        inputs = table("inputs", description.get("inputs", {}), Inputs.NAMES)
        self.inputs = {name: self._input(name, value) for name, value in inputs.items()}
        self.wiegand = (
            WiegandWiring(description["wiegand"], self._claim) if "wiegand" in description else None
        )
        if self.wiegand and "osdp_reader" in description:
            raise refusal("osdp_reader", "a booth has one reader, so leave out this section or [wiegand]")
        self.rows: list[int] = []
        self.columns: list[int] = []
        self.labels: list[str] = []
        self.settle_ms = 2
        if "keypad" in description or not (self.wiegand or "osdp_reader" in description):
            self._keypad(
                table("keypad", description.get("keypad", {}), ("rows", "columns", "keys", "settle_ms"))
            )
        self._check_doors()
        self._panel_watches_door = "osdp_panel" in description
        if self._panel_watches_door and "door_open" in self.inputs:
            raise refusal(
                "inputs.door_open",
                "belongs on the panel, which drives the lock; here, each entry would look like a forced door",
            )

    def off_levels(self) -> dict[int, bool]:
        """Every output with its driver off: the secure door locked and the outer door free."""
        levels = {line.pin: not line.active_high for line in self.outputs.values()}
        for pin in self.wiegand.output_pins() if self.wiegand else ():
            levels[pin] = False
        return levels

    def has_unseen_handle(self) -> bool:
        return self.way_out == "handle" and "exit_sensor" not in self.inputs

    def blind_spot(self) -> str:
        """Which door alarms this wiring cannot give, and what would mend that."""
        if self._panel_watches_door:
            return ""
        if "door_open" not in self.inputs:
            also = ", and inputs.exit_sensor" if self.has_unseen_handle() else ""
            return f"A forced or propped door raises no alarm. For that, fit inputs.door_open{also}."
        if self.has_unseen_handle():
            return (
                "A forced door raises no alarm, because it looks like somebody leaving by the handle. "
                "For that, fit a handle switch or an exit sensor as inputs.exit_sensor."
            )
        return ""

    def _claim(self, name: str, pin: object) -> int:
        if not isinstance(pin, int) or isinstance(pin, bool) or pin not in self._header.pins:
            raise refusal(name, f"{pin!r} is not a GPIO number of this board")
        if pin in self._header.reserved:
            raise refusal(name, f"GPIO {pin} is kept for {self._header.reserved[pin]}")
        if pin in self.users:
            raise refusal(name, f"GPIO {pin} is also used by {self.users[pin]}")
        self.users[pin] = name
        return pin

    def _line(self, name: str, value: object, option: str, allowed: "Sequence[str]") -> tuple[int, str]:
        fields = table(name, value if isinstance(value, dict) else {"pin": value}, ("pin", option))
        pin = self._claim(name, fields.get("pin"))
        return pin, choice(f"{name}.{option}", fields.get(option, allowed[0]), allowed)

    def _output(self, name: str, value: object) -> Line:
        pin, active = self._line("outputs." + name, value, "active", ("high", "low"))
        line = Line(pin, active == "high")
        pulled_up = self._header.pulled_up
        if name in HARM_AT_POWER_ON and (pin in pulled_up) == line.active_high:
            free = [other for other in self._header.pins if other not in self._header.reserved]
            safe = ", ".join(str(other) for other in free if (other in pulled_up) != line.active_high)
            raise refusal(
                "outputs." + name,
                f"GPIO {pin} is pulled {active} at power-on, which would {HARM_AT_POWER_ON[name]}; "
                + (f"an active-{active} driver needs one of {safe}" if safe else "use another driver"),
            )
        return line

    def _input(self, name: str, value: object) -> Line:
        pin, normally = self._line("inputs." + name, value, "normally", NORMALLY[name])
        return Line(pin, normally == "closed")

    def _keypad(self, keypad: "dict[str, Any]") -> None:
        self.rows = self._pin_list("keypad.rows", keypad.get("rows"))
        self.columns = self._pin_list("keypad.columns", keypad.get("columns"))
        keys = keypad.get("keys", ["123", "456", "789", "*0#"])
        if (
            not isinstance(keys, list)
            or len(keys) != len(self.rows)
            or any(not isinstance(row, str) or len(row) != len(self.columns) for row in keys)
        ):
            raise refusal("keypad.keys", f"must be {len(self.rows)} strings of {len(self.columns)} keys")
        every = "".join(keys)
        for key in USED_KEYS + every:
            if every.count(key) != 1:
                raise refusal("keypad.keys", f"must have the key {key!r} exactly once")
        self.labels = keys
        self.settle_ms = keypad.get("settle_ms", self.settle_ms)
        if type(self.settle_ms) is not int or not 1 <= self.settle_ms <= 5:
            raise refusal("keypad.settle_ms", "must be a whole number from 1 to 5")

    def _pin_list(self, name: str, pins: object) -> list[int]:
        if not isinstance(pins, list) or not 3 <= len(pins) <= 4:
            raise refusal(name, "must be a list of three or four GPIO numbers")
        return [self._claim(name, pin) for pin in pins]

    def _check_doors(self) -> None:
        if "lock" not in self.outputs:
            raise refusal("outputs.lock", "is required")
        if self.way_out == "button" and "exit_button" not in self.inputs:
            raise refusal("inputs.exit_button", "is required when the way out is a button")
        if self.way_out == "button" and self.lock == "fail-secure":
            raise refusal(
                "door.way_out",
                "a fail-secure lock stays locked without power, so a button alone could trap people; "
                "fit a handle, or a fail-safe lock",
            )
        if self.way_out == "button" and "exit_sensor" in self.inputs:
            raise refusal(
                "inputs.exit_sensor",
                "releases nothing, so it is for a handle; one that is to release the lock is an exit_button",
            )
        for name in ("outer_open", "door_open"):
            if "outer_lock" in self.outputs and name not in self.inputs:
                raise refusal("inputs." + name, "is required with outputs.outer_lock")
