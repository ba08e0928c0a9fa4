"""The log goes into a backup by increments, and on into the booth that replaces a dead one."""

import copy
import itertools

import pytest

from rigs.backups import back_up, restore
from rigs.memory_disk import BLOCK, PowerCut
from tests.host.admin.backup.samples import SECRET
from tests.sites import PIN, RigClient, sync
from voicebooth_host.admin.backup.contents import open_backup


def saved_events(file):
    with open_backup(file, SECRET) as saved:
        return [event for _, events in saved.log_pages() for event in events]


def inherited(booth):
    return [
        (event["kind"], event["time"], event["person"])
        for event in booth.rig.events()
        if "was" in event["details"]
    ]


def story(events):
    return [(event["kind"], event["time"], event["person"]) for event in events]


def busy(booth, count):
    for number in range(count):
        booth.site.log.append("admitted", number, 5, durable=False)


def test_each_backup_holds_the_whole_log_and_fetches_only_what_is_new(old, saved, tmp_path):
    busy(old, 2500)
    back_up(old, saved, SECRET)
    last = old.site.log.last_seq
    assert old.rig.enter("1", PIN).admitted
    old.calls.clear()
    back_up(old, tmp_path / "another name.vbk", "another passphrase")
    assert min(given["after"] for command, given in old.calls if command == "log.page") == last - 1
    back_up(old, saved, SECRET)
    assert saved_events(saved) == old.rig.events()


@pytest.mark.parametrize("harm", ["none", "cut", "flipped", "another laptop"])
def test_what_the_booth_has_lost_since_stays_in_the_next_backup(old, saved, tmp_path, harm):
    before = saved_events(saved)
    [archive] = tmp_path.glob("*/logs/*.v2")
    if harm == "another laptop":
        archive.unlink()
    elif harm != "none":
        content = archive.read_bytes()
        archive.write_bytes(content[:-9] + b"X" * 9 * (harm == "flipped"))
    for path in [path for path in old.rig.board.disk.files if path.startswith("log")]:
        old.rig.board.disk.remove(path)
    old.rig.restart(power_cut=False)
    busy(old, 30)
    back_up(old, saved, SECRET)
    assert saved_events(saved) == before + old.rig.events()


def test_a_replacement_has_the_history_once_and_passes_it_on(old, new, file, make_rig):
    assert old.rig.enter("1", PIN).admitted
    back_up(old, file, SECRET)
    assert restore(new, file, SECRET)["events"] == len(old.rig.events())
    assert inherited(new) == story(old.rig.events())
    assert new.call("log.verify")["problems"] == [] and new.rig.alarms() == []
    [entry] = new.rig.events("admitted")
    assert new.call("people.names", numbers=[entry["person"]])["people"] == {
        str(entry["person"]): ["1", "Zoë 1"]
    }
    assert restore(new, file, SECRET)["events"] == restore(old, file, SECRET)["events"] == 0

    third = RigClient(make_rig(seed=2))
    back_up(new, file.with_name("second.vbk"), SECRET)
    restore(third, file.with_name("second.vbk"), SECRET)
    restore(third, file, SECRET)
    assert len(third.rig.events("admitted")) == 1


def test_the_history_finds_people_who_came_by_a_sync_first(old, new, saved):
    new.name = "new"
    sync(old, new)
    restore(new, saved, SECRET, replace=True)
    numbers = {person for kind, _, person in inherited(new) if kind == "person_added"}
    assert numbers == {new.site.people.require(key).number for key in "123456"}


def test_a_power_cut_while_the_history_is_added_repeats_and_loses_no_event(old, new, saved, make_rig):
    events = [{**event, "seq": event["seq"] + 100} for event in saved_events(saved)]
    restore(new, saved, SECRET)
    mark, before = old.site.identity.booth(), inherited(new)
    for writes in itertools.count():
        booth = RigClient(make_rig(disk=copy.deepcopy(new.rig.board.disk)))
        booth.rig.board.disk.cut_after = writes
        try:
            booth.site.predecessors.inherit(mark, 1, events)
            booth.rig.board.disk.cut_after = None
            break
        except PowerCut:
            booth.rig.restart()
        booth.site.predecessors.inherit(mark, 1, events)
        assert inherited(booth) == before + story(events)
    assert writes > 5


def test_a_history_too_long_for_the_disk_leaves_room_and_goes_on_later(old, new, file):
    busy(old, 12_000)
    back_up(old, file, SECRET)
    disk = new.rig.board.disk
    disk.capacity = disk.taken() + 200 * BLOCK
    done = restore(new, file, SECRET)
    assert (done["added"], done["complete"]) == (6, False) and 0 < len(inherited(new)) < 12_000
    new.rig.add("7", PIN)
    disk.capacity = None
    assert restore(new, file, SECRET)["complete"] and inherited(new) == story(saved_events(file))
