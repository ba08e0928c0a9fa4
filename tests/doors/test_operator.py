"""An admin's door commands."""

import pytest

from voicebooth.errors import BoothError

HOUR = 3600


def test_unlock_and_hold_open_end_on_time_and_are_logged(rig):
    rig.call("door.unlock", seconds=3)
    rig.wait(10)
    rig.call("door.hold_open", minutes=1)
    rig.wait(70)
    assert [length for _, length in rig.pulses()] == pytest.approx([3000, 60_000], abs=10)
    logged = rig.events("unlocked", "hold_started", "hold_ended")
    assert [event["kind"] for event in logged] == ["unlocked", "hold_started", "hold_ended"]
    assert logged[0]["details"]["detail"] == "laptop, 3 s"


@pytest.mark.parametrize("seconds", [0, -1, 24 * HOUR + 1])
def test_a_hold_always_has_an_end(rig, seconds):
    with pytest.raises(BoothError, match="from 1 to"):
        rig.booth.door_operator.hold_open("laptop", seconds)


@pytest.mark.parametrize(
    "end", [lambda rig: rig.call("door.hold_open", minutes=0), lambda rig: rig.restart()]
)
def test_a_hold_ends_on_request_and_at_a_restart(rig, end):
    rig.call("door.hold_open", minutes=60)
    rig.wait(1)
    end(rig)
    rig.wait(1)
    assert len(rig.pulses()) == 1 and not rig.outputs.lock


def test_lockdown_survives_a_power_cut_and_leaves_the_way_out(staffed):
    staffed.call("door.lockdown", on=True)
    staffed.restart()
    assert staffed.enter("7", "4917").announcements == ["lockdown"]
    for command, given in [("door.unlock", {}), ("door.hold_open", {"minutes": 1})]:
        with pytest.raises(BoothError, match="lockdown"):
            staffed.call(command, **given)
    assert staffed.pulses() == []
    staffed.set(exit_button=True)
    assert staffed.outputs.lock
    staffed.call("door.lockdown", on=False)
    staffed.restart()
    assert staffed.enter("7", "4917").admitted


def test_even_the_briefest_lockdown_ends_a_hold(rig):
    rig.call("door.hold_open", minutes=60)
    rig.booth.door_operator.start_lockdown("laptop")
    rig.booth.door_operator.end_lockdown("laptop")
    rig.wait(1)
    assert not rig.outputs.lock


def test_unlock_obeys_the_two_door_rules(rig):
    rig.set(outer_open=True)
    with pytest.raises(BoothError, match="outer door"):
        rig.call("door.unlock")


def test_the_pairing_button_opens_pairing(rig):
    rig.set(pair_button=True)
    rig.wait(1)
    assert rig.booth.link.pairing.state == "open"


@pytest.mark.parametrize(
    ("end", "detail"),
    [
        (lambda rig: rig.call("door.lockdown", on=True), "laptop: lockdown"),
        (lambda rig: rig.restart(), "restart"),
        (lambda rig: rig.restart(power_cut=False), "restart"),
        (lambda rig: rig.call("door.hold_open", minutes=0), "laptop"),
        (lambda rig: rig.wait(61), None),
    ],
)
def test_the_end_of_a_hold_is_logged_once_whatever_ends_it(rig, end, detail):
    rig.call("door.hold_open", minutes=1)
    end(rig)
    rig.wait(90)
    rig.restart()
    assert [event["details"].get("detail") for event in rig.events("hold_ended")] == [detail]


def test_a_hold_still_shows_while_fire_overrides_it(rig):
    assert not rig.call("status")["door"]["held"]
    rig.call("door.hold_open", minutes=5)
    rig.set(fire=True)
    door = rig.call("status")["door"]
    assert door["cause"] == "fire" and door["held"]
