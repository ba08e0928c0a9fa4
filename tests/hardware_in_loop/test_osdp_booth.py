"""The real `voicebooth-pi` command with OSDP lines: pairing by the doctor, and the running booth."""

import os
import signal
import stat
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from osdp import LEDColor, StatusReportType

from rigs.osdp_ends import CARD, CARD_DATA, KEY, TheirPanel, TheirReader
from rigs.terminals import Cable
from tests.boards.wirings import edited
from tests.hardware_in_loop.test_doctor import Screen
from tests.pulse_room import needs_pulseaudio
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.boards.pi.readers.osdp_keys import key_file
from voicebooth_host.client import Home

pytestmark = pytest.mark.slow


@pytest.fixture
def cable():
    with closing(Cable()) as cable:
        yield cable


def fit(pi, other_end, cable):
    path = pi.folder / "wiring.toml"
    text = path.read_text()
    if other_end == "panel":
        text = edited(text, "\ndoor_open = 8", "\n#")
    path.write_text(f'{text}[osdp_{other_end}]\nport = "{cable.booth_end}"\n')
    return key_file(pi.folder / "state", other_end)


@pytest.mark.realtime
def test_the_doctor_gives_a_new_reader_its_own_key_but_only_when_told_to(pi, cable):
    keys = fit(pi, "reader", cable)
    with closing(TheirReader(cable.laptop_end, None)) as theirs:
        screen = Screen(pi, "reader", "reader")
        screen.expect("Pair the reader now?", "n")
        screen.expect("FAILED")
        assert theirs.key is None
        screen.expect("Pair the reader now?", "y")
        screen.expect("Show a card")
        theirs.show()
        screen.expect(f"It read {CARD}.", "y")
        screen.expect("a keypad?", "y")
        screen.expect("in that order")
        theirs.type(b"0123456789\x7f\x0d")
        screen.expect("press Enter", " ")
        wait_for(theirs.beeps)
        screen.expect("Did it show green", "y")
        screen.expect("5 passed, 1 failed")
    assert len(theirs.key) == 16 and keys.read() == theirs.key
    assert theirs.key.hex() not in screen.text.lower()
    assert [stat.S_IMODE(path.stat().st_mode) for path in keys.path.parent.iterdir()] == [0o600]


@pytest.mark.realtime
def test_the_doctor_takes_a_panels_key_and_tries_a_card(pi, cable):
    keys = fit(pi, "panel", cable)
    screen = Screen(pi, "panel")
    screen.expect("Pair the panel now?", "y")
    with closing(TheirPanel(cable.laptop_end, KEY, pairing=True)) as theirs:
        wait_for(lambda: keys.read() or (theirs.connects() and keys.read()), 90)
        screen.expect("It may release the door.", "y")
        theirs.connect()
        screen.expect("a card that it admits", "123,45678")
        screen.expect("Signal duress", "n")
        screen.expect("2 passed, 0 failed, 1 skipped")
    assert keys.read() == KEY


def booth_with_a_member(pi, home):
    pi.start()
    laptop = pi.pair(Home(home))
    laptop.call("people.add", id="7", pin="4917")
    laptop.call("people.change", id="7", fields={"pin_only": True})
    laptop.call("people.set_pin", id="7", pin="8305", duress=True)
    laptop.call("cards.give", id="7", card=CARD)
    return laptop


def alarms(laptop):
    return [alarm["name"] for alarm in laptop.call("alarms.list")["alarms"] if alarm["active"]]


def try_the_door(reader, laptop, pin):
    """Returns what was logged. The card is shown until it is heard: the booth may still be speaking."""

    def verdicts():
        return laptop.call("log.page", kinds=["admitted", "refused"])["events"]

    def is_heard():
        reader.show()
        with suppress(TimeoutError):
            wait_for(lambda: LEDColor.Amber in reader.colours(), 3)
        return LEDColor.Amber in reader.colours()

    before = len(verdicts())
    wait_for(reader.device.is_sc_active)
    reader.commands.clear()
    wait_for(is_heard, 60)
    reader.type(pin + b"\x0d")
    wait_for(lambda: len(verdicts()) > before, 60)
    return verdicts()[0]["kind"], verdicts()[0]["reason"]


@needs_pulseaudio
@pytest.mark.needs("openssl")
@pytest.mark.usefixtures("room")
@pytest.mark.realtime
def test_a_card_and_pin_at_the_reader_open_the_door_and_fire_needs_no_libosdp(pi, cable, tmp_path):
    fit(pi, "reader", cable).write(KEY)
    with closing(TheirReader(cable.laptop_end, KEY)) as reader:
        laptop = booth_with_a_member(pi, tmp_path)
        laptop.call("settings.set", values={"unlock_seconds": 1})
        assert try_the_door(reader, laptop, b"4917") == ("admitted", "pin_only")
        wait_for(lambda: pi.door.pulses() and not pi.released() and LEDColor.Green in reader.colours())
        reader.set_tamper(True)
        wait_for(lambda: "reader_tamper" in alarms(laptop))
    children = psutil.Process(pi.process.pid).children()
    (library,) = (child for child in children if "osdp_process" in " ".join(child.cmdline()))
    os.kill(library.pid, signal.SIGSTOP)
    pi.door.set_input("fire", True)
    wait_for(pi.released)
    wait_for(lambda: "reader" in alarms(laptop), 60)
    assert pi.process.poll() is None


@needs_pulseaudio
@pytest.mark.needs("openssl")
@pytest.mark.usefixtures("room")
@pytest.mark.realtime
def test_in_front_of_a_panel_only_a_verified_card_is_reported_and_the_relay_is_still(pi, cable, tmp_path):
    with ExitStack() as stack:
        to_panel = stack.enter_context(closing(Cable()))
        fit(pi, "reader", cable).write(KEY)
        fit(pi, "panel", to_panel).write(KEY)
        reader = stack.enter_context(closing(TheirReader(cable.laptop_end, KEY)))
        laptop = booth_with_a_member(pi, tmp_path)
        panel = stack.enter_context(closing(TheirPanel(to_panel.laptop_end, KEY)))
        panel.connect()
        assert try_the_door(reader, laptop, b"1111") == ("refused", "wrong_pin")
        assert panel.cards() == []
        assert 1 not in panel.reports(StatusReportType.Input)
        assert try_the_door(reader, laptop, b"8305")[0] == "admitted"
        assert panel.cards() == [(CARD_DATA, 26)]
        assert 1 in panel.reports(StatusReportType.Input)
    assert pi.door.pulses() == []
