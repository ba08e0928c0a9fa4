"""The real `voicebooth-pi` command with OSDP lines: pairing by the doctor, and the running booth."""

import stat
from contextlib import closing

import pytest

from rigs.osdp_ends import CARD, KEY, TheirPanel, TheirReader
from rigs.terminals import Cable
from tests.boards.wirings import edited
from tests.hardware_in_loop.test_doctor import Screen
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.boards.pi.readers.osdp_keys import key_file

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
