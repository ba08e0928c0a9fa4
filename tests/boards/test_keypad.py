import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boards.wirings import PLAIN, edited, wiring
from voicebooth import ticks
from voicebooth.boards.keypad import MAX_WAITING, KeyReader
from voicebooth.boards.pi.scenario import Scenario

WIRING = wiring(PLAIN)


@pytest.fixture
def door():
    return Scenario(WIRING)


def hold(door, keys, down=True):
    for key in keys:
        door.set_key(key, down)
        door.run(0.1)


def test_every_key_is_read_at_a_fast_typists_pace(door):
    assert door.type("1234567890*#0042", seconds_down=0.05) == "1234567890*#0042"


@given(
    st.lists(st.tuples(st.sampled_from("0123456789*#"), st.lists(st.integers(0, 2), max_size=3)), max_size=6)
)
def test_a_bouncing_key_counts_once(presses):
    door = Scenario(WIRING)
    for key, bounces in presses:
        for down in (True, False):
            for ms in bounces:
                for level in (down, not down):
                    door.set_key(key, level)
                    door.run(ms / 1000)
            hold(door, key, down)
    assert door.type("") == "".join(key for key, _ in presses)


@pytest.mark.parametrize("spike_ms", [8, 20])
def test_a_spike_on_the_cable_is_no_key(door, spike_ms):
    for gap in range(30, 60):
        door.set_key("5", True)
        door.run(spike_ms / 1000)
        door.set_key("5", False)
        door.run(gap / 1000)
    assert door.type("") == ""


@pytest.mark.parametrize("phase_ms", range(10))
def test_three_corners_of_a_rectangle_never_give_the_fourth(door, phase_ms):
    hold(door, "12")
    door.run(phase_ms / 1000)
    hold(door, "4")
    assert "5" in door.panel.keypad.down, "the mock must ghost as a real matrix does"
    hold(door, "241", down=False)
    assert door.type("5") == "125"


def test_two_keys_at_once_are_ignored_and_short_nothing(door):
    door.set_key("1", True)
    hold(door, "4")
    hold(door, "14", down=False)
    assert door.type("") == ""


def test_a_key_pressed_before_the_last_is_let_go_counts(door):
    hold(door, "19")
    hold(door, "19", down=False)
    assert door.type("") == "19"


def test_a_stuck_key_counts_once_is_reported_and_leaves_the_others_working(door):
    hold(door, "7")
    assert door.panel.keypad.stuck == []
    door.run(11)
    assert door.panel.keypad.stuck == ["7"]
    assert door.type("12345689*0#") == "712345689*0#"
    hold(door, "7", down=False)
    assert door.panel.keypad.stuck == []


@pytest.mark.parametrize(("rise_ms", "settle_ms"), [(1.5, 2), (4.5, 5)])
def test_a_long_cable_reads_true(rise_ms, settle_ms):
    door = Scenario(wiring(edited(PLAIN, "settle_ms = 2", f"settle_ms = {settle_ms}")))
    door.gpio.rise_seconds = rise_ms / 1000
    assert door.type("1234567890*#") == "1234567890*#"


def test_a_cable_too_slow_for_the_scan_loses_keys_but_invents_none(door):
    door.gpio.rise_seconds = 0.003
    assert [key for key in "123456789" if door.type(key)] == []


def test_the_letters_of_a_4_by_4_keypad_are_ignored():
    text = edited(PLAIN, "[12, 13, 16]", "[12, 13, 16, 26]")
    text = edited(text, '["123", "456", "789", "*0#"]', '["123A", "456B", "789C", "*0#D"]')
    assert Scenario(wiring(text)).type("1A2D#") == "12#"


def test_typing_goes_on_across_a_tick_wrap(door):
    door.kill()
    door.ms = ticks.PERIOD - 500
    door.start()
    assert door.type("123456") == "123456"


def test_unread_presses_are_bounded(door):
    assert len(door.type("1" * (MAX_WAITING + 5))) == MAX_WAITING


def test_the_loop_gets_presses_in_order_and_then_times_out(door):
    async def sleep_ms(ms):
        door.run(ms / 1000)

    keys = KeyReader(door.panel.keypad, sleep_ms)
    hold(door, "1")
    keys.discard()
    hold(door, "59")
    began = door.ms
    assert [asyncio.run(keys.key(1000)) for _ in range(3)] == ["5", "9", None]
    assert door.ms - began == 1000
