"""A restore widens nothing that its preview did not show, and gives no booth another's door."""

import pytest

from rigs.backups import back_up, restore
from tests.host.admin.backup.samples import SECRET
from tests.link.helpers import refused
from tests.sites import PIN, RigClient, damage, sync
from voicebooth_host.admin.backup import restoring
from voicebooth_host.admin.backup.contents import open_backup
from voicebooth_host.admin.backup.plan import make_plan
from voicebooth_host.admin.backup.preview import preview


def shown(booth, file, **choices):
    with open_backup(file, SECRET) as saved:
        return preview(make_plan(booth, saved, **choices))


@pytest.fixture
def front(old, file):
    old.rig.configure(name="front", mode="id_and_voice")
    old.call("groups.name_door", door="front")
    old.call("groups.grant", name="staff", door="front")
    old.call("people.change", id="2", fields={"groups": ["staff"]})
    back_up(old, file, SECRET)
    return old


LABS = {
    "named": lambda lab: lab.rig.configure(name="lab"),
    "with a door": lambda lab: lab.call("groups.name_door", door="lab"),
    "with people": lambda lab: lab.rig.add("77", PIN),
}


@pytest.mark.parametrize("kind", LABS)
def test_another_booth_gives_the_backups_people_no_door_and_keeps_its_settings(front, new, file, kind):
    LABS[kind](new)
    settings = new.call("settings.get")
    assert "another booth, front" in shown(new, file).warnings[0]
    assert not restore(new, file, SECRET)["complete"]
    assert new.call("settings.get") == settings and new.call("groups.list")["door"] != "front"
    new.name = "lab"
    sync(front, new)
    assert not new.rig.enter("1", PIN).admitted and not new.rig.enter("2", PIN).admitted


@pytest.mark.parametrize("name", ["booth", "Front", "spare"])
def test_a_replacement_takes_the_door_and_says_so_first(front, new, file, name):
    new.rig.configure(name=name)
    choices = {"replace": name == "spare"}
    assert "takes the place" in shown(new, file, **choices).warnings[0]
    assert restore(new, file, SECRET, **choices)["complete"]
    assert new.why("1") == new.why("2") == ""
    assert shown(new, file).result | {"backup": 0, "fingerprint": 0} == {
        "backup": 0,
        "fingerprint": 0,
        "relation": "same",
        "changes": [],
    }


def test_the_preview_names_each_widening_and_changes_nothing(old, new, file):
    old.rig.add("7", PIN, name="Ann", valid_until="2027-06-01")
    new.name = "new"
    back_up(old, file, SECRET)
    restore(new, file, SECRET)
    old.call("groups.grant", name="staff", door="front")
    old.call("people.change", id="7", fields={"pin_only": True, "valid_until": "", "groups": ["staff"]})
    old.call("people.remove", id="1")
    old.rig.configure(mode="id_and_voice", mqtt_password="hunter2", lockout_tries=9, unlock_seconds=2)
    back_up(old, file, SECRET)
    files = {path: bytes(data) for path, data in new.rig.board.disk.files.items()}

    result, warnings = shown(new, file)
    assert new.rig.board.disk.files == files
    widenings = " ".join(change["text"] for change in result["changes"] if change["widens"])
    for words in (
        "Ann (7): made PIN-only",
        "joined staff",
        "until further notice",
        "no PIN",
        "the door front",
    ):
        assert words in widenings
    assert "lockout tries" in widenings and "unlock seconds" not in widenings
    assert "Erases Zoë 1" in str(result) and "hunter2" not in str(result) and "cloned speech" in str(warnings)


def test_what_was_not_shown_is_not_applied(old, saved):
    with open_backup(saved, SECRET) as backup:
        plan = make_plan(old, backup)
        old.rig.configure(unlock_seconds=1)
        with refused("stale", "nothing was restored"):
            restoring.restore(old, plan)
    assert old.call("settings.get")["unlock_seconds"] == 1


@pytest.mark.parametrize("lost", [["people"], ["people", "people_spare"]], ids=["one copy", "both"])
def test_an_erased_person_does_not_return_through_the_damaged_record_of_the_next(old, saved, lost):
    old.call("people.remove", id="1")
    bob = old.rig.add("1", "460271", name="Bob", pin_only=True)
    assert old.rig.enter("1", "460271").admitted
    for table in lost:
        damage(old.rig, table, "1")
    restore(old, saved, SECRET)
    assert not old.rig.enter("1", PIN).admitted
    assert "Zoë" not in str(old.call("people.names", numbers=[bob]))
    if len(lost) == 1:
        assert old.rig.enter("1", "460271").admitted
    else:
        assert old.call("people.list", search="Zoë 1")["people"] == []


def test_an_erased_person_does_not_return_through_a_lost_tombstone(old, saved):
    old.call("people.remove", id="1")
    for table in ("erased", "people_spare"):
        damage(old.rig, table, "1")
    assert "not repaired" in str(shown(old, saved).warnings)
    assert restore(old, saved, SECRET)["people"] == 5


def test_a_lockdown_passes_to_a_replacement_and_no_restore_lifts_one(old, new, saved, tmp_path):
    old.call("door.lockdown", on=True)
    assert back_up(old, tmp_path / "locked.vbk", SECRET)["lockdown"]
    assert "lockdown" in str(shown(new, tmp_path / "locked.vbk").warnings)
    restore(new, tmp_path / "locked.vbk", SECRET)
    restore(new, saved, SECRET)
    new.rig.restart()
    assert new.rig.enter("1", PIN).reason == "lockdown"


def test_a_booth_that_got_copies_by_mistake_can_still_be_made_the_replacement(front, make_rig, file):
    spare = RigClient(make_rig(seed=2))
    spare.rig.configure(name="spare")
    restore(spare, file, SECRET)
    assert restore(spare, file, SECRET, replace=True)["complete"] and spare.why("1") == spare.why("2") == ""
