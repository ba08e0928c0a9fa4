import copy
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.memory_disk import PowerCut
from rigs.voices import enrolling, entering
from tests.link.helpers import GERMAN, german_recordings, propose, refused
from tests.sites import PIN, RigClient, damage, damage_voiceprint, on_disk
from voicebooth.errors import BoothError
from voicebooth.link.commands.backup import for_link
from voicebooth.rules.merge import digest
from voicebooth.site.backups import ABANDONED_SECONDS, checksum, pack, unpack
from voicebooth_host.admin.backup import encrypted_file
from voicebooth_host.admin.backup.transfer import back_up, inspect_backup, restore
from voicebooth_host.admin.people.importing import import_people

SECRET = "correct horse battery"


@pytest.fixture(autouse=True)
def quick_key(monkeypatch):
    """The command line's tests use the real cost."""
    monkeypatch.setattr(encrypted_file, "_SCRYPT_COST", 16)


def voiceprint(person_id):
    return random.Random(person_id).randbytes(16_000)


@pytest.fixture
def old(make_rig):
    booth = RigClient(make_rig())
    for person_id in "123456":
        booth.rig.add(person_id, PIN, name=f"Zoë {person_id}", pin_only=True)
        booth.site.voice_editor.enroll(person_id, voiceprint(person_id), "in person")
    return booth


@pytest.fixture
def new(make_rig):
    return RigClient(make_rig(seed=1))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.vbk"


@pytest.fixture
def saved(old, file):
    back_up(old, file, SECRET)
    return file


def moved(booth, command, argument):
    return sum(len(arguments[argument]) for name, arguments in booth.calls if name == command)


def install_german(booth):
    recordings = german_recordings()
    for name in propose(booth, GERMAN, recordings)["missing"]:
        booth.call("vocabulary.put", name=name, audio=recordings[name])
    booth.call("vocabulary.install")


def test_1000_people_restore_into_an_empty_booth_that_then_admits_them(make_rig, new, file):
    old = RigClient(make_rig())
    ids = [f"{number:04}" for number in range(1000)]
    pins = {person_id: f"7391{person_id}5" for person_id in ids}
    import_people(
        old, [{"id": person_id, "name": f"Person {person_id}", "pin": pins[person_id]} for person_id in ids]
    )
    speakers = {"0000": "bass", "0999": "soprano", "0001": "tenor", "0002": "alto"}
    for person_id, speaker in speakers.items():
        assert old.rig.enroll(person_id, enrolling(speaker))["state"] == "done"
    for index, person_id in enumerate(ids[3:-1]):
        old.site.voice_editor.enroll(person_id, old.voiceprint(ids[1 + index % 2]), "in person")

    summary = back_up(old, file, SECRET)
    assert (summary.people, summary.voiceprints) == (1000, 1000)
    assert restore(new, file, SECRET)["added"] == 1000

    for person_id in ids:
        assert new.voiceprint(person_id) == old.voiceprint(person_id)
        assert new.why(person_id) == ""
        assert new.site.pin_hashes.check(new.site.people.find(person_id), pins[person_id]) == "right"
    assert not new.rig.enter("0000", pins["0000"], entering("soprano")).admitted
    for person_id in ("0000", "0999"):
        assert new.rig.enter(person_id, pins[person_id], entering(speakers[person_id])).admitted
        new.rig.wait(10)


def test_a_new_pi_gets_everything(old, new, file):
    old.call("schedules.set", name="days", periods=["mon-fri 08:00-18:00"])
    old.call("holidays.set", date="12-25", name="Christmas")
    old.call("people.change", id="1", fields={"schedule": "days"})
    old.call("people.change", id="2", fields={"enabled": False})
    old.call("people.remove", id="3")
    old.rig.configure(unlock_seconds=9, office_hours="days")
    old.site.voiceprints.adapt(old.site.people.find("1").number, b"adapted\n")
    install_german(old)
    summary = back_up(old, file, SECRET)
    assert summary == inspect_backup(file, SECRET) and summary.people == 5

    assert restore(new, file, SECRET)["settings"] == ["office_hours", "unlock_seconds"]
    new.rig.restart()
    for command in ("people.list", "schedules.list", "holidays.list", "settings.get", "vocabulary.get"):
        assert new.call(command) == old.call(command)
    assert new.call("people.export", id="1") == old.call("people.export", id="1")
    assert new.site.store.get_blob("prompts", "fünf") == german_recordings()["fünf"]
    assert set(new.site.store.tables()) <= {*old.site.store.tables(), "restoring"}
    assert new.site.store.keys("restoring") == []
    assert new.rig.enter("1", PIN).admitted
    assert len(old.rig.events("backed_up")) == len(new.rig.events("restored")) == 1


def test_the_file_is_private_and_alone(saved):
    assert [path.name for path in saved.parent.iterdir()] == [saved.name]
    assert saved.stat().st_mode & 0o077 == 0
    assert not any(text in saved.read_bytes() for text in (b"people", b"person", voiceprint("1")[:16]))


def test_nobody_erased_or_disabled_comes_back_and_the_admin_is_told(old, saved):
    old.call("people.remove", id="1")
    old.call("people.change", id="2", fields={"enabled": False})
    old.call("people.erase_voice", id="3")
    old.rig.add("7", PIN)
    old.calls.clear()
    result = restore(old, saved, SECRET)
    assert (result["kept_erased_ids"], result["kept_disabled"]) == (["1"], ["2"])
    assert (result["unchanged"], result["people"]) == (4, 6)
    assert [old.why(person_id) for person_id in "127"] == ["unknown_id", "disabled", ""]
    assert not on_disk(old.rig, voiceprint("1")) and not on_disk(old.rig, voiceprint("3"))
    assert (
        moved(old, "restore.put", "lines") == 3 + 3
    )  # the key, settings and words; of people, those changed


def test_someone_erased_during_a_backup_is_not_in_it(old, new, file):
    back_up(old, file, SECRET, lambda done, total: done == total and old.call("people.remove", id="1"))
    assert restore(new, file, SECRET)["people"] == 5


def test_a_listing_that_lacks_people_makes_no_backup(old, file, monkeypatch):
    names = old.rig.booth.backups.names()
    monkeypatch.setattr(old.rig.booth.backups, "names", lambda: names[:3])
    with refused("busy", "has 6 people but gave 2"):
        back_up(old, file, SECRET)
    assert not file.exists()


def test_damage_is_named_and_an_earlier_backup_repairs_it(old, saved, tmp_path):
    damage(old.rig, "people", "1")
    damage_voiceprint(old.rig, "2")
    summary = back_up(old, tmp_path / "later.vbk", SECRET)
    assert (summary.people, summary.voiceprints, summary.damaged) == (5, 4, ["people/1", "voiceprints/2"])
    assert restore(old, saved, SECRET)["updated"] == 2
    assert old.voiceprint("2") == voiceprint("2")
    assert old.call("storage.check")["damaged"] == []


def test_words_that_people_have_enrolled_with_are_not_replaced(old, saved):
    install_german(old)
    assert restore(old, saved, SECRET)["kept_vocabulary"]
    assert old.call("vocabulary.get")["name"] == "zahlen"


def test_a_broken_backup_goes_on_and_spares_the_last_good_one(old, saved):
    before = saved.read_bytes()
    old.calls_left = 5
    with refused("link"):
        back_up(old, saved, SECRET)
    assert saved.read_bytes() == before
    partial = saved.with_suffix(".vbk.partial")
    with refused("bad_backup", "unfinished"):
        inspect_backup(partial, SECRET)
    partial.write_bytes(partial.read_bytes()[:-100])  # the laptop lost power too
    old.rig.call("people.change", id="1", fields={"name": "Changed"})
    again = RigClient(old.rig)
    assert back_up(again, saved, SECRET).people == 6
    fetched = [name for command, given in again.calls if command == "backup.fetch" for name in given["names"]]
    assert [name for name in fetched if name.startswith("people")] == [f"people/{n}" for n in "1456"]


def test_a_broken_restore_changes_nothing_and_goes_on_after_a_restart(saved, new):
    new.calls_left = 6
    with refused("link"):
        restore(new, saved, SECRET)
    new.rig.restart()
    assert new.site.people.count() == 0
    new.calls_left = 100
    assert restore(new, saved, SECRET)["added"] == 6
    assert moved(new, "restore.put", "lines") == inspect_backup(saved, SECRET).records


def test_an_abandoned_restore_is_deleted(old, saved):
    old.call("people.remove", id="1")
    old.calls_left = 3
    with refused("link"):
        restore(old, saved, SECRET)
    assert on_disk(old.rig, voiceprint("1"))
    old.rig.skip(ABANDONED_SECONDS)
    old.rig.wait(61)
    assert not on_disk(old.rig, voiceprint("1"))


def test_what_another_restore_left_is_not_mixed_in(saved, new):
    new.call("restore.put", **for_link([pack({"kind": "prompts", "key": "one", "audio": b"other"})]))
    restore(new, saved, SECRET)
    assert not on_disk(new.rig, b"other")


def test_a_power_cut_at_any_write_restores_all_or_nothing(saved, new, make_rig):
    new.calls_left = 8
    with refused("link"):
        restore(new, saved, SECRET)
    digests = new.rig.booth.backups.uploaded()
    assert len(digests) == inspect_backup(saved, SECRET).records
    outcomes = set()
    for writes in itertools.count(step=3):
        rig = make_rig(disk=copy.deepcopy(new.rig.board.disk))
        rig.board.disk.cut_after = writes
        try:
            for _ in rig.booth.backups.restore(len(digests), checksum(digests), "").__await__():
                pass
            break
        except PowerCut:
            rig.restart()
        site = rig.booth
        outcomes.add(
            (site.people.count(), len(site.voiceprints.numbers()), len(rig.booth.backups.uploaded()))
        )
    rig.board.disk.cut_after = None
    assert outcomes == {(0, 0, len(digests)), (6, 6, 0)}


def test_a_full_disk_restores_nothing(saved, new):
    def fill(done, total):
        if done == total:
            new.rig.board.disk.capacity = new.rig.board.disk.taken()

    with refused("disk", "full. Nothing was restored"):
        restore(new, saved, SECRET, fill)
    assert new.site.people.count() == 0


def test_a_wrong_passphrase_or_file_is_named(old, saved, tmp_path):
    with refused("passphrase", "not the passphrase"):
        inspect_backup(saved, "something else")
    with refused("passphrase", "at least 10"):
        back_up(old, saved, "short")
    saved.write_bytes(saved.read_bytes().replace(b"backup 1\n", b"backup 12\n", 1))
    with refused("newer_format"):
        inspect_backup(saved, SECRET)
    saved.write_text("id,name\n")
    with refused("bad_backup", "not a voicebooth backup"):
        inspect_backup(saved, SECRET)


def test_no_damaged_or_shortened_file_reaches_the_booth(saved, new):
    whole, chance = saved.read_bytes(), random.Random(1)
    with saved.open("rb") as file:
        starts = [offset for offset, _ in encrypted_file.Cipher.of(file, SECRET).frames(file)] + [len(whole)]
    spoiled = [whole[:start] + whole[end:] for start, end in itertools.pairwise(starts)]
    spoiled += [whole[:end] + whole[start:] for start, end in itertools.pairwise(starts[:-1])]
    for place in [*range(80), *chance.sample(range(len(whole)), 40)]:
        spoiled += [whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]]
    for content in spoiled:
        saved.write_bytes(content)
        with pytest.raises(BoothError):
            restore(new, saved, SECRET)
    assert new.calls == []


@pytest.mark.parametrize(
    "item",
    [
        b'{"kind": "settings", "key": "all", "values": {"unlock_seconds": 9999}}\n',
        b'{"kind": "settings", "key": "all", "values": {"time_zone": "Nowhere"}}\n',
        b'{"kind": "vocabulary", "key": "current", "definition": 7}\n',
        b'{"kind": "laptops", "key": "mine"}\n',
        b'{"kind": "people", "key": "1", "format": 1, "record": []}\n',
        b'{"kind": "people", "key": "1", "format": 2, "record": {}}\n',
        b'{"kind": "prompts", "key": "one", "audio": 5}\n',
        b"[]\n",
    ],
)
def test_one_bad_item_stops_the_whole_restore(old, new, item):
    items = [old.rig.booth.backups.item("people/2"), item]
    new.call("restore.put", **for_link(items))
    with refused("conflict"):
        new.call("restore.commit", count=2, checksum=checksum(["wrong"]))
    with pytest.raises(BoothError, match="Nothing was restored"):
        new.call("restore.commit", count=2, checksum=checksum(map(digest, items)))
    assert not on_disk(new.rig, voiceprint("2"))


@given(st.text(), st.binary(), st.binary(), st.integers(0, 200), st.binary(max_size=3))
def test_items_unpack_as_packed_or_are_refused(key, first, second, place, junk):
    entry = {"kind": "people", "key": key, "voiceprint": first, "adapted": second}
    item = pack(entry)
    assert unpack(item) == entry
    try:
        assert isinstance(unpack(item[:place] + junk + item[place + 1 :])["key"], str)
    except BoothError as error:
        assert error.code == "invalid"
