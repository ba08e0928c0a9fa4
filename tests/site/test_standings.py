"""A person's state is the same everywhere, and is what happens at the door."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.virtual_booth import MONDAY_NOON, Rig
from tests.sites import PIN, damage, damage_voiceprint
from voicebooth import events
from voicebooth.errors import BoothError
from voicebooth.speech import vocabulary


def states(rig):
    """By ID, once the list, the counts and each person's own page have been found to agree."""
    listed = {row["id"]: row.get("state", "ready") for row in rig.call("people.list")["people"]}
    assert listed == {one: rig.call("people.get", id=one)["state"] for one in listed}
    assert rig.call("status")["states"] == Counter(listed.values())
    return listed


def change(**fields):
    return lambda rig: rig.call("people.change", id="1", fields=fields)


STEPS = [
    *(change(enabled=on) for on in (True, False)),
    *(change(pin_only=on) for on in (True, False)),
    *(change(valid_until=day) for day in ("", "2027-03-01", "2027-03-01 13:30")),
    *(change(valid_from=day) for day in ("", "2027-03-01 12:30")),
    *(change(groups=groups) for groups in ([], ["staff"])),
    lambda rig: rig.call("groups.grant", name="staff", door="front"),
    lambda rig: rig.call("groups.revoke", name="staff", door="front"),
    lambda rig: rig.call("groups.name_door", door="back"),
    lambda rig: rig.call("people.set_pin", id="1", pin=""),
    lambda rig: rig.call("people.pass", id="1", hours=1),
    lambda rig: rig.call("people.pass", id="1", hours=0),
    lambda rig: rig.call("people.pass", id="1", hours=1, start=rig.board.clock.now() + 1800),
    lambda rig: rig.call("clock.set", time=MONDAY_NOON, turn_back=True),
    lambda rig: rig.configure(time_zone="UTC+13"),
    lambda rig: setattr(rig.board.clock, "trusted_by", ""),
    *[lambda rig: rig.skip(2400)] * 4,
]


@given(st.lists(st.integers(0, len(STEPS) - 1), min_size=4, max_size=14))
def test_the_state_follows_every_change_and_foretells_the_door(booth_identity, steps):
    rig = Rig(booth_identity)
    try:
        rig.call("groups.name_door", door="front")
        rig.call("groups.grant", name="staff", door="front")
        rig.add("1", PIN, pin_only=True)
        for step in steps:
            with suppress(BoothError):
                STEPS[step](rig)
            state = states(rig)["1"]
        rig.press(f"1#{PIN}#*")
        rig.wait_until(lambda: rig.booth.dialogue.last)
        last = rig.booth.dialogue.last
        assert last["admitted"] == (state in events.ADMITTING_STATES)
        assert last["admitted"] or last["reason"] in (state, "no_pin")
    finally:
        rig.close()


def other_words(rig):
    rig.call("vocabulary.begin", definition=vocabulary.load("sentences").to_dict(), recordings={})
    rig.call("vocabulary.install")


def lose_the_pin_key(rig):
    for table in ("keys", "keys_spare"):
        damage(rig, table, rig.booth.store.keys(table)[0])


@pytest.mark.parametrize(
    ("event", "state"),
    [
        (other_words, "other_words"),
        (lambda rig: rig.call("people.erase_voice", id="0042"), "not_enrolled"),
        (lambda rig: [damage_voiceprint(rig, "0042"), rig.call("storage.check")], "damaged_record"),
        (lose_the_pin_key, "damaged_record"),
        (lambda rig: rig.call("people.set_pin", id="0042", pin=""), "no_pin"),
    ],
)
def test_what_shuts_out_somebody_enrolled_shows_in_their_state(enrolled, event, state):
    assert states(enrolled) == {"0042": "ready"}
    event(enrolled)
    assert states(enrolled) == {"0042": state}


def test_the_hour_of_day_is_no_state_but_a_schedule_that_is_gone_is(rig):
    rig.call("schedules.set", name="nights", periods=["daily 22:00-06:00"])
    rig.add("1", PIN, pin_only=True, schedule="nights")
    assert states(rig) == {"1": "pin_only"}
    rig.booth.schedules.remove("nights")  # as a sync may
    assert states(rig) == {"1": "no_hours"}


def test_a_list_by_state_counts_the_matches_on_every_page(rig):
    for number in range(10, 22):
        rig.add(str(number), PIN, pin_only=number % 3 == 0, name="Odd" * (number % 2))
    page = rig.call("people.list", states=["not_enrolled"], search="odd", after="13", limit=1)
    assert ([row["id"] for row in page["people"]], page["next"], page["matches"]) == (["17"], "17", 4)


def test_status_does_not_wait_long_for_a_slow_disk_and_counts_on_next_time(rig):
    for number in range(10, 40):
        rig.add(str(number), PIN)
    disk, read = rig.board.disk, rig.board.disk.read
    disk.read = lambda path, *rest: ("/people/" in path and rig.stall(0.1)) or read(path, *rest)
    counts = [rig.call("status")["states"] for _ in range(4)]
    assert 0 < counts[0]["uncounted"] < 30 and counts[-1] == {"not_enrolled": 30}
