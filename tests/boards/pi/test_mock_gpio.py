"""The mock must show the mistakes that other tests rely on it to show."""

import math

import pytest

from tests.boards.wirings import ACTIVE_LOW, wiring
from voicebooth.boards.pi.mock.gpio import MockGPIO
from voicebooth.boards.pi.scenario import Scenario


def test_an_output_set_up_without_its_level_clicks_an_active_low_relay():
    door = Scenario(wiring(ACTIVE_LOW))
    door.gpio.setup(4, door.gpio.OUT)
    door.gpio.output(4, door.gpio.HIGH)
    assert len(door.pulses()) == 1


def test_cleanup_leaves_a_lock_without_its_resistor_floating():
    door = Scenario(wiring(ACTIVE_LOW))
    door.gpio.resistor(4, math.inf, to_supply=True)
    door.gpio.cleanup()
    assert door.gpio.level(4) is None
    assert door.outputs()["lock"]


def test_opposed_outputs_are_a_short_circuit():
    gpio = MockGPIO()
    gpio.setmode(gpio.BCM)
    gpio.setup(9, gpio.OUT, initial=gpio.HIGH)
    gpio.setup(10, gpio.OUT, initial=gpio.LOW)
    with pytest.raises(RuntimeError, match="Short circuit"):
        gpio.switch(9, 10, closed=True)


def test_a_pin_must_be_set_up_by_the_process_that_uses_it():
    gpio = MockGPIO()
    gpio.setmode(gpio.BCM)
    gpio.setup(17, gpio.OUT, initial=gpio.HIGH)
    gpio.end_process()
    with pytest.raises(RuntimeError):
        gpio.output(17, gpio.LOW)
    assert [level for _, level in gpio.history(17)] == [False, True, None]
