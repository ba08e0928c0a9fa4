import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.backups import back_up, inspect_backup, restore
from rigs.voices import enrolling, entering
from tests.host.admin.backup.samples import SECRET, voiceprint
from tests.link.helpers import GERMAN, german_recordings, propose, refused
from tests.sites import PIN, RigClient, on_disk
from voicebooth.errors import BoothError
from voicebooth.link.commands.backup import for_link
from voicebooth.rules.merge import digest
from voicebooth.site.backup_items import checksum, pack, unpack
from voicebooth.site.uploads import ABANDONED_SECONDS
from voicebooth_host.admin.backup import encrypted_file
from voicebooth_host.admin.people.importing import import_people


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
    assert (summary["people"], summary["voiceprints"]) == (1000, 1000)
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
    assert summary == inspect_backup(file, SECRET) | {"file": str(file)} and summary["people"] == 5

    assert restore(new, file, SECRET)["settings"] == ["office_hours", "unlock_seconds"]
    new.rig.restart()
    for command in ("people.list", "schedules.list", "holidays.list", "settings.get", "vocabulary.get"):
        assert new.call(command) == old.call(command)
    assert new.call("people.export", id="1") == old.call("people.export", id="1")
    assert new.site.store.get_blob("prompts", "fünf") == german_recordings()["fünf"]
    assert set(new.site.store.tables()) <= {*old.site.store.tables(), "predecessors"}
    assert new.site.uploads.digests() == []
    assert new.rig.enter("1", PIN).admitted
    assert len(old.rig.events("backed_up")) == 1 and new.rig.reasons("restored") == ["", "log"]


def test_the_file_is_private_and_alone(saved):
    assert [path.name for path in saved.parent.iterdir() if path.is_file()] == [saved.name]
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
    assert not any(any(given["blobs"]) for command, given in old.calls if command == "restore.put")
    assert not on_disk(old.rig, voiceprint("1")) and not on_disk(old.rig, voiceprint("3"))
    assert (
        moved(old, "restore.put", "lines") == 4 + 3
    )  # facts, key, settings and words; of people, those changed


def test_someone_erased_during_a_backup_is_not_in_it(old, new, file):
    back_up(old, file, SECRET, lambda done, total: done == total and old.call("people.remove", id="1"))
    assert restore(new, file, SECRET)["people"] == 5


def test_a_listing_that_lacks_people_makes_no_backup(old, file, monkeypatch):
    names = old.rig.booth.backups.names()
    monkeypatch.setattr(old.rig.booth.backups, "names", lambda: names[:3])
    with refused("busy", "has 6 people but gave 0"):
        back_up(old, file, SECRET)
    assert not file.exists()


def test_words_that_people_have_enrolled_with_are_not_replaced(old, saved):
    install_german(old)
    assert restore(old, saved, SECRET)["kept_vocabulary"]
    assert old.call("vocabulary.get")["name"] == "zahlen"


def test_a_broken_backup_goes_on_and_spares_the_last_good_one(old, saved):
    before = saved.read_bytes()
    old.calls_left = 9
    with refused("link"):
        back_up(old, saved, SECRET)
    assert saved.read_bytes() == before
    partial = saved.with_suffix(".vbk.partial")
    with refused("bad_backup", "unfinished"):
        inspect_backup(partial, SECRET)
    partial.write_bytes(partial.read_bytes()[:-100])  # the laptop lost power too
    old.rig.call("people.change", id="1", fields={"name": "Changed"})
    again = RigClient(old.rig)
    assert back_up(again, saved, SECRET)["people"] == 6
    fetched = [name for command, given in again.calls if command == "backup.fetch" for name in given["names"]]
    assert [name for name in fetched if name.startswith("people")] == [f"people/{n}" for n in "1456"]


def test_a_broken_restore_changes_nothing_and_goes_on_after_a_restart(saved, new):
    new.calls_left = 9
    with refused("link"):
        restore(new, saved, SECRET)
    new.rig.board.disk.sync(list(new.rig.board.disk.files) + ["uploads"])
    new.rig.restart()
    assert new.site.people.count() == 0
    new.calls_left = 100
    assert restore(new, saved, SECRET)["added"] == 6
    assert moved(new, "restore.put", "lines") == 4 + 6


def test_items_torn_by_a_power_cut_are_sent_again(saved, new):
    new.calls_left = 9
    with refused("link"):
        restore(new, saved, SECRET)
    for path, content in new.rig.board.disk.files.items():
        if path.startswith("uploads/"):
            del content[-1]
    new.calls_left = 100
    assert restore(new, saved, SECRET)["added"] == 6 and new.voiceprint("1") == voiceprint("1")


def test_an_abandoned_restore_is_deleted(new, saved):
    new.calls_left = 7
    with refused("link"):
        restore(new, saved, SECRET)
    assert on_disk(new.rig, voiceprint("1"))
    new.rig.skip(ABANDONED_SECONDS)
    new.rig.wait(61)
    assert not on_disk(new.rig, voiceprint("1"))


def test_what_another_restore_left_is_not_mixed_in(saved, new):
    new.call("restore.put", **for_link([pack({"kind": "prompts", "key": "one", "audio": b"other"})]))
    restore(new, saved, SECRET)
    assert not on_disk(new.rig, b"other")


def test_a_wrong_passphrase_or_file_is_named(old, saved, tmp_path):
    with refused("passphrase", "not the passphrase"):
        inspect_backup(saved, "something else")
    with refused("passphrase", "at least 10"):
        back_up(old, saved, "short")
    saved.write_bytes(saved.read_bytes().replace(b"backup 2\n", b"backup 12\n", 1))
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
        new.call("restore.commit", checksum=checksum(["wrong"]), shown="", same_door=True)
    with pytest.raises(BoothError, match="Nothing was restored"):
        new.call("restore.commit", checksum=checksum(map(digest, items)), shown="", same_door=True)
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
