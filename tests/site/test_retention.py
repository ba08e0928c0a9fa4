import pytest

from tests.sites import PIN, back_up, on_disk, restore, run_days

YEAR = 365 * 86400


@pytest.fixture
def site(rig):
    rig.add("1", PIN, name="Ann", pin_only=True)
    rig.booth.voice_editor.enroll("1", b"VOICE", "yes")
    return rig.booth


def jump(rig, seconds):
    rig.board.clock.set(rig.board.clock.now() + seconds)


def days_left(rig):
    return [notice["days_left"] for notice in rig.call("retention.list")["notices"]]


def test_an_unused_voiceprint_is_erased_at_three_years_after_notice(rig, site):
    old = back_up(rig)
    run_days(rig, 1060)
    assert days_left(rig) == []
    run_days(rig, 15)
    assert days_left(rig) == [20]
    assert rig.call("people.list")["people"][0]["retention_notice"]
    run_days(rig, 19)
    assert on_disk(rig, b"VOICE")
    run_days(rig, 2)
    assert not on_disk(rig, b"VOICE")
    assert rig.reasons("retention_notice", "voiceprint_erased") == ["", "retention"]

    assert rig.enter("1", PIN).admitted
    restore(rig, old)
    assert not on_disk(rig, b"VOICE")
    site.voice_editor.enroll("1", b"NEW", "yes")
    run_days(rig, 40)
    assert rig.call("people.get", id="1")["enrolled"]


def test_no_jump_of_the_clock_shortens_the_notice(rig, site):
    for _ in range(29):
        jump(rig, 2 * YEAR)
        run_days(rig, 1)
        rig.restart()
    assert on_disk(rig, b"VOICE")
    run_days(rig, 4)
    assert not on_disk(rig, b"VOICE")


def test_the_booth_counts_its_own_running_time(rig, site):
    jump(rig, 5 * YEAR)
    rig.skip(3700)
    assert days_left(rig) == [30]


@pytest.mark.parametrize("reprieve", ["entry", "undated entry", "clock put right", "clock untrusted"])
def test_what_stops_an_erasure(rig, site, reprieve):
    jump(rig, 5 * YEAR)
    run_days(rig, 20)
    assert days_left(rig) == [11]
    rig.board.clock.trusted_by = "" if reprieve in ("undated entry", "clock untrusted") else "rtc"
    if "entry" in reprieve:
        assert rig.enter("1", PIN).admitted
        rig.board.clock.trusted_by = "rtc"
    if reprieve == "clock put right":
        jump(rig, -5 * YEAR)
    run_days(rig, 60)
    assert on_disk(rig, b"VOICE")


def test_an_enrollment_without_a_clock_is_dated_once_there_is_one(rig):
    rig.board.clock.trusted_by = ""
    rig.add("1")
    rig.booth.voice_editor.enroll("1", b"VOICE", "yes")
    rig.board.clock.trusted_by = "ntp"
    rig.configure(retention_days=100)
    run_days(rig, 99)
    assert on_disk(rig, b"VOICE")
    run_days(rig, 3)
    assert not on_disk(rig, b"VOICE")


def test_entries_and_upkeep_write_little(rig, site):
    person = site.people.find("1")
    site.retention.note_entry(person)
    writes = rig.board.disk.writes
    site.retention.note_entry(person)
    run_days(rig, 3)
    assert rig.board.disk.writes == writes
