"""No damaged setting widens access."""

import pytest

from tests.sites import PIN, damage
from voicebooth import settings


def lose(rig, table, key):
    [path] = [path for path in rig.board.disk.files if path.endswith(f"/{table}/{key}")]
    rig.board.disk.remove(path)


@pytest.fixture
def tokyo(rig):
    """It is 12:00 in UTC, and 21:00 at the site, where 1 may enter by day."""
    rig.configure(time_zone="JST-9")
    rig.call("schedules.set", name="days", periods=["daily 08:00-18:00"])
    rig.add("1", PIN, pin_only=True, schedule="days")
    rig.add("2", PIN, pin_only=True)
    return rig


@pytest.mark.parametrize("harm", [damage, lose])
def test_one_damaged_copy_changes_nothing_but_is_reported(tokyo, harm):
    harm(tokyo, "settings", "time_zone")
    tokyo.restart(power_cut=False)
    assert tokyo.enter("1", PIN).reason == "outside_schedule"
    assert tokyo.alarms() == ["damaged"]


@pytest.mark.parametrize("harm", [damage, lose])
def test_without_a_time_zone_only_those_limited_by_time_are_refused_until_it_is_set(tokyo, harm):
    tokyo.configure(office_hours="days")
    for table in ("settings", "settings_spare"):
        harm(tokyo, table, "time_zone")
    tokyo.restart(power_cut=False)
    assert tokyo.enter("1", PIN).reason == "clock_untrusted"
    assert tokyo.enter("2", PIN).admitted
    tokyo.wait(10)
    assert not tokyo.outputs.lock and "clock" in tokyo.alarms()
    assert "time zone" in tokyo.call("clock.get")["warnings"][0]
    assert "time_zone" not in tokyo.booth.stored_settings.export()
    tokyo.configure(time_zone="UTC")
    assert tokyo.enter("1", PIN).admitted


STRICTEST = {
    "mode": "card_pin_and_voice",
    "adapt": False,
    "keypad_idle_seconds": 3,
    "unlock_seconds": 1,
    "extra_seconds": 1,
    "held_open_seconds": 5,
    "siren_seconds": 3600,
    "office_hours": "",
    "lockout_tries": 1,
    "lockout_seconds": 600,
    "lockout_max_seconds": 3600,
    "brake_tries": 3,
    "brake_seconds": 60,
    "retention_days": 36500,
    "tcp_port": 0,
}


def test_with_both_copies_lost_a_setting_is_as_strict_as_an_admin_could_have_made_it(rig):
    rig.configure(**STRICTEST, mqtt_ca_file="/etc/ours.pem")
    for name in [*STRICTEST, "mqtt_ca_file"]:
        damage(rig, "settings", name)
        damage(rig, "settings_spare", name)
    rig.restart(power_cut=False)
    values = rig.call("settings.get")
    assert {name: values[name] for name in STRICTEST} == STRICTEST
    assert values["mqtt_ca_file"] != settings.defaults()["mqtt_ca_file"], "that would trust any authority"
