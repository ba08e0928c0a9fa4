"""A power cut at every write of an admin's commands, on the whole booth."""

import copy
import itertools

import pytest

from rigs.memory_disk import PowerCut

COMMANDS = {
    "people.add": {"id": "5", "pin": "4917", "fields": {"name": "Ann"}},
    "people.change": {"id": "0042", "fields": {"enabled": False, "name": "George"}},
    "people.set_pin": {"id": "0042", "pin": "8352"},
    "people.remove": {"id": "0042"},
    "schedules.set": {"name": "days", "periods": ["daily 08:00-18:00"]},
    "settings.set": {"values": {"unlock_seconds": 9, "exit_seconds": 9}},
    "door.lockdown": {"on": True},
}


def records(rig):
    store = rig.booth.store
    return {(table, key): store.get_blob(table, key) for table in store.tables() for key in store.keys(table)}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_whole_or_absent_and_once_acknowledged_is_there_and_logged(enrolled, make_rig, command):
    before, logged, found = records(enrolled), enrolled.booth.log.last_seq, []
    for writes in itertools.count():
        rig = make_rig(disk=copy.deepcopy(enrolled.board.disk))
        rig.board.disk.cut_after = writes
        try:
            rig.call(command, **COMMANDS[command])
        except PowerCut:
            rig.board.ms += writes  # seeds what is lost
            rig.restart()
            found.append(records(rig))
            assert rig.pulses() == [] and rig.alarms() == []
        else:
            break
    after = records(rig)
    rig.restart()
    assert records(rig) == after != before
    assert [event["kind"] for event in rig.events() if event["seq"] > logged and event["kind"] != "started"]
    assert before in found and after in found and all(one in (before, after) for one in found)
