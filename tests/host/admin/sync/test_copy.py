"""The laptop's copy, carried from booth to booth."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from tests.sites import PIN, damage_voiceprint, sync
from voicebooth.errors import FORBIDDEN, NEWER_FORMAT, BoothError
from voicebooth.site import journal
from voicebooth_host.admin.sync import SiteCopy, exchange, pending
from voicebooth_host.client.home import KnownBooth


@pytest.fixture
def copy(tmp_path, booths):
    with SiteCopy(tmp_path / "laptop" / "site.sqlite") as copy:
        copy.follow([KnownBooth(booth.name, booth.name.encode()) for booth in booths])
        yield copy


@pytest.fixture
def site(booths):
    booths[0].call("groups.grant", name="staff", door=["front", "lab"])
    booths[0].rig.add("1", PIN, name="Ann", groups=["staff"])
    booths[0].site.voice_editor.enroll("1", b"VOICE", "yes")
    return booths


def walk(copy, *booths):
    return [exchange(copy, booth, joins_sites=False) for booth in booths]


def behind(copy, what="count"):
    return {one["booth"]: one[what] for one in pending(copy) if one[what]}


def holds(folder, data):
    return any(data in file.read_bytes() for file in (folder / "laptop").iterdir())


def test_a_voiceprint_is_carried_only_until_it_has_arrived(copy, site, tmp_path):
    front, lab, store = site
    walk(copy, front, store)
    assert holds(tmp_path, b"VOICE") and list(behind(copy)) == ["lab"]
    walk(copy, lab)
    assert (lab.voiceprint("1"), store.voiceprint("1")) == (b"VOICE", None)
    assert not holds(tmp_path, b"VOICE") and not behind(copy)
    assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "laptop").iterdir()} == {0o600}


def test_an_erased_voiceprint_is_not_carried_on(copy, site, tmp_path):
    walk(copy, site[0])
    site[0].call("people.erase_voice", id="1")
    walk(copy, site[0])
    assert not holds(tmp_path, b"VOICE")


def test_a_withdrawn_voiceprint_is_kept_until_a_good_copy_is_seen(copy, site, tmp_path):
    front, lab, _ = site
    walk(copy, *site)
    lab.call("groups.revoke", name="staff", door="lab")
    damage_voiceprint(front.rig, "1")
    walk(copy, lab)
    assert lab.voiceprint("1") is None
    walk(copy, front, front)
    assert front.voiceprint("1") == b"VOICE" and not holds(tmp_path, b"VOICE")


@pytest.mark.parametrize(
    ("command", "arguments", "is_revocation"),
    [
        ("people.change", {"id": "1", "fields": {"enabled": False}}, True),
        ("people.change", {"id": "1", "fields": {"valid_until": "2027-01-01"}}, True),
        ("people.change", {"id": "1", "fields": {"groups": []}}, True),
        ("people.set_pin", {"id": "1", "pin": "582913"}, True),
        ("people.remove", {"id": "1"}, True),
        ("people.erase_voice", {"id": "1"}, True),
        ("groups.revoke", {"name": "staff", "door": "lab"}, True),
        ("people.change", {"id": "1", "fields": {"name": "Anne"}}, False),
        ("people.change", {"id": "1", "fields": {"pin_only": True}}, False),
    ],
)
def test_a_revocation_is_an_alarm_until_it_arrives(copy, site, command, arguments, is_revocation):
    front, lab, _ = site
    walk(copy, *site)
    front.call(command, **arguments)
    walk(copy, front)
    assert "lab" in behind(copy) and list(behind(copy, "alarm")) == ["lab"] * is_revocation
    walk(copy, lab)
    assert "lab" not in behind(copy)


@pytest.mark.parametrize("was_met", [False, True])
def test_a_revocation_is_feared_where_another_laptop_may_have_been(copy, booths, was_met):
    front, lab, _ = booths
    front.call("groups.grant", name="staff", door=["front", "lab"])
    walk(copy, *booths[: 3 if was_met else 1])
    front.rig.add("1", PIN, groups=["staff"])
    walk(copy, front)
    sync(*booths)
    front.call("people.remove", id="1")
    walk(copy, front)
    assert "1: erased" in behind(copy, "alarm")["lab"]
    walk(copy, *booths)
    assert lab.why("1") == "unknown_id" and not behind(copy)


def test_an_idle_round_is_one_call_and_a_change_lists_nothing(copy, site):
    front, lab, _ = site
    walk(copy, *site)
    for booth in site:
        booth.calls.clear()
    assert not any(done.learned or done.sent for done in walk(copy, *site))
    assert [len(booth.calls) for booth in site] == [1, 1, 1]
    front.call("people.change", id="1", fields={"enabled": False})
    assert [(done.learned, done.sent) for done in walk(copy, *site)] == [(True, 0), (False, 1), (False, 0)]
    assert "sync.inventory" not in [name for name, _ in front.calls + lab.calls]


@pytest.mark.parametrize("upset", ["restart", "flood"])
def test_no_change_is_missed_when_a_cursor_ends(copy, site, monkeypatch, upset):
    monkeypatch.setattr(journal, "MOST_CHANGES", 4)
    front, lab, _ = site
    walk(copy, *site)
    front.call("people.change", id="1", fields={"enabled": False})
    if upset == "restart":
        front.rig.restart()
        sync(front)
    for number in range(2, 9):
        front.rig.add(str(number))
    walk(copy, front, lab)
    assert lab.why("1") == "disabled"


@pytest.mark.parametrize("calls", range(1, 12))
def test_a_cable_pulled_at_any_call_loses_nothing(copy, site, calls):
    for booth in site[:2]:
        booth.calls_left = calls
        with suppress(BoothError):
            walk(copy, booth)
        booth.calls_left = float("inf")
    walk(copy, *site)
    assert site[1].voiceprint("1") == b"VOICE" and not behind(copy)


def test_a_booth_of_another_site_is_joined_only_when_asked(copy, site):
    front, _, store = site
    store.call("groups.grant", name="staff", door="store")
    store.rig.add("2", PIN, groups=["staff"])
    walk(copy, front, store, front)
    assert (front.why("2"), store.why("1")) == ("unknown_id", "unknown_id")
    assert "never synced with this site" in behind(copy, "note")["store"] and "store" not in behind(copy)
    exchange(copy, store)
    assert store.why("1") == ""


def test_what_a_forgotten_booth_said_stays_and_its_heir_keeps_its_lockdown(copy, site):
    front, lab, store = site
    walk(copy, *site)
    lab.call("people.change", id="1", fields={"enabled": False})
    lab.call("door.lockdown", on=True)
    walk(copy, lab)
    copy.follow([KnownBooth("front", b"front"), KnownBooth("lab", b"new")])
    store.name = "lab"
    walk(copy, front, store)
    assert front.why("1") == "disabled" and store.site.door_operator.in_lockdown()


def test_a_laptop_that_may_no_longer_sync_keeps_nobody(copy, site, tmp_path):
    walk(copy, *site)
    for booth in site:
        booth.call = lambda command, booth=booth, **given: booth.rig.call_as("viewer", command, **given)
        with pytest.raises(BoothError) as refusal:
            walk(copy, booth)
        assert refusal.value.code == FORBIDDEN
    assert not holds(tmp_path, b"Ann") and not behind(copy)


def test_booths_may_be_served_by_threads_at_once(copy, site):
    for number in range(2, 30):
        site[0].rig.add(str(number), groups=["staff"])
    with ThreadPoolExecutor(3) as pool:
        for _ in range(3):
            list(pool.map(lambda booth: exchange(copy, booth), site))
    assert site[1].site.people.count() == 29 and site[1].voiceprint("1") == b"VOICE" and not behind(copy)


def test_a_copy_from_a_newer_version_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(BoothError) as refusal:
        SiteCopy(tmp_path / "site.sqlite")
    assert refusal.value.code == NEWER_FORMAT
