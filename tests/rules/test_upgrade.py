"""Booths are upgraded one by one, and may not have synced first. `a` and `b` are two of them."""

import pytest

from voicebooth.rules.merge import Author, clash, is_live, merge
from voicebooth.rules.person import Person
from voicebooth.rules.record_checks import check_record
from voicebooth.rules.shared_rules import settled
from voicebooth.rules.upgrade import upgrade_record

A, B = "a" * 8, "b" * 8


def person(marks=None, erasures=None, **fields):
    old = {"fields": {"name": [1, A, "Ann"]} | fields, "marks": {"added": {A: 1}} | (marks or {})}
    record = upgrade_record("people", old | ({"erasures": erasures} if erasures else {}))
    check_record("people", "1", record)
    return record


def read(*records):
    return Person("1", 0, merge(records[0], records[-1]))


@pytest.mark.parametrize("left_at", [A, B])
def test_a_group_left_before_the_upgrade_stays_left(left_at):
    older, newer = person(groups=[5, A, ["canteen", "lab"]]), person(groups=[9, left_at, ["canteen"]])
    assert read(older, newer).groups == ["canteen"]
    Author(B, 0).set(newer, "group:lab", True)
    Author(B, 0).set(newer, "group:canteen", False)
    assert read(older, newer).groups == ["lab"]


def test_a_disabling_keeps_its_standing():
    disabled = person({"disabled": {A: 5}})
    lifted = person({"disabled": {A: 5}, "enabled": {A: 5}})
    assert not read(disabled, person()).enabled and read(disabled, lifted).enabled
    assert not read(lifted, person({"disabled": {A: 5, B: 2}})).enabled


def test_an_erasure_still_holds_and_spares_the_next_owner():
    tombstone = upgrade_record("people", {"erasures": {A: 1}})
    assert not is_live(merge(person(), tombstone))
    next_owner = person(erasures={A: 1})  # with an unset clock, at the very same tick
    assert not clash(person(), next_owner)
    assert read(merge(person(), tombstone), next_owner).identity == read(next_owner).identity


def test_a_pass_starts_when_it_was_given():
    upgraded = read(person(pass_until=[1000, A, 5000]))
    assert (upgraded.pass_from, upgraded.pass_until) == (1000, 5000)
    assert read(person(pass_until=[1000, A, 0])).pass_until == 0


@pytest.mark.parametrize(("marked_at", "pass_until"), [(900, 5000), (6000, 0)])
def test_a_pass_does_not_limit_someone_made_pin_only_after_it(marked_at, pass_until):
    assert read(person(pass_until=[1000, A, 5000], pin_only=[marked_at, A, True])).pass_until == pass_until


def test_a_holiday_is_as_it_was():
    made = upgrade_record("holidays", {"fields": {"name": [5, A, "Easter"]}})
    removed = upgrade_record("holidays", {"erasures": {A: 9}})
    again = upgrade_record("holidays", {"erasures": {A: 9}, "fields": {"name": [2, A, "Easter"]}})
    for record in (made, removed, again):
        check_record("holidays", "03-28", record)
    assert settled("holidays", made) == settled("holidays", merge(removed, again)) == {"name": "Easter"}
    assert settled("holidays", merge(made, removed)) == {}
