import base64
import json

import pytest

from rigs.memory_disk import PowerCut
from tests.sites import PIN, RigClient, damage, on_disk
from voicebooth.errors import BoothError
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.people.listing import everyone


def roster(count):
    return [
        {"id": f"{n:04}", "name": f"Test Person-Sample {n}", "valid_until": "2030-12-31"}
        for n in range(count)
    ]


@pytest.fixture
def client(rig):
    return RigClient(rig)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "a\x1b[2J"}, "control characters"),
        ({"name": "x" * 81}, "at most 80"),
        ({"valid_until": "31.12.2027"}, "not a date"),
        ({"valid_from": "2028-01-01", "valid_until": "2027-01-01"}, "before the first"),
        ({"enabled": "no"}, "yes or no"),
        ({"schedule": "nights"}, "no schedule called 'nights'"),
        ({"groups": ["staff"]}, "no group called 'staff'"),
        ({"pass_until": 4_000_000_000}, "has no 'pass_until'"),
    ],
)
def test_bad_fields_are_named_and_nothing_is_stored(rig, fields, message):
    with pytest.raises(BoothError, match=message):
        rig.add("1", **fields)
    assert rig.call("people.list")["total"] == 0


def test_adding_is_safe_to_repeat_but_never_overwrites(rig):
    assert rig.add("1", PIN, name="Zoë") == rig.add("1", PIN, name=" Zoë ")
    for pin, name in [(PIN, "José"), ("840269", "Zoë")]:
        with pytest.raises(BoothError, match="belongs to Zoë"):
            rig.add("1", pin, name=name)
    assert len(rig.events("person_added")) == 1


def test_pins_are_checked_and_stored_only_as_hashes(rig):
    site = rig.booth
    rig.add("1", PIN)
    rig.add("2", PIN)
    rig.add("3")
    with pytest.raises(BoothError, match="must differ"):
        rig.call("people.set_pin", id="1", pin=PIN, duress=True)
    rig.call("people.set_pin", id="1", pin="840269", duress=True)
    one, two, three = (site.people.find(person_id) for person_id in "123")
    assert [site.pin_hashes.check(one, pin) for pin in (PIN, "840269", "0" + PIN, "")] == [
        "right",
        "duress",
        "wrong",
        "wrong",
    ]
    assert site.pin_hashes.check(three, "") == site.pin_hashes.check(None, "") == "wrong"
    assert one.pin != two.pin
    assert not on_disk(rig, PIN.encode()) and not on_disk(rig, b"840269")
    assert one.pin[-32:] not in json.dumps([rig.call("people.export", id="1"), rig.call("people.list")])


def test_enrollment_needs_consent_and_export_shows_it(rig):
    rig.add("1")
    with pytest.raises(BoothError, match="consent"):
        rig.booth.voice_editor.enroll("1", b"print", " ")
    rig.booth.voice_editor.enroll("1", b"print", "signed form")
    exported = rig.call("people.export", id="1")
    assert base64.b64decode(exported["voiceprint"]) == b"print"
    assert (exported["consent"], exported["consent_at"]) == ("signed form", rig.board.clock.now())


def test_the_adapted_copy_goes_at_a_reset_or_a_new_enrollment(rig):
    number, voiceprints = rig.add("1"), rig.booth.voiceprints
    rig.booth.voice_editor.enroll("1", b"print", "yes")
    for drop in (
        lambda: rig.call("people.reset_voice", id="1"),
        lambda: rig.booth.voice_editor.enroll("1", b"print", "yes"),
    ):
        voiceprints.adapt(number, b"drifted")
        assert voiceprints.adapted(number) == b"drifted"
        drop()
        assert (voiceprints.enrolled(number), voiceprints.adapted(number)) == (b"print", None)


@pytest.mark.parametrize("damaged", [False, True])
def test_erasure_leaves_nothing_but_the_id_and_a_whole_log(rig, damaged):
    number, voiceprints = rig.add("1", PIN, name="Unmistakable"), rig.booth.voiceprints
    rig.booth.voice_editor.enroll("1", b"VOICE", "signed form")
    voiceprints.adapt(number, b"VOICE drifted")
    if damaged:
        damage(rig, "people", "1")
    assert voiceprints.numbers() == [number]
    assert [rig.call("people.remove", id="1")["erased"] for _ in range(2)] == [True, False]
    voiceprints.adapt(number, b"VOICE, from an entry that was under way")
    assert not any(on_disk(rig, data) for data in (b"Unmistakable", b"VOICE", b"signed form"))
    assert voiceprints.numbers() == []
    assert [event["person"] for event in rig.events("person_added", "person_erased")] == [number, number]
    assert rig.add("1") != number
    assert rig.call("people.names", numbers=[number])["people"] == {}


def test_removing_again_frees_an_id_whose_tombstone_is_damaged(rig):
    rig.add("1")
    rig.call("people.remove", id="1")
    damage(rig, "erased", "1")
    damage(rig, "people_spare", "1")
    with pytest.raises(BoothError, match="damaged"):
        rig.add("1")
    rig.call("people.remove", id="1")
    assert rig.add("1")


def test_erasing_a_voice_keeps_the_person(rig):
    rig.add("1", PIN)
    rig.booth.voice_editor.enroll("1", b"VOICE", "signed form")
    person = rig.call("people.erase_voice", id="1")
    assert person["has_pin"] and not person["enrolled"]
    assert not on_disk(rig, b"VOICE") and not on_disk(rig, b"signed form")


def test_search_and_paging_follow_changes(rig, client):
    import_people(client, roster(1000))
    assert [person["id"] for person in everyone(client)] == [row["id"] for row in roster(1000)]
    rig.call("people.change", id="0500", fields={"name": "Example, Zoë"})
    import_people(client, [{"id": "0900", "name": "Zoe\u0308 Example"}])
    assert [person["id"] for person in everyone(client, "ZOE example")] == ["0500", "0900"]
    assert [person["id"] for person in everyone(client, "0999")] == ["0999"]


def test_an_import_changes_only_what_it_names(rig, client):
    rig.add("1", PIN, name="Ann", extra_time=True)
    rig.add("2", name="Ben")
    rig.call("people.change", id="1", fields={"enabled": False})
    rows = [
        {"id": "1", "name": "Anne"},
        {"id": "2", "name": "Ben"},
        {"id": "3", "pin": PIN, "pin_only": True},
    ]
    assert import_people(client, rows) == {"added": 1, "changed": 1, "unchanged": 1, "warnings": []}
    anne = rig.call("people.get", id="1")
    assert (anne["name"], anne["extra_time"], anne["has_pin"], anne["enabled"]) == ("Anne", True, True, False)
    assert rig.enter("3", PIN).admitted
    assert import_people(client, rows)["unchanged"] == 3


@pytest.mark.parametrize(
    "bad", [{"id": "0007"}, {"id": "9999", "pin": "1111"}, {"id": "9999", "schedule": "x"}]
)
def test_one_bad_row_stops_the_whole_import(rig, client, bad):
    with pytest.raises(BoothError, match=f"ID {bad['id']}"):
        import_people(client, [*roster(250), bad])
    assert not on_disk(rig, b"Person-Sample")


def test_an_import_starts_again_after_a_restart_or_an_entry(rig, client):
    rig.add("0001", PIN, pin_only=True)
    mishaps = [rig.restart, lambda: rig.enter("0001", PIN)]
    result = import_people(client, roster(5), lambda done, total: mishaps and mishaps.pop()())
    assert (result["added"], result["changed"]) == (4, 1)
    assert rig.call("people.get", id="0001")["last_entry"] == "2027-03-01"


def test_a_power_cut_at_any_write_leaves_all_of_an_import_or_none(make_rig):
    totals = []
    while len(totals) < 200:
        rig = make_rig()
        rig.board.disk.cut_after = len(totals) + 1
        try:
            import_people(RigClient(rig), roster(3))
        except PowerCut:
            rig.restart()
            totals.append(len(list(everyone(RigClient(rig)))))
        else:
            rig.board.disk.cut_after = None
            break
    assert set(totals) == {0, 3}


def test_the_number_of_people_is_limited(rig, client, monkeypatch):
    monkeypatch.setattr("voicebooth.site.editor.MAX_PEOPLE", 3)
    import_people(client, roster(3))
    for add in (lambda: rig.add("9"), lambda: import_people(client, [{"id": "9"}])):
        with pytest.raises(BoothError, match="at most 3"):
            add()
