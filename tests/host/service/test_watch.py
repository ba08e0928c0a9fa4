import pytest

from tests.sites import PIN, RigClient
from voicebooth.errors import DISK, BoothError
from voicebooth_host.service.facts import Facts
from voicebooth_host.service.watch import Watch


@pytest.fixture
def start(front, database, outbox, clock):
    def started(booth=front):
        watch = Watch(booth, Facts(database), database, clock)
        watch.step()
        return watch

    return started


def pulse(booth, name, seconds=2):
    booth.rig.set(**{name: True})
    booth.rig.wait(seconds)
    booth.rig.set(**{name: False})
    booth.rig.wait(2)


def kinds(alerts):
    return [alert.kind for alert in alerts]


def test_each_alarm_becomes_an_alert_and_duress_names_the_person(front, start, told):
    front.rig.add("42", PIN, name="Zoë", pin_only=True)
    front.call("people.set_pin", id="42", pin="604927", duress=True)
    watch = start()
    pulse(front, "door_open", 120)
    pulse(front, "tamper")
    pulse(front, "fire")
    front.rig.enter("42", "604927")
    assert watch.step()
    alerts = told()
    assert kinds(alerts) == ["forced", "held_open", "tamper", "fire", "duress"]
    assert (alerts[-1].person, alerts[-1].first[:13]) == ("Zoë, ID 42", "2027-03-01 12")


def test_an_idle_look_is_one_call(front, start):
    watch = start()
    front.calls.clear()
    assert not watch.step() and len(front.calls) == 1


def test_a_restart_loses_nothing_and_repeats_nothing(front, start, told):
    watch = start()
    pulse(front, "tamper")
    watch.step()
    assert kinds(told()) == ["tamper"]
    pulse(front, "fire")  # over, and so in no list of alarms, before the service is back
    front.rig.restart()
    start()
    assert kinds(told()) == ["fire"]
    start()
    assert told() == []


def test_at_first_meeting_only_what_nobody_has_seen_to_is_news(front, start, told):
    pulse(front, "door_open")
    front.call("alarms.clear")
    pulse(front, "tamper")
    start().step()
    assert kinds(told()) == ["tamper"]


@pytest.mark.parametrize("events_since", [0, 30])
def test_a_log_that_began_again_is_followed(front, make_rig, start, told, events_since):
    for _ in range(10):
        front.site.audit.write("exit")
    start()
    anew = RigClient(make_rig(seed=1), "front")
    anew.rig.wait(5)
    pulse(anew, "tamper")
    for _ in range(events_since):
        anew.site.audit.write("exit")
    watch = start(anew)
    pulse(anew, "fire")
    watch.step()
    assert kinds(told()) == ["tamper", "fire"]


def test_the_alarms_in_a_replaced_booths_log_are_no_news(front, start, told):
    watch = start()
    front.site.log.append("alarm", 1000, reason="forced", details={"was": "1-5"})
    assert watch.step() and told() == []


def test_silence_is_told_once_and_so_is_its_end(front, start, told, clock):
    watch = start()
    front.calls_left = 0
    clock.now += 59
    watch.step()
    assert told() == []
    clock.now += 1
    watch.step()
    assert kinds(told()) == ["gone_silent"]
    watch = start()
    clock.now += 600
    watch.step()
    assert told() == []
    pulse(front, "tamper")
    front.calls_left = 100
    assert watch.step()
    assert kinds(told()) == ["tamper", "answers_again"]


def test_an_alert_that_could_not_be_stored_is_raised_again(front, start, told, monkeypatch):
    def full(*_):
        raise BoothError(DISK, "The disk is full.")

    watch = start()
    pulse(front, "tamper")
    with monkeypatch.context() as patch:
        patch.setattr(Facts, "set", full)
        watch.step()
    watch.step()
    assert [(alert.kind, alert.times) for alert in told()] == [("tamper", 1)]
