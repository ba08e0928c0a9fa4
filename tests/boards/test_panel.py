import math

import pytest

from tests.boards.wirings import ALL, EVERYTHING, MAGNET, edited, wiring
from voicebooth.boards.pi.mock.door import CONTACT_OHMS
from voicebooth.boards.pi.mock.gpio import GROUND
from voicebooth.boards.pi.outputs_off import save_off_levels, switch_outputs_off
from voicebooth.boards.pi.scenario import Scenario


@pytest.fixture(params=ALL)
def door(request):
    return Scenario(wiring(ALL[request.param]))


def test_no_output_moves_at_boot_restart_kill_or_shutdown(door, tmp_path):
    save_off_levels(door.wiring, tmp_path)
    for ending in (door.stop, door.kill, door.power_cut):
        ending()
        switch_outputs_off(door.gpio, tmp_path)
        door.run(1)
        door.start()
        door.run(1)
    door.stop()
    assert {name: len(door.timeline(name)) for name in door.wiring.outputs} == dict.fromkeys(
        door.wiring.outputs, 1
    )
    assert not door.outputs()["lock"]


def test_a_slow_exit_cable_on_a_pull_down_pin_is_no_press_at_boot():
    door = Scenario(wiring(edited(MAGNET, "exit_button = 4", "exit_button = 26")))
    door.gpio.resistor(26, math.inf, to_supply=True)
    door.gpio.rise_seconds = 0.02
    door.power_cut()
    door.start()
    assert door.pulses() == []


def test_an_entry_releases_for_its_time(door):
    door.admit(5)
    door.run(10)
    assert door.pulses() == [pytest.approx(5, abs=0.02)]


def test_a_stop_ends_a_release_even_where_pins_stay_driven(door):
    door.gpio.strict_gpiod = False
    door.admit(5)
    door.stop()
    assert not door.outputs()["lock"]


def test_a_hung_process_leaves_the_lock_released_and_the_resistor_locks_it_at_the_kill(door):
    door.admit(5)
    door.hang()
    door.run(60)
    assert door.outputs()["lock"]
    door.kill()
    assert not door.outputs()["lock"]


def test_without_its_resistor_a_killed_process_leaves_the_lock_floating(door):
    line = door.wiring.outputs["lock"]
    door.gpio.resistor(line.pin, math.inf, to_supply=not line.active_high)
    door.kill()
    assert door.gpio.level(line.pin) is None


def test_without_strict_gpiod_a_killed_process_leaves_the_lock_released_until_switched_off(door, tmp_path):
    door.gpio.strict_gpiod = False
    save_off_levels(door.wiring, tmp_path)
    door.admit(5)
    door.kill()
    door.run(60)
    assert door.outputs()["lock"]
    switch_outputs_off(door.gpio, tmp_path)
    door.gpio.end_process()
    assert not door.outputs()["lock"]


@pytest.mark.parametrize(("pull_up_ohms", "released"), [(CONTACT_OHMS, False), (math.inf, True)])
def test_a_damp_exit_cable_releases_the_door_only_without_its_pull_up(pull_up_ohms, released):
    door = Scenario(wiring(MAGNET))
    pin = door.wiring.inputs["exit_button"].pin
    door.gpio.resistor(pin, pull_up_ohms, to_supply=True)
    door.gpio.resistor(pin, 5000, to_supply=False)
    door.run(1)
    assert door.outputs()["lock"] == released


def test_a_power_cut_locks_the_secure_door_and_frees_the_outer_one():
    door = Scenario(wiring(EVERYTHING))
    door.admit(5)
    assert (door.outputs()["lock"], door.outputs()["outer_lock"]) == (True, False)
    door.power_cut()
    assert (door.outputs()["lock"], door.outputs()["outer_lock"]) == (False, True)


def test_hum_on_the_exit_cable_releases_nothing_but_a_press_does():
    door = Scenario(wiring(MAGNET))
    for half_cycle in range(200):
        door.set_input("exit_button", half_cycle % 2 == 0)
        door.run(0.01 if half_cycle < 100 else 0.008)
    assert door.pulses() == []
    door.set_input("exit_button", True)
    door.run(0.07)
    assert door.outputs()["lock"]


@pytest.mark.parametrize(
    ("name", "released", "siren"),
    [("fire", True, False), ("tamper", False, True), ("exit_button", False, False)],
)
def test_a_cut_cable(name, released, siren):
    door = Scenario(wiring(EVERYTHING))
    door.gpio.switch(door.wiring.inputs[name].pin, GROUND, closed=False)
    door.run(1)
    assert (door.outputs()["lock"], door.outputs()["alarm"]) == (released, siren)


def test_a_door_is_forced_if_opened_while_locked_but_not_if_found_open_at_boot():
    door = Scenario(wiring(MAGNET))
    door.set_input("door_open", True)
    door.run(1)
    assert door.outputs()["alarm"]
    door.power_cut()
    door.start()
    assert door.panel.doors.inputs.door_open
    assert not door.outputs()["alarm"]


def test_a_contact_that_closes_when_the_door_opens():
    door = Scenario(wiring(edited(MAGNET, "door_open = 8", 'door_open = { pin = 8, normally = "open" }')))
    assert not door.panel.doors.inputs.door_open
    door.gpio.switch(8, GROUND, closed=True)
    door.run(0.1)
    assert door.panel.doors.inputs.door_open
