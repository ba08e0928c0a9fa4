import pytest

from rigs.virtual_booth import MONDAY_NOON
from tests.sites import PIN
from voicebooth.errors import BoothError

HOUR, DAY = 3600, 86400


def reason(rig, person_id="1"):
    rig.call("lockouts.clear")
    visit = rig.enter(person_id, PIN)
    return "admitted" if visit.admitted else visit.reason


def test_a_visitor_is_added_in_one_step_and_gets_in_only_between_its_two_ends(rig):
    rig.call("people.add_visitor", id="1", pin=PIN, start=MONDAY_NOON + HOUR, until=MONDAY_NOON + 2 * HOUR)
    seen = []
    for _ in range(3):
        seen.append(reason(rig))
        rig.skip(HOUR)
    assert seen == ["pass_not_started", "admitted", "pass_ended"]
    assert rig.reasons("refused") == ["pass_not_started", "pass_ended"]
    assert "pass from 2027-03-01 13:00" in rig.events("person_added")[0]["details"]["detail"]


def test_a_visitor_never_takes_over_somebodys_id(rig):
    rig.add("1", name="Zoë")
    with pytest.raises(BoothError, match="belongs to Zoë"):
        rig.call("people.add_visitor", id="1", pin=PIN, hours=1)


@pytest.mark.parametrize(
    "timing",
    [
        {},
        {"start": MONDAY_NOON + HOUR},
        {"hours": 1, "until": MONDAY_NOON + DAY},
        {"until": MONDAY_NOON - 1},
        {"start": MONDAY_NOON + DAY, "until": MONDAY_NOON + HOUR},
        {"until": MONDAY_NOON + 91 * DAY},
        {"start": MONDAY_NOON + 400 * DAY, "hours": 1},
    ],
)
def test_a_visitor_without_a_sound_end_is_not_added(rig, timing):
    with pytest.raises(BoothError, match="pass"):
        rig.call("people.add_visitor", id="1", pin=PIN, **timing)
    assert rig.call("status")["people"] == 0


@pytest.mark.parametrize("marked_first", [True, False])
@pytest.mark.parametrize(
    "end", [lambda rig: rig.skip(HOUR), lambda rig: rig.call("people.pass", id="1", hours=0)]
)
def test_a_pass_ends_for_somebody_marked_pin_only_until_they_are_marked_anew(rig, marked_first, end):
    rig.add("1", PIN, pin_only=marked_first)
    changed = rig.call("people.pass", id="1", hours=1)
    if not marked_first:
        changed = rig.call("people.change", id="1", fields={"pin_only": True})
    assert "ends with" in changed["warnings"][-1] and reason(rig) == "admitted"
    end(rig)
    assert reason(rig) == "pass_ended"
    rig.call("people.change", id="1", fields={"pin_only": True})
    assert reason(rig) == "admitted"


def test_ending_a_pass_that_was_never_given_takes_nothing_away(rig):
    rig.add("1", PIN, pin_only=True)
    rig.call("people.pass", id="1", hours=0)
    assert reason(rig) == "admitted"


def test_a_pass_given_while_the_clock_was_ahead_ends_with_the_correction(rig):
    rig.call("people.add_visitor", id="2", pin=PIN, start=MONDAY_NOON + 200 * DAY, hours=8)
    rig.board.clock.set(MONDAY_NOON + 365 * DAY)
    rig.wait(2)
    rig.call("people.add_visitor", id="1", pin=PIN, hours=8)
    warnings = rig.call("clock.set", time=MONDAY_NOON, turn_back=True)["warnings"]
    assert warnings[-1].endswith(": 1.")
    assert "clock turned back: pass ended" in rig.events("person_changed")[0]["details"]["detail"]
    rig.board.clock.set(MONDAY_NOON + 200 * DAY + HOUR)
    assert (reason(rig), reason(rig, "2")) == ("pass_ended", "admitted")
    rig.board.clock.set(MONDAY_NOON + 365 * DAY + HOUR)
    assert reason(rig) == "pass_ended"


def test_a_last_day_with_a_time_ends_at_that_minute_of_site_time(rig):
    rig.configure(time_zone="UTC+2")
    rig.add("1", PIN, pin_only=True, valid_from="2027-03-01 14:30", valid_until="2027-03-01 15:00")
    seen = []
    for minutes in (29, 30, 59, 60):
        rig.board.clock.set(MONDAY_NOON + 60 * minutes)
        seen.append(reason(rig))
    assert seen == ["not_yet_valid", "admitted", "admitted", "expired"]
