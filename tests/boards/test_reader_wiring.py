"""The wiring file's sections for readers and for a panel."""

import re
import tomllib

import pytest

from tests.boards.wirings import PLAIN
from voicebooth.boards.pi import boot_settings
from voicebooth.boards.pi.connections import describe
from voicebooth.boards.pi.mock.door import fitted
from voicebooth.boards.pi.scenario import Scenario
from voicebooth.boards.pi.wiring_file import parse_wiring
from voicebooth.boards.pico.layout import PicoWiring
from voicebooth.errors import BoothError

WIEGAND = "[wiegand]\nd0 = 26\nd1 = 20\n"
READER = '[osdp_reader]\nport = "/dev/ttyUSB0"\n'
PANEL = '[osdp_panel]\nport = "/dev/ttyUSB1"\n'


def without_matrix(text):
    return re.sub(r"\[keypad\].*?(?=\[devices\])", "", text, flags=re.DOTALL)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "[wiegand]\nd0 = 26", "wiegand.d1: None is not a GPIO number"),
        (PLAIN + WIEGAND + "led = 17", "wiegand.led: GPIO 17 is also used by outputs.lock"),
        (PLAIN + WIEGAND + "bits = [26, 35]", "wiegand.bits: must be 26 or 34 or 37"),
        (PLAIN + WIEGAND + "bits = []", "wiegand.bits: must be"),
        (PLAIN + WIEGAND + "keypad = true", "wiegand.keypad: must be 4 or 8"),
        (PLAIN + WIEGAND + READER, "a booth has one reader"),
        (PLAIN + "[osdp_reader]", "osdp_reader.port: must be the RS-485 adapter's path"),
        (PLAIN + READER + "address = 127", "osdp_reader.address: must be a whole number from 0 to 126"),
        (PLAIN + READER + "baud = 4800", "osdp_reader.baud: must be 9600 or"),
        (PLAIN + READER + 'secure_channel = "no"', "secure_channel: must be true or false"),
        (PLAIN + READER + "bits = 26", "osdp_reader.bits: unknown key"),
        (PLAIN + READER + PANEL.replace("USB1", "USB0"), "osdp_panel.port: .* also used by osdp_reader"),
        (PLAIN + READER.replace("USB0", "GS0"), "also used by devices.admin_port"),
        (PLAIN + "osdp_reader = 1", "devices.osdp_reader: unknown key"),
        (fitted("door_open") + PANEL, "inputs.door_open: belongs on the panel"),
        (without_matrix(PLAIN) + PANEL, "keypad.rows: must be a list"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(BoothError, match=message):
        parse_wiring(text)


@pytest.mark.parametrize(
    ("section", "words"),
    [("wiegand", "cards cloned"), ("osdp_reader", "--only reader"), ("osdp_panel", "--only panel")],
)
def test_each_section_of_the_example_works_once_its_marks_are_removed(section, words):
    text = re.sub(rf"#\[{section}\]\n(#.*\n)+", lambda lines: re.sub("(?m)^#", "", lines[0]), PLAIN)
    assert words in describe(*parse_wiring(text))
    assert words not in describe(*parse_wiring(PLAIN))


def test_secure_channel_is_on_unless_the_file_says_otherwise():
    assert parse_wiring(PLAIN + READER)[1].osdp_reader.secure_channel
    assert "forge cards" in describe(*parse_wiring(PLAIN + READER + "secure_channel = false"))


def test_a_line_on_a_pi_5s_header_turns_its_uart_on():
    assert "uart0=on" in boot_settings.text(*parse_wiring(PLAIN + READER.replace("USB0", "AMA0")))


@pytest.mark.parametrize("reader", [WIEGAND, READER], ids=["wiegand", "osdp"])
def test_without_the_matrix_and_with_no_reader_running_the_way_out_works(reader):
    for cause in ("exit_button", "fire"):
        door = Scenario(parse_wiring(without_matrix(fitted(cause)) + reader)[0])
        door.set_input(cause, True)
        door.run(0.2)
        assert door.outputs()["lock"]


def test_a_pico_refuses_osdp():
    text = 'version = 1\n[door]\nlock = "fail-secure"\nway_out = "handle"\n[outputs]\nlock = 17\n'
    assert PicoWiring(tomllib.loads(text + WIEGAND)).wiegand.bits == [26]
    with pytest.raises(BoothError, match="OSDP needs a Raspberry Pi"):
        PicoWiring(tomllib.loads(text + READER))
