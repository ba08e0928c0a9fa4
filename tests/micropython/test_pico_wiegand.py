"""Wiegand pulses on the Pico's faked pins, while its interpreter is stuck in C."""

import json

import pytest

from tests.micropython.fittings import BOARD, provisioned
from tests.micropython.interpreters import run_with_ulab


@pytest.fixture(scope="module")
def seen(tmp_path_factory, voices):
    flash = provisioned(tmp_path_factory.mktemp("wiegand"))
    wiring = json.loads((flash / "wiring.json").read_text())
    del wiring["keypad"]
    wiring["wiegand"] = {"d0": 10, "d1": 11, "led": 12, "keypad": 4}
    (flash / "wiring.json").write_text(json.dumps(wiring))
    return json.loads(run_with_ulab(BOARD / "wiegand_door.py", flash, voices).splitlines()[-1])


def test_cards_and_keys_arrive_in_order(seen):
    assert seen["whole"] == ["123:45678", "7", "#", "123:45678"]


def test_damaged_frames_and_a_storm_of_noise_give_nothing_and_the_next_card_is_read(seen):
    assert (seen["damaged"], seen["overflow"], seen["after overflow"]) == ([], [], ["123:45678"])
    assert seen["lock before the exit"] == []


def test_with_a_cut_cable_the_reader_is_silent_and_the_exit_works(seen):
    assert (seen["cut"], seen["exit"]) == (True, 1)


def test_the_light_is_driven(seen):
    assert seen["light"] == 1
