import pytest

from rigs.voices import enrolling, entering
from tests.sites import PIN, actions, damage, damage_voiceprint, on_disk, run_days, sync
from voicebooth_host.admin.sync import SiteCopy, prepare, send


@pytest.fixture
def site(booths):
    """Ann may use the front door and the lab; Ben, in no group, was added at the front."""
    front = booths[0]
    for door in ("front", "lab"):
        front.call("groups.grant", name="chemists", door=door)
    front.rig.add("1", PIN, name="Ann", groups=["chemists"], pin_only=True)
    front.rig.add("2", PIN, name="Ben")
    front.site.voice_editor.enroll("1", b"VOICE", "yes")
    sync(*booths)
    return booths


def everywhere(booths, person_id):
    return [booth.why(person_id) for booth in booths]


def test_each_booth_gets_just_the_people_that_it_should_have(site):
    _, lab, store = site
    assert everywhere(site, "1") == ["", "", "unknown_id"]
    assert everywhere(site, "2") == ["", "unknown_id", "unknown_id"]
    assert lab.voiceprint("1") == b"VOICE"
    assert lab.rig.enter("1", PIN).admitted
    assert not on_disk(store.rig, b"Ann") and not on_disk(store.rig, b"VOICE")
    assert any("store admits nobody" in warning for warning in sync(*site).warnings)


def test_a_voice_enrolled_at_one_booth_is_known_at_another(booths):
    front, lab, _ = booths
    front.call("groups.grant", name="chemists", door=["front", "lab"])
    front.rig.add("1", PIN, groups=["chemists"])
    front.rig.enroll("1", enrolling("soprano"))
    assert lab.rig.enter("1", PIN, entering("soprano")).reason == "unknown_id"
    sync(*booths)
    assert lab.rig.enter("1", PIN, entering("soprano")).admitted
    assert not lab.rig.enter("1", PIN, entering("alto")).admitted


def test_planning_changes_nothing_and_only_differences_are_sent(site):
    front, lab, _ = site
    front.call("people.change", id="1", fields={"name": "Anne"})
    writes = [booth.rig.board.disk.writes for booth in site]
    lab.calls.clear()
    plan = prepare(SiteCopy(), site)
    assert actions(plan) == {("lab", "1", "update")}
    assert writes == [booth.rig.board.disk.writes for booth in site]
    send(plan)
    [[entry]] = [given["entries"] for name, given in lab.calls if name == "sync.apply"]
    assert "voiceprint" not in entry

    for booth in site:
        booth.calls.clear()
    assert not actions(prepare(plan.copy, site))
    asked = [(name, given.get("kind")) for booth in site for name, given in booth.calls]
    assert not {("sync.apply", None), ("sync.fetch", "people"), ("sync.fetch", "voiceprints")} & set(asked)


def test_a_disabling_beats_a_concurrent_enabling_and_loses_to_a_later_one(site):
    front, lab, _ = site
    front.call("people.change", id="1", fields={"enabled": False})
    sync(*site)
    front.call("people.change", id="1", fields={"enabled": False})
    lab.rig.skip(3600)
    lab.call("people.change", id="1", fields={"enabled": True, "name": "Anne"})
    assert ("lab", "1", "disable") in actions(sync(*site))
    assert everywhere(site[:2], "1") == ["disabled"] * 2
    assert front.call("people.get", id="1")["name"] == "Anne"
    lab.call("people.change", id="1", fields={"enabled": True})
    sync(*site)
    assert everywhere(site[:2], "1") == [""] * 2


@pytest.mark.parametrize("command", ["people.remove", "people.erase_voice"])
def test_an_erasure_beats_a_concurrent_enrollment_and_loses_to_a_later_one(site, command):
    front, lab, _ = site
    front.call(command, id="1")
    lab.site.voice_editor.enroll("1", b"VOICE again", "yes")
    sync(*site)
    assert not any(on_disk(booth.rig, b"VOICE") for booth in site)
    assert lab.rig.events("person_erased", "voiceprint_erased")
    lab.rig.add("1", PIN, name="Ann", groups=["chemists"], pin_only=True)
    lab.site.voice_editor.enroll("1", b"LATER", "yes")
    sync(*site)
    assert front.voiceprint("1") == b"LATER"


def test_the_next_owner_of_an_id_inherits_nothing(site):
    front, lab, _ = site
    number = lab.call("people.get", id="1")["number"]
    front.call("people.remove", id="1")
    front.rig.add("1", name="Cy", groups=["chemists"])
    assert ("lab", "1", "replace") in actions(sync(*site))
    cy = lab.call("people.get", id="1")
    assert cy["number"] != number and not cy["has_pin"] and not on_disk(lab.rig, b"VOICE")
    assert not actions(sync(*site))


def test_a_revoked_door_refuses_and_gives_up_the_voiceprint(site):
    front, lab, _ = site
    front.call("groups.revoke", name="chemists", door="lab")
    assert ("lab", "1", "withdraw") in actions(sync(*site))
    assert everywhere(site[:2], "1") == ["", "not_granted"]
    assert (front.voiceprint("1"), lab.voiceprint("1")) == (b"VOICE", None)
    assert lab.call("people.get", id="1")["enrolled_elsewhere"]
    assert not actions(sync(*site))


def test_the_last_good_voiceprint_is_never_withdrawn(site):
    front, lab, _ = site
    front.call("groups.revoke", name="chemists", door="lab")
    damage_voiceprint(front.rig, "1")
    sync(*site)
    assert lab.voiceprint("1") == b"VOICE"
    sync(*site)
    assert (front.voiceprint("1"), lab.voiceprint("1")) == (b"VOICE", None)


def test_sync_repairs_a_damaged_record(site):
    damage(site[0].rig, "people", "1")
    sync(*site)
    assert (site[0].why("1"), site[0].voiceprint("1")) == ("", b"VOICE")


def test_an_unreachable_booth_is_reported_and_catches_up(site):
    front, lab, store = site
    front.call("groups.grant", name="chemists", door="store")
    front.call("people.change", id="1", fields={"enabled": False})
    lab.calls_left = 0
    assert [booth.problem for booth in sync(*site).booths] == ["", "It does not answer.", ""]
    assert everywhere(site, "1") == ["disabled", "", "disabled"]
    lab.calls_left = float("inf")
    sync(lab, store)
    assert lab.why("1") == "disabled"


def test_booths_that_were_set_up_apart_keep_their_pins(booths):
    for booth, person_id in zip(booths, "123"):
        booth.call("groups.grant", name="staff", door=booth.name)
        booth.rig.add(person_id, PIN, groups=["staff"], pin_only=True)
    sync(*booths)
    assert all(booth.rig.enter(person_id, PIN).admitted for booth in booths for person_id in "123")


def test_two_people_with_one_id_are_not_mixed(site):
    front, lab, store = site
    store.rig.add("1", name="Cy")
    front.call("people.change", id="1", fields={"enabled": False})
    [conflict] = sync(*site).conflicts
    assert "Ann at front and Cy at store" in conflict
    assert (lab.why("1"), store.why("1"), store.voiceprint("1")) == ("disabled", "", None)
    store.call("people.change", id="1", fields={"name": "Ann"})
    assert sync(*site).conflicts
    assert not sync(*site, same_names=True).conflicts
    assert store.voiceprint("1") == b"VOICE"


def test_a_removal_at_a_new_booth_erases_nobody_else(booths):
    front, lab, _ = booths
    front.rig.add("1", name="Ann")
    lab.rig.add("1", name="Installer's test")
    lab.call("people.remove", id="1")
    assert not sync(*booths).conflicts
    assert front.why("1") == ""
    assert not actions(sync(*booths))


@pytest.mark.parametrize("synced_in_time", [True, False])
def test_retention_goes_by_the_last_entry_at_any_booth(site, synced_in_time):
    front, lab, _ = site
    for booth in (front, lab):
        booth.rig.board.clock.set(booth.rig.board.clock.now() + 4 * 365 * 86400)
    assert lab.rig.enter("1", PIN).admitted
    run_days(front.rig, 20 if synced_in_time else 40)
    assert bool(front.voiceprint("1")) == synced_in_time
    sync(*site)
    assert not front.call("people.get", id="1")["retention_notice"]
    run_days(front.rig, 40)
    assert front.voiceprint("1") == lab.voiceprint("1") == b"VOICE"
    run_days(front.rig, 1100)
    run_days(lab.rig, 1140)
    assert not any("voiceprint" in warning for warning in sync(*site).warnings)
    assert front.voiceprint("1") is lab.voiceprint("1") is None


def test_an_empty_booth_takes_the_sites_time_zone_and_others_are_warned_of(booths):
    front, lab, store = booths
    front.rig.configure(time_zone="JST-9", retention_days=3650)
    front.rig.add("1")
    sync(front, lab)
    assert lab.call("sync.describe", format=2)["settings"] == {"time_zone": "JST-9", "retention_days": 3650}
    store.rig.add("2")
    assert any("JST-9 at lab; UTC0 at store" in warning for warning in sync(*booths).warnings)
