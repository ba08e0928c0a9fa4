"""When booths disagree, or a record is damaged, the narrower right holds and the admin is told."""

import pytest

from tests.sites import PIN, actions, back_up, damage, on_disk, restore, run_days, sync
from voicebooth_host.admin.sync import SiteCopy, prepare, preview, send


@pytest.fixture
def pair(booths):
    """Ann is a chemist, who may use both doors. The canteen's group may use the front."""
    front, lab, _ = booths
    front.call("groups.grant", name="chemists", door=["front", "lab"])
    front.call("groups.grant", name="canteen", door="front")
    front.rig.add("42", PIN, name="Ann", groups=["chemists"])
    sync(front, lab)
    return front, lab


def change(booth, **fields):
    booth.rig.skip(60)
    booth.call("people.change", id="42", fields=fields)


def member(booth, group, is_member):
    booth.rig.skip(60)
    return booth.call("groups.set_members", name=group, ids=["42"], member=is_member)


def told(plan):
    return "\n".join(plan.warnings + plan.conflicts)


def lose(booth, table, key):
    damage(booth.rig, table, key)
    damage(booth.rig, "people_spare" if table == "erased" else table + "_spare", key)


def test_joining_one_group_does_not_undo_leaving_another(pair):
    front, lab = pair
    member(lab, "chemists", False)
    member(front, "canteen", True)
    assert not told(sync(*pair))
    assert (front.why("42"), lab.why("42")) == ("", "not_granted")


def test_leaving_counts_where_the_joining_has_not_been_heard_of(pair):
    front, lab = pair
    member(front, "canteen", True)
    assert member(lab, "canteen", False) == {"changed": 0, "unchanged": 1}
    assert "They stay out of the group canteen." in told(sync(*pair))
    assert front.call("people.get", id="42")["groups"] == ["chemists"]


@pytest.mark.parametrize("narrow_first", [True, False])
@pytest.mark.parametrize(
    ("field", "narrow", "wide"),
    [
        ("pin_only", False, True),
        ("extra_time", False, True),
        ("enabled", False, True),
        ("valid_until", "2027-06-01 15:00", "2027-06-01"),
        ("valid_until", "2027-06-01", ""),
        ("valid_from", "2027-06-01", ""),
    ],
)
def test_the_narrower_holds_even_if_it_was_so_already(pair, narrow_first, field, narrow, wide):
    for booth, value in zip(pair, (narrow, wide) if narrow_first else (wide, narrow)):
        booth.rig.skip(60 * pair.index(booth))
        change(booth, **{field: value})
    assert "42 Ann was changed differently" in told(sync(*pair))
    for booth in pair:
        person = booth.call("people.get", id="42")
        assert (person[field], person["conflicts"]) == (narrow, [field])
    change(pair[0], **{field: wide})
    assert not told(sync(*pair))
    assert pair[1].call("people.get", id="42")[field] == wide


def test_someone_whose_dates_cross_after_a_sync_can_still_be_disabled(pair):
    change(pair[0], valid_from="2027-06-01")
    change(pair[1], valid_until="2027-05-01")
    sync(*pair)
    change(pair[0], enabled=False)
    assert pair[0].why("42") == "disabled"


def test_hours_in_conflict_hold_only_where_they_meet(pair):
    front, lab = pair
    front.call("schedules.set", name="office", periods=["mon-fri 08:00-13:00"], holidays=True)
    lab.call("schedules.set", name="office", periods=["mon-sat 11:00-20:00"])
    front.call("schedules.set", name="lunch", periods=["daily 11:30-14:00"])
    front.call("groups.grant", name="chemists", door="lab", schedule="lunch")
    lab.call("groups.grant", name="chemists", door="lab", schedule="office")
    assert "only within lunch and office" in told(sync(*pair))
    assert lab.site.schedules.get("office") == {"periods": ["mon-fri 11:00-13:00"], "holidays": False}
    assert lab.why("42") == ""
    lab.rig.skip(3600)
    assert lab.why("42") == "outside_schedule"


def test_a_holiday_beats_a_removal_that_did_not_know_of_it(pair):
    front, lab = pair
    lab.call("holidays.set", date="12-25")
    front.rig.skip(60)
    front.call("holidays.set", date="12-25")
    front.call("holidays.remove", date="12-25")
    assert "It stays a holiday." in told(sync(*pair))
    assert front.site.holidays.get("12-25") and lab.site.holidays.get("12-25")


def test_a_group_made_anew_has_none_of_its_old_doors(pair):
    front, _ = pair
    front.call("groups.remove", name="canteen")
    assert front.call("groups.grant", name="canteen", door="lab")["groups"][0]["doors"] == {"lab": ""}


@pytest.mark.parametrize("name", ["", "Sam Smith"])
def test_two_people_added_under_one_id_stay_two(pair, name):
    front, lab = pair
    front.rig.add("7", "905172", name=name, pin_only=True)
    lab.rig.add("7", PIN, name=name, groups=["chemists"])
    assert "sync --same-person 7" in told(sync(*pair))
    assert not lab.rig.enter("7", "905172").admitted and not lab.call("people.get", id="7")["pin_only"]
    assert bool(prepare(SiteCopy(), pair, same_names=True).conflicts) == (name == "")
    front.call("people.remove", id="7")
    assert not sync(*pair).conflicts
    assert [booth.call("people.get", id="7")["groups"] for booth in pair] == [["chemists"]] * 2


@pytest.mark.parametrize(
    ("command", "arguments", "table", "refusal"),
    [
        ("people.change", {"fields": {"enabled": False}}, "people", "disabled"),
        ("people.change", {"fields": {"valid_until": "2027-01-01"}}, "people", "expired"),
        ("people.change", {"fields": {"groups": []}}, "people", "not_granted"),
        ("people.remove", {}, "erased", "unknown_id"),
    ],
)
@pytest.mark.parametrize("both_copies", [False, True])
def test_damage_undoes_no_act(pair, command, arguments, table, refusal, both_copies):
    _, lab = pair
    lab.call(command, id="42", **arguments)
    lose(lab, table, "42") if both_copies else damage(lab.rig, table, "42")
    plan = sync(*pair)
    assert ("lab", "42", "repair") in actions(plan)
    assert ("They come back disabled" in told(plan)) == both_copies
    sync(*pair)
    assert [booth.why("42") for booth in pair] == ["disabled" if both_copies else refusal] * 2
    assert lab.call("storage.check")["damaged"] == []


def test_a_lost_group_stays_closed_until_it_is_set_again(pair):
    front, lab = pair
    lab.call("groups.revoke", name="chemists", door="lab")
    lose(lab, "groups", "chemists")
    assert "lab has lost its record of the group chemists" in sync(*pair).conflicts[0]
    assert lab.why("42") == "damaged_record"
    lab.call("groups.grant", name="chemists", door="front")
    assert not sync(*pair).conflicts
    assert (front.why("42"), lab.why("42")) == ("", "not_granted")


def test_an_act_on_a_lost_record_does_not_pass_for_one_that_was_overridden(pair):
    front, lab = pair
    old = back_up(lab.rig)
    for enabled in (False, True, False):
        lab.call("people.change", id="42", fields={"enabled": enabled})
    sync(*pair)
    front.call("people.change", id="42", fields={"enabled": True})
    lose(lab, "people", "42")
    restore(lab.rig, old)
    sync(*pair)
    assert lab.why("42") == "disabled"


@pytest.mark.parametrize("both_copies", [False, True])
def test_an_old_backup_does_not_put_an_erased_person_in_a_damaged_ones_place(pair, both_copies):
    front, _ = pair
    old = back_up(front.rig)
    front.call("people.remove", id="42")
    bobs_number = front.rig.add("42", name="Bob")
    lose(front, "people", "42") if both_copies else damage(front.rig, "people", "42")
    assert restore(front.rig, old) == {"42": "kept_disabled" if both_copies else "kept_erased"}
    named = front.call("people.names", numbers=[bobs_number])["people"]
    assert named == ({} if both_copies else {str(bobs_number): ["42", "Bob"]})


def test_a_short_retention_erases_only_that_booths_voiceprint(pair):
    front, lab = pair
    change(front, pin_only=True)
    front.site.voice_editor.enroll("42", b"VOICE", "yes")
    sync(*pair)
    lab.rig.configure(retention_days=30)
    run_days(lab.rig, 70)
    assert not actions(sync(*pair))
    assert front.voiceprint("42") == b"VOICE" and not on_disk(lab.rig, b"VOICE")
    run_days(front.rig, 70)
    assert front.rig.enter("42", PIN).admitted
    sync(*pair)
    assert lab.voiceprint("42") == b"VOICE"


def test_the_plan_and_both_logs_name_each_change(pair):
    front, lab = pair
    change(front, pin_only=True, name="Anne")
    front.call("people.set_pin", id="42", pin="905172")
    member(front, "canteen", True)
    front.call("groups.grant", name="canteen", door="lab")
    group, person = preview(prepare(SiteCopy(), pair)).result["booths"][1]["changes"]
    assert group["widens"] == ["may use the door lab at any time"]
    assert (person["widens"], person["other"]) == (
        ["made PIN-only", "given a new PIN", "joined canteen"],
        ["renamed"],
    )
    sync(*pair)

    def logged(booth):
        number = booth.call("people.get", id="42")["number"]
        return [
            one["details"]["detail"] for one in booth.rig.events("person_changed") if one["person"] == number
        ]

    assert logged(front) == [
        "laptop: made PIN-only, renamed",
        "laptop: given a new PIN",
        "laptop: joined canteen",
    ]
    assert logged(lab) == ["laptop: sync: made PIN-only, given a new PIN, joined canteen, renamed"]


def test_a_sync_cut_short_brings_no_gain_without_the_loss_made_before_it(pair):
    front, lab = pair
    for number in range(60):
        front.rig.add(str(100 + number), groups=["canteen", "chemists"])
    front.call("groups.revoke", name="chemists", door="lab")
    front.call("groups.grant", name="guards", door="lab")
    front.call("groups.set_members", name="guards", ids=[], member=True)
    sync(*pair)
    front.call("groups.revoke", name="guards", door="lab")
    front.call("groups.set_members", name="canteen", ids=[], member=False)
    front.call("groups.grant", name="canteen", door="lab")
    plan = prepare(SiteCopy(), pair)
    lab.calls_left = 1
    send(plan)
    assert plan.booths[1].problem
    assert {lab.why(str(100 + number)) for number in range(60)} == {"not_granted"}


def test_members_of_a_group_that_was_removed_elsewhere_are_pointed_out(pair):
    front, lab = pair
    lab.rig.add("7", groups=["canteen"])
    front.call("groups.remove", name="canteen")
    assert "The group canteen was removed, but still has 1 person." in told(sync(*pair))
    lab.call("groups.set_members", name="canteen", ids=["7"], member=False)
    assert not told(sync(*pair))


def test_a_booth_that_has_lost_its_mark_still_hears_of_a_disabling(pair):
    front, lab = pair
    lab.rig.add("7")
    lose(lab, "identity", "booth")
    lab.rig.restart()
    change(front, enabled=False)
    sync(*pair)
    assert lab.why("42") == "disabled"
