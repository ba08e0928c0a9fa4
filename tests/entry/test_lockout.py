import pytest

from voicebooth.entry import lockout


def fail(rig, person_id):
    """The quickest way to spend a try: a wrong PIN, abandoned at once."""
    rig.booth.dialogue.last = None
    rig.press(f"{person_id}#1#*")
    rig.wait_until(lambda: rig.booth.dialogue.last and rig.booth.reception.activity == "idle", every=0.5)
    return rig.booth.dialogue.last["reason"]


def wait_seconds(rig, person_id):
    return rig.booth.lockout.wait_seconds(person_id)


@pytest.mark.parametrize("person_id", ["7", "99"])
def test_delays_double_up_to_a_limit_for_known_and_unknown_ids(staffed, person_id):
    delays = []
    for _ in range(10):
        assert fail(staffed, person_id) != "locked_out"
        delays.append(wait_seconds(staffed, person_id))
        staffed.skip(delays[-1])
    assert delays == pytest.approx([0, 0, 30, 60, 120, 240, 480, 900, 900, 900], abs=4)


def test_the_right_pin_is_no_use_during_a_delay_and_trying_does_not_lengthen_it(staffed):
    for _ in range(3):
        fail(staffed, "7")
    visit = staffed.enter("7", "4917")
    assert (visit.reason, visit.announcements) == ("locked_out", ["locked_out"])
    staffed.wait(26)
    assert staffed.enter("7", "4917").admitted
    assert staffed.call("lockouts.list")["lockouts"] == []


def test_pulling_the_plug_during_each_try_earns_nothing(staffed):
    for _ in range(3):
        staffed.press("7#1#")
        staffed.wait(0.01)
        staffed.restart()
    assert staffed.enter("7", "4917").reason == "locked_out"
    staffed.wait(20)
    staffed.restart()
    assert wait_seconds(staffed, "7") == 30


def test_a_delay_served_long_ago_does_not_come_back_with_a_power_cut(staffed):
    for _ in range(3):
        fail(staffed, "7")
    staffed.skip(60)
    staffed.skip(lockout.LAZY_SAVE_SECONDS)
    staffed.restart()
    assert staffed.enter("7", "4917").admitted


def test_walking_away_counts(staffed):
    staffed.add("8", "4917")
    for _ in range(3):
        staffed.enter("8", "4917")
    assert wait_seconds(staffed, "8") > 0 and len(staffed.events("locked_out")) == 1


@pytest.mark.parametrize("jump", [-(10**7), 10**7])
def test_the_wall_clock_does_not_move_a_delay(staffed, jump):
    for _ in range(3):
        fail(staffed, "7")
    staffed.board.clock.set(staffed.board.clock.now() + jump)
    staffed.wait(15)
    assert wait_seconds(staffed, "7") > 0
    staffed.wait(15)
    assert wait_seconds(staffed, "7") == 0


def test_failures_are_forgotten_after_a_day(staffed):
    fail(staffed, "7")
    staffed.skip(lockout.FORGET_SECONDS)
    assert staffed.call("lockouts.list")["lockouts"] == []


def test_a_sweep_slows_every_try_but_shuts_nobody_out_and_passes(staffed):
    for person_id in range(100, 140):
        fail(staffed, person_id)
    assert staffed.alarms() == ["sweep"]
    staffed.restart()
    visit = staffed.enter("7", "4917")
    assert visit.announcements == ["please_wait", "verified"] and 20_000 < visit.heard[-1][0] < 25_000
    staffed.skip(11 * 60)
    assert staffed.alarms() == [] and staffed.enter("7", "4917").announcements == ["verified"]


def test_a_stranger_at_full_speed_keeps_only_a_few_of_the_staff_waiting(rig):
    staff = [str(number) for number in range(100, 160)]
    for _ in range(8):
        for person_id in staff:
            fail(rig, person_id)
    waits = [wait_seconds(rig, person_id) for person_id in staff]
    assert 0 < sum(wait > 0 for wait in waits) <= 900 // 20 and max(waits) <= 900
    rig.skip(900)
    assert not any(wait_seconds(rig, person_id) for person_id in staff)


def test_a_flood_of_ids_is_bounded_and_washes_out_no_count(staffed, monkeypatch):
    monkeypatch.setattr(lockout, "MOST_IDS", 8)
    fail(staffed, "7")
    fail(staffed, "7")
    for person_id in range(100, 130):
        fail(staffed, person_id)
    rows = staffed.call("lockouts.list")["lockouts"]
    assert [row["id"] for row in rows] == ["7"] + [None] * 8
    fail(staffed, "7")
    assert wait_seconds(staffed, "7") > 0


def test_an_admin_clears_one_id_or_all_for_good(staffed):
    for person_id in ["7", "99"] * 3:
        fail(staffed, person_id)
    assert [row["id"] for row in staffed.call("lockouts.clear", id="7")["lockouts"]] == [None]
    staffed.restart()
    assert staffed.enter("7", "4917").admitted
    assert staffed.call("lockouts.clear")["lockouts"] == []
    assert len(staffed.events("lockout_cleared")) == 2


def test_after_a_flood_of_ids_one_typo_locks_no_member_out(staffed):
    booth = staffed.booth
    for person_id in range(10_000, 11_800):
        booth.lockout.begin(str(person_id), 0)
        booth.lockout.failed()
    fail(staffed, "7")
    assert wait_seconds(staffed, "7") == 0 and staffed.enter("7", "4917").admitted


def test_a_newcomer_does_not_inherit_the_failures_of_an_id_that_was_nobodys(rig):
    for _ in range(5):
        fail(rig, "8")
        rig.skip(wait_seconds(rig, "8"))
    rig.add("8", "4917", pin_only=True)
    fail(rig, "8")
    assert rig.enter("8", "4917").admitted
