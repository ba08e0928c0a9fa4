import pytest

from voicebooth.doors import alarms


def test_a_forced_door_stays_listed_over_a_restart_until_acknowledged(rig):
    rig.set(door_open=True)
    rig.wait(1)
    rig.set(door_open=False)
    assert rig.alarms() == ["forced"] and rig.outputs.alarm
    rig.restart()
    assert rig.alarms() == ["forced"]
    rig.call("alarms.clear", name="forced")
    rig.restart()
    assert rig.alarms() == []


def test_acknowledging_stops_the_siren_but_not_the_listing_of_a_present_cause(rig):
    rig.set(tamper=True)
    rig.wait(1)
    rig.call("alarms.clear")
    assert rig.alarms() == ["tamper"] and not rig.outputs.alarm
    rig.set(tamper=False)
    assert rig.alarms() == []


def test_fire_releases_and_is_reported(rig):
    rig.set(fire=True)
    assert rig.outputs.lock and rig.alarms() == ["fire"]
    rig.set(fire=False)
    assert not rig.outputs.lock and rig.alarms() == []


def test_alarms_are_right_after_more_door_events_than_can_wait(rig):
    rig.faults_expected = True
    for _ in range(100):
        rig.set(fire=True)
        rig.set(fire=False)
    rig.set(tamper=True)
    assert rig.alarms() == ["tamper"] and rig.reasons("fault") == ["doors"]


def listed(rig):
    return rig.call("alarms.list")["alarms"]


def pulse(rig, name):
    rig.set(**{name: True})
    rig.wait(0.25)
    rig.set(**{name: False})


@pytest.mark.parametrize(("name", "alarm"), [("door_open", "forced"), ("tamper", "tamper")])
def test_an_alarm_behind_an_unacknowledged_one_survives_a_pulled_plug(rig, name, alarm):
    for _ in range(3):
        rig.skip(60)
        pulse(rig, name)
        rig.restart()
    times = [event["time"] for event in rig.events("alarm") if event["reason"] == alarm]
    [one] = listed(rig)
    assert len(times) == 3 and (one["count"], one["since"], one["latest"]) == (3, times[0], times[-1])


def test_refusals_by_the_thousand_push_no_alarm_out_of_the_log(make_rig):
    rig = make_rig(log_bytes=64 * 1024)
    for _ in range(3):
        pulse(rig, "tamper")
        rig.wait(1)
    for _ in range(2000):
        rig.booth.audit.write("refused", "unknown_id")
    assert rig.reasons("alarm", "alarm_ended") == ["tamper"] * 6


def test_a_rattling_contact_is_counted_in_full_and_pushes_no_entry_out_of_the_log(make_rig):
    rig = make_rig(log_bytes=64 * 1024)
    rig.call("door.unlock")
    for _ in range(1000):
        pulse(rig, "tamper")
    rig.wait(alarms.LOGGED_AGAIN_SECONDS + 2)
    rig.restart()
    assert listed(rig)[0]["count"] == 1000 and rig.events("unlocked")
    assert "more times" in rig.events("alarm")[-1]["details"]["detail"]


def test_an_alarm_that_comes_and_goes_behind_a_full_queue_is_not_lost(rig):
    rig.faults_expected = True
    for _ in range(100):
        rig.set(pair_button=True)
        rig.set(pair_button=False)
    rig.set(door_open=True)
    rig.set(door_open=False)
    assert rig.alarms() == ["forced"] and not listed(rig)[0]["active"]


def test_each_person_under_duress_has_a_live_alarm_until_it_is_acknowledged(staffed):
    first, second = staffed.call("people.get", id="7")["number"], staffed.add("8", "4917", pin_only=True)
    staffed.call("people.set_pin", id="8", pin="8352", duress=True)
    times = {}
    for number, person_id in [(first, "7"), (second, "8")]:
        staffed.skip(60)
        times[number] = staffed.board.clock.now()
        staffed.enter(person_id, "8352")
    staffed.restart()
    assert {one["person"]: (one["since"], one["active"]) for one in listed(staffed)} == {
        number: (time, True) for number, time in times.items()
    }
    staffed.call("alarms.clear", name="duress", person=first)
    staffed.wait(1)
    assert [one["person"] for one in listed(staffed)] == [second] and staffed.outputs.duress
    assert staffed.events("alarm_acknowledged")[0]["person"] == first
    staffed.call("alarms.clear", name="duress")
    staffed.wait(1)
    assert listed(staffed) == [] and not staffed.outputs.duress


def test_an_alarm_shows_that_it_is_acknowledged_until_it_comes_again(rig):
    for acknowledged in (False, True):
        rig.set(tamper=True)
        rig.wait(1)
        assert listed(rig)[0]["acknowledged"] is acknowledged
        rig.call("alarms.clear")
    rig.set(tamper=False)
    pulse(rig, "tamper")
    assert not listed(rig)[0]["acknowledged"]


def test_forcing_the_outer_door_is_logged_and_stays_listed(staffed):
    staffed.enter("7", "4917")
    staffed.set(door_open=True)
    staffed.wait(2)
    pulse(staffed, "outer_open")
    assert staffed.outputs.alarm
    staffed.restart()
    assert staffed.alarms() == staffed.reasons("alarm") == ["outer_forced"]


@pytest.mark.parametrize("pin_only", [True, False])
def test_duress_is_signalled_at_once_and_outlasts_a_plug_pulled_within_a_second(staffed, pin_only):
    staffed.call("people.change", id="7", fields={"pin_only": pin_only})
    staffed.press("7#8352#")
    staffed.wait(0.3)
    assert staffed.outputs.duress
    staffed.wait(0.5)
    staffed.restart()
    assert staffed.alarms() == staffed.reasons("alarm") == ["duress"]
