"""When the clock is trusted, and how time zones are taken."""

import pytest

from rigs.virtual_booth import MONDAY_NOON
from tests.sites import PIN
from voicebooth.errors import BoothError
from voicebooth.rules.timezone import Zone
from voicebooth.site.migrations import MIGRATIONS

DAY = 86400


@pytest.fixture
def leaver(rig):
    """1 left two months ago."""
    rig.add("1", PIN, pin_only=True, valid_until="2026-12-31")
    rig.wait(2)
    return rig


@pytest.mark.parametrize("source", ["rtc", "ntp"])
@pytest.mark.parametrize("restarts", [0, 1, 3])
def test_a_clock_behind_the_log_admits_nobody_who_is_limited_by_time(leaver, source, restarts):
    leaver.board.clock.trusted_by = source
    leaver.board.clock.set(MONDAY_NOON - 600 * DAY)
    for _ in range(restarts):
        leaver.restart()
        for _ in range(100):
            leaver.booth.audit.write("exit")
        leaver.wait(2)
    assert leaver.enter("1", PIN).reason == "clock_untrusted"
    assert leaver.alarms() == ["clock"]
    assert "600 days behind" in leaver.call("clock.get")["warnings"][0]


def test_a_clock_that_fell_behind_is_not_trusted_again_just_by_running_on(leaver):
    leaver.board.clock.set(MONDAY_NOON - DAY)
    for _ in range(3):
        leaver.skip(DAY)
        assert not leaver.call("clock.get")["trusted"]
        leaver.restart()
    leaver.board.clock.set(leaver.board.clock.now() + DAY)
    assert leaver.alarms() == []


def test_drift_that_is_corrected_is_no_fault(leaver):
    for _ in range(10):
        leaver.skip(DAY)
        leaver.board.clock.set(leaver.board.clock.now() - 120)
        assert leaver.call("clock.get")["trusted"]


def test_only_an_admin_who_means_it_turns_the_clock_back(leaver):
    with pytest.raises(BoothError, match="600 days before"):
        leaver.call("clock.set", time=MONDAY_NOON - 600 * DAY)
    assert leaver.enter("1", PIN).reason == "expired"

    leaver.board.clock.set(MONDAY_NOON + 365 * DAY)
    leaver.wait(2)
    leaver.booth.audit.write("exit")
    assert leaver.call("clock.set", time=MONDAY_NOON, turn_back=True)["trusted"]
    leaver.restart()
    assert leaver.call("clock.get")["trusted"]


@pytest.mark.parametrize(
    ("written", "local", "name"),
    [
        ("UTC+2", "14:00", "UTC+02:00"),
        ("gmt -5", "07:00", "UTC-05:00"),
        ("UTC+05:30", "17:30", "UTC+05:30"),
        ("+0545", "17:45", "UTC+05:45"),
        ("UTC\u22123:30", "08:30", "UTC-03:30"),
        ("utc", "12:00", "UTC"),
        ("JST-9", "21:00", "UTC+09:00"),
    ],
)
def test_an_offset_means_what_people_mean_by_it(rig, written, local, name):
    for _ in range(2):  # the second time, as a form would send it back
        written = rig.call("settings.set", values={"time_zone": written})["time_zone"]
        clock = rig.call("clock.get")
        assert (clock["local"][11:16], clock["time_zone_name"]) == (local, name)


@pytest.mark.parametrize("written", ["UTC2", "UTC+15", "UTC+5.5", "GMT+1BST,M3.5.0,M10.5.0", "Europe/Berlin"])
def test_a_zone_that_the_booth_cannot_be_sure_of_is_refused(rig, written):
    with pytest.raises(BoothError):
        rig.configure(time_zone=written)


def test_a_zones_name_never_outlives_its_rule(rig):
    rig.configure(time_zone="JST-9", time_zone_name="Asia/Tokyo")
    assert rig.call("clock.get")["time_zone_name"] == "Asia/Tokyo"
    with pytest.raises(BoothError, match="Set time_zone"):
        rig.configure(time_zone_name="Europe/Berlin")
    rig.configure(time_zone="UTC+1")
    assert rig.call("clock.get")["time_zone_name"] == "UTC+01:00"


@pytest.mark.parametrize("rule", ["UTC+2", "GMT-5:30", "UTC3", "GMT-1BST,M3.5.0,M10.5.0", "JST-9", "UTC0"])
def test_a_zone_stored_by_version_1_keeps_its_meaning(rig, rule):
    item = {"kind": "settings", "values": {"time_zone": rule}}
    with rig.booth.store.batch() as batch:
        batch.put("settings", "time_zone", rule)
        [migration] = [one for one in MIGRATIONS if "time zone" in one.name]
        migration.records(batch)
        migration.backup_item(item)
    stored = rig.booth.store.get("settings", "time_zone")
    assert stored == item["values"]["time_zone"]
    again = rig.call("settings.set", values={"time_zone": stored})["time_zone"]
    for moment in (MONDAY_NOON, MONDAY_NOON + 120 * DAY):
        assert Zone(again).local(moment) == Zone(rule).local(moment)
