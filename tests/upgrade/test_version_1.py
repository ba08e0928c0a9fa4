"""A booth, a laptop and a backup of release 0.1.0 open whole, whatever befalls the upgrade."""

import copy
import itertools
import random

import pytest

from rigs.backups import restore
from rigs.memory_disk import BLOCK, PowerCut
from rigs.virtual_booth import MONDAY_NOON
from rigs.voices import entering
from tests.sites import RigClient
from tests.upgrade.old_files import BACKUP, FACTS, booth_disk, unpack
from voicebooth.errors import BoothError
from voicebooth.site.migrations import MIGRATIONS
from voicebooth.storage.store import Store
from voicebooth.storage.upgrade import upgrade
from voicebooth_host.admin.backup.contents import open_backup
from voicebooth_host.admin.backup.plan import make_plan
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Simulator

PINS = FACTS["pins"]
OLD = booth_disk()
REFUSALS = {"8": "disabled", "9": "unknown_id", "11": "expired", "12": "not_granted", "14": "not_granted"}


def assert_same_site(rig):
    for old in FACTS["people"]:
        new = rig.call("people.get", id=old["id"])
        assert {name: new[name] for name in old if name != "refusal"} | {"refusal": old["refusal"]} == old
    for command, rules in (
        ("schedules.list", "schedules"),
        ("holidays.list", "holidays"),
        ("groups.list", "groups"),
    ):
        for new, old in zip(rig.call(command)[rules], FACTS[command][rules], strict=True):
            assert old.items() <= new.items()
    assert rig.call("groups.list")["door"] == "front"
    assert FACTS["settings.get"].items() <= rig.call("settings.get").items()
    assert rig.call("vocabulary.get")["recordings"] == ["zero"]
    assert rig.call("storage.check")["damaged"] == []


def assert_same_people_enter(rig):
    rig.configure(brake_tries=100)
    for person_id in ("10", "13"):
        assert rig.enter(person_id, PINS[person_id]).admitted
        rig.wait(5)
    for person_id, reason in REFUSALS.items():
        assert rig.enter(person_id, PINS[person_id]).reason == reason
    assert not rig.enter("15", PINS["15"]).admitted  # the pass has ended
    assert rig.enter("13", PINS["10"]).reason == "wrong_pin"
    assert not rig.enter("7", PINS["7"], entering("alto")).admitted
    assert rig.enter("7", PINS["7"], entering("tenor")).admitted
    rig.wait(30)
    assert rig.enter("0042", "739159", entering("alto")).admitted and "duress" in rig.alarms()


def test_the_booth_opens_whole(make_rig):
    rig = make_rig(disk=booth_disk(), start=max(MONDAY_NOON, FACTS["made_at"]))
    assert rig.alarms() == ["tamper"] and rig.call("status")["door"]["lockdown"]
    assert rig.events()[: len(FACTS["events"])] == FACTS["events"] and len(rig.events("upgraded")) == 1
    assert rig.call("log.verify", seal=FACTS["seal"])["problems"] == []
    assert rig.booth.people.erased_ids() == ["9"]
    assert_same_site(rig)
    rig.call("door.lockdown", on=False)
    assert_same_people_enter(rig)
    rig.restart()
    assert len(rig.events("upgraded")) == 1


def test_the_laptop_is_still_paired_with_it(tmp_path):
    home = Home(unpack("laptop", tmp_path))
    with (
        Simulator(unpack("simulator", tmp_path), fast=True) as sim,
        Client(home, "front", sim.port) as client,
    ):
        status = client.call("status")
    assert status["role"] == "owner"
    assert (status["name"], status["laptop"], status["people"], status["enrolled"]) == (
        "front",
        "laptop",
        9,
        2,
    )
    assert not (tmp_path / "simulator/booth/records-v1").exists()


def test_the_backup_restores_whole_onto_a_new_booth(make_rig):
    rig = make_rig(start=max(MONDAY_NOON, FACTS["made_at"]))
    done = restore(RigClient(rig), BACKUP, FACTS["passphrase"])
    assert (done["added"], done["complete"], rig.booth.people.erased_ids()) == (9, True, ["9"])
    assert_same_site(rig)
    assert_same_people_enter(rig)


def test_the_backup_is_known_as_its_own_by_the_upgraded_booth(make_rig):
    booth = RigClient(make_rig(disk=booth_disk()))
    booth.call("groups.name_door", door="renamed")
    with open_backup(BACKUP, FACTS["passphrase"]) as saved:
        plan = make_plan(booth, saved)
    assert (plan.relation, plan.tokens) == ("same", set())


def records(disk):
    store = Store(disk)
    return {(table, key): store.get_blob(table, key) for table in store.tables() for key in store.keys(table)}


def upgraded(disk):
    upgrade(disk, MIGRATIONS)
    return records(disk)


def old_tables(disk):
    return {path: data for path, data in disk.files.items() if path.startswith("records-v1/tables/")}


def assert_old_or_new(disk, expected):
    """Returns whether the old program could still run."""
    is_old = "records-v1" in disk.names("")
    if is_old:
        assert old_tables(disk) == old_tables(OLD) and "records-v2" not in disk.names("")
    assert upgraded(disk) == expected
    return is_old


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["cut_after", "fail_after"])
def test_a_power_cut_or_a_failure_at_any_write_leaves_one_version_whole(fault):
    expected, seen = upgraded(copy.deepcopy(OLD)), set()
    for writes in itertools.count():
        disk = copy.deepcopy(OLD)
        setattr(disk, fault, writes)
        try:
            assert upgraded(disk) == expected
        except (PowerCut, BoothError):
            pass
        if getattr(disk, fault):
            break
        seen.add(assert_old_or_new(disk.after_power_cut(random.Random(writes)), expected))
    assert seen == {True, False}


def test_on_a_disk_too_full_it_says_so_and_leaves_the_old_records_and_their_room():
    expected, refusals = upgraded(copy.deepcopy(OLD)), 0
    for blocks in itertools.count(step=7):
        disk = copy.deepcopy(OLD)
        disk.capacity = OLD.taken() + blocks * BLOCK
        try:
            assert upgraded(disk) == expected
            break
        except BoothError as error:
            assert "not upgraded" in error.message and "full" in error.message
            assert disk.files == OLD.files
            refusals += 1
    assert refusals > 3


def test_what_the_old_program_does_after_a_broken_off_upgrade_counts():
    disk = copy.deepcopy(OLD)
    disk.rename = lambda *_: (_ for _ in ()).throw(PowerCut)
    with pytest.raises(PowerCut):
        upgrade(disk, MIGRATIONS)
    del disk.rename
    disk.remove("records-v1/tables/state/lockdown")
    assert ("state", "lockdown") not in upgraded(disk)


@pytest.mark.parametrize(
    ("gone", "damaged"),
    [
        (["/holidays/"], set()),
        (["/people/8"], {"people"}),
        (["/keys/", "/keys_spare/"], {"keys", "keys_spare"}),
        (["/voiceprints/"], {"voiceprints"}),
    ],
)
def test_files_lost_before_the_upgrade_are_mended_or_reported(make_rig, gone, damaged):
    disk = booth_disk()
    for path in list(disk.files):
        if any(part in path for part in gone):
            disk.remove(path)
    rig = make_rig(disk=disk)
    assert {record["table"] for record in rig.call("storage.check")["damaged"]} - {"people_spare"} == damaged
    assert rig.booth.holidays.get("12-24")


@pytest.mark.parametrize(
    ("folder", "advice"), [("records-v2", "Move away"), ("records-v3", "upgrade this booth")]
)
def test_a_booth_does_not_start_beside_records_of_another_version(make_rig, folder, advice):
    disk = booth_disk()
    disk.write(folder + "/next", b"")
    before = copy.deepcopy(disk.files)
    with pytest.raises(BoothError, match=advice):
        make_rig(disk=disk)
    assert disk.files == before
