import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boards.wirings import EVERYTHING, MAGNET, PLAIN, edited, wiring
from voicebooth.boards.panel import Panel
from voicebooth.boards.pi.connections import describe
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.pi.header import HEADER
from voicebooth.boards.pi.mock.door import MockDoor, fitted
from voicebooth.boards.pi.wiring_file import EXAMPLE, load_wiring, parse_wiring
from voicebooth.errors import BoothError


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (
            PLAIN,
            "\nlock = 17",
            "\nlock = 4",
            "outputs.lock: GPIO 4 is pulled high at power-on, .* release the door",
        ),
        (PLAIN, "\nlock = 17", '\nlock = {pin=17, active="low"}', "outputs.lock: .* one of 4, 5, 6, 7, 8$"),
        (PLAIN, "\nlock = 17", "\nlock = 14", "outputs.lock: GPIO 14 is kept for the UART"),
        (PLAIN, "\nlock = 17", "\nlock = 40", "outputs.lock: 40 is not a GPIO number"),
        (PLAIN, "\nlock = 17", "\nlock = true", "outputs.lock: True is not a GPIO number"),
        (PLAIN, "\nlock = 17", "\nlock = 9", "keypad.rows: GPIO 9 is also used by outputs.lock"),
        (PLAIN, "\nlock = 17", "", "outputs.lock: is required"),
        (PLAIN, "\nlock = 17", "\nrelay = 17", "outputs.relay: unknown key; known here: lock, "),
        (PLAIN, "\nlock = 17", '\nlock = {pin=17, activ="low"}', "outputs.lock.activ: unknown key"),
        (PLAIN, "#alarm = 27", "alarm = 5", "outputs.alarm: .* sound the siren"),
        (PLAIN, "#exit_button = 4", "exit_button = 2", "inputs.exit_button: GPIO 2 is kept for I2C"),
        (PLAIN, "#exit_button = 4", 'exit_button = {pin=4, normally="closed"}', 'normally: must be "open"'),
        (PLAIN, "#fire = 6", 'fire = {pin=6, normally="open"}', 'inputs.fire.normally: must be "closed"'),
        (PLAIN, "#outer_lock", "outer_lock", "inputs.outer_open: is required with outputs.outer_lock"),
        (PLAIN, "[keypad]", "[keyboard]", "^keyboard: unknown key"),
        (PLAIN, '"*0#"', '"*00"', "keypad.keys: must have the key '0' exactly once"),
        (PLAIN, "[12, 13, 16]", "[12, 13, 16, 26]", "keypad.keys: must be 4 strings of 4 keys"),
        (PLAIN, "settle_ms = 2", "settle_ms = 50", "keypad.settle_ms"),
        (PLAIN, "baud = 115200", 'baud = "fast"', "devices.baud: must be a whole number"),
        (PLAIN, 'microphone = "USB"', "microphone = 1", "devices.microphone: must be text"),
        (PLAIN, 'microphone = "USB"', 'mic = "USB"', "devices.mic: unknown key"),
        (PLAIN, "version = 1", "version = 2", "needs a newer voicebooth"),
        (PLAIN, "version = 1", "", "must start with version = 1"),
        (PLAIN, "\nlock = 17", "\nlock = GPIO17", r"not valid TOML: .*line \d+"),
        (MAGNET, "\nexit_button = 4", "", "inputs.exit_button: is required when the way out is a button"),
        (MAGNET, 'lock = "fail-safe"', 'lock = "fail-secure"', "door.way_out: .* could trap people"),
        (EVERYTHING, "i2s = false", "i2s = true", "outputs.outer_lock: GPIO 18 is kept for I2S"),
    ],
    ids=lambda value: "" if len(value) > 100 else value,
)
def test_a_mistake_is_refused_by_name(text, old, new, message):
    with pytest.raises(BoothError, match=message):
        parse_wiring(edited(text, old, new))


def test_the_example_is_refused_until_it_states_the_way_out():
    with pytest.raises(BoothError, match=r'wiring.toml: door.way_out: must be "handle" or "button"'):
        load_wiring(EXAMPLE)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = edited(PLAIN, 'lock = "fail-secure"', 'lock = "Fail-Secure"').replace("\n", "\r\n")
    (tmp_path / "wiring.toml").write_bytes(text.encode("utf-8-sig"))
    assert load_wiring(tmp_path / "wiring.toml")[0].lock == "fail-secure"


@pytest.mark.parametrize(
    ("data", "message"),
    [(PLAIN.encode("utf-16"), "UTF-8"), (b"#" * 70_000, "at most 64 kB"), (b"a=" + b"[" * 9000, "TOML")],
    ids=["utf-16", "huge", "nested"],
)
def test_a_file_that_is_no_wiring_file_is_refused(tmp_path, data, message):
    (tmp_path / "wiring.toml").write_bytes(data)
    with pytest.raises(BoothError, match=message):
        load_wiring(tmp_path / "wiring.toml")


@pytest.mark.parametrize(("name", "pin"), [("outer_lock", 18), ("alarm", 27), ("duress", 22)])
def test_no_other_output_that_matters_may_switch_at_power_on(name, pin):
    with pytest.raises(BoothError, match=f"outputs.{name}: GPIO {pin} is pulled low at power-on"):
        parse_wiring(edited(EVERYTHING, f"{name} = {pin}", f'{name} = {{ pin = {pin}, active = "low" }}'))


def test_no_accepted_lock_pin_releases_the_door_at_power_on():
    accepted = 0
    for pin in HEADER.pins:
        for active in ("high", "low"):
            try:
                door = MockDoor(
                    wiring(edited(PLAIN, "\nlock = 17", f'\nlock = {{pin={pin}, active="{active}"}}'))
                )
            except BoothError:
                continue
            accepted += 1
            door.gpio.resistor(pin, math.inf, to_supply=active == "low")  # it would hide the chip's own pull
            assert door.outputs() == {"lock": False}
    assert accepted == 15


SETTING_LINES = [line for line in EVERYTHING.splitlines() if "=" in line and not line.startswith("#")]
ODD_VALUES = [
    "-1",
    "17",
    "1.5",
    "nan",
    "true",
    '""',
    '"x"',
    "[]",
    "[[1]]",
    "[{}, {}, {}]",
    "{}",
    "{pin=[]}",
    "2020-01-01",
]


@given(st.dictionaries(st.sampled_from(SETTING_LINES), st.sampled_from(ODD_VALUES), min_size=1, max_size=2))
def test_any_odd_value_is_accepted_or_refused_by_name(changes):
    text = EVERYTHING
    for line, value in changes.items():
        text = edited(text, f"\n{line}\n", f"\n{line.split('=')[0]}= {value}\n")
    try:
        parse_wiring(text)
    except BoothError as error:
        assert any(line.split()[0] in error.message for line in changes) or "also used" in error.message


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_key_nested_without_end_is_refused_before_it_is_parsed(form):
    with pytest.raises(BoothError, match=r"line 2.*over 120 dots"):
        parse_wiring("\n" + form.format("a." * 30_000 + "a"))


@pytest.mark.parametrize(
    ("inputs", "lost"),
    [
        ((), "forced or propped door raises no alarm.* inputs.door_open, and inputs.exit_sensor"),
        (("door_open",), "forced door raises no alarm.* inputs.exit_sensor"),
        (("door_open", "exit_sensor"), "^$"),
    ],
)
def test_a_handle_needs_an_exit_sensor_for_the_forced_alarm(inputs, lost):
    wired, devices = parse_wiring(fitted(*inputs))
    assert re.search(lost, wired.blind_spot()) and wired.blind_spot() in describe(wired, devices)
    door = MockDoor(wired)
    panel, times = Panel(PiGpio(door.gpio), wired), iter(range(0, 10_000, 10))
    for opened in (False, True):
        if "door_open" in inputs:
            door.set_input("door_open", opened)
        for _ in range(30):
            panel.step(next(times))
    assert ("forced" in panel.doors.conditions) == (not wired.blind_spot())
