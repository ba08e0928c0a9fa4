"""Pairing, doors, rules and settings."""

import re
import time
from pathlib import Path

import pytest

from tests.host.cli.running import Terminal, data, error, run
from voicebooth.link.pairing import SHORTEST_COMPARISON_MS
from voicebooth_host.cli.failures import Exit


def test_pairing_compares_a_code_and_sets_up_a_new_booth(sim, monkeypatch):
    monkeypatch.setenv("TZ", "Europe/Berlin")
    monkeypatch.setenv("VOICEBOOTH_PORT", sim.port)
    sim.clock.trusted = False
    assert "pairing" in error("pair", exit=Exit.NOT_PAIRED).lower()
    sim.open_pairing()
    with Terminal("pair", "--name", "front", "--laptop", "reception") as terminal:
        terminal.expect("same code?")
        assert "".join(re.search(r"(\d{3}) (\d{3})", terminal.text).groups()) == sim.booth.link.pairing.code
        terminal.type("y")
        terminal.expect("Now confirm at the booth")
        time.sleep(SHORTEST_COMPARISON_MS / 1000)
        sim.open_pairing()
        terminal.expect("Europe/Berlin")
    status = data("status")
    assert (status["name"], status["laptop"], status["clock"]["trusted"]) == ("front", "reception", True)
    assert status["clock"]["time_zone"].startswith("CET-1")


def test_a_code_that_differs_pairs_nothing(sim):
    sim.open_pairing()
    run("pair", "--port", sim.port, input="n\n", exit=Exit.NOT_PAIRED)
    assert data("booths") == []
    assert sim.booth.link.laptops.names() == []


def test_pairing_under_a_name_that_is_taken_asks_first(sim, home):
    home.remember("front", b"another booth's certificate")
    sim.open_pairing()
    asked = run("pair", "--port", sim.port, "--name", "Front", input="n\n", exit=Exit.CANCELLED).stderr
    assert "knows a booth called Front" in asked
    assert home.booth("front").certificate == b"another booth's certificate"


def test_revoking_this_laptop_asks_first(booth, sim):
    assert "this laptop" in run("laptops").stdout
    assert "last owner" in error("laptops", "revoke", "laptop", "--yes")
    sim.in_booth(lambda: sim.booth.link.laptops.trust("other", b"the owner who stays"))
    run("laptops", "revoke", "laptop", input="n\n", exit=Exit.CANCELLED)
    run("laptops", "revoke", "laptop", "--yes")
    error("status", exit=Exit.NOT_PAIRED)


def test_booths_are_renamed_addressed_and_forgotten(home):
    home.remember("booth", b"its certificate")
    run("booths", "rename", "booth", "front")
    run("booths", "address", "front", "127.0.0.1:7433")
    assert data("booths") == [{"name": "front", "port": "", "address": "tcp://127.0.0.1:7433"}]
    run("booths", "forget", "front", "--yes")
    assert "No booths yet" in run("booths").stdout


def test_door_commands_move_the_lock(booth):
    assert "held unlocked for" in run("door", "hold-open", "2h").stdout
    booth.wait_for(lambda: booth.outputs()["lock"])
    assert run("door", "lock").stdout == "Door: locked.\n"
    assert "in lockdown" in run("door", "lockdown").stdout
    assert "lockdown" in error("door", "unlock")
    assert not booth.outputs()["lock"]
    run("door", "lockdown", "--end")
    assert "released" in run("door", "unlock", "--seconds", "60").stdout
    assert booth.outputs()["lock"]
    assert "1 day" in error("door", "hold-open", "3d")


def test_a_lockout_is_listed_and_cleared(booth):
    pin = data("people", "add", "7", "--pin-only")["pin"]
    run("settings", "set", "lockout_tries", "1")
    run("settings", "set", "lockout_seconds", "600")
    booth.enter("7", "0000")
    assert re.search(r"^7 +1 +\d+ minutes", run("lockouts").stdout, re.M)
    run("lockouts", "clear", exit=Exit.USAGE)
    run("lockouts", "clear", "7")
    assert booth.enter("7", pin).admitted


@pytest.mark.parametrize(
    "periods",
    [["mon-fri 08:00-18:00", "sat 22:00-06:00"], ["Mon-Fri", "8:00-18:00,", "Saturday", "22:00-06:00"]],
)
def test_a_schedule_may_be_typed_with_or_without_quotes(booth, periods):
    (schedule,) = data("schedules", "set", "office", *periods)["schedules"]
    assert schedule["periods"] == ["mon-fri 08:00-18:00", "sat 22:00-06:00"]
    assert "No schedules" in run("schedules", "remove", "office").stdout


def test_holidays_come_singly_yearly_or_in_runs(booth):
    run("holidays", "add", "25 Dec 2027", "Christmas", "--yearly")
    run("holidays", "add", "2027-07-31", "Summer", "--until", "2027-08-02")
    run("holidays", "remove", "2027-08-01")
    assert [holiday["date"] for holiday in data("holidays")["holidays"]] == [
        "12-25",
        "2027-07-31",
        "2027-08-02",
    ]
    assert "25 December, yearly" in run("holidays").stdout
    run("holidays", "remove", "25 December", "--yearly")
    run("holidays", "remove", "2027-07-30", "--until", "2027-08-03")
    assert "No holidays" in run("holidays").stdout
    assert "no holiday on 2027-07-31" in error("holidays", "remove", "2027-07-31")
    assert "--until" in error("holidays", "add", "2027-07-31", "--until", "2027-07-01")


def test_one_wrong_door_among_several_changes_none(booth):
    run("groups", "grant", "staff", "front", "lab")
    assert "no door called 'lba'" in error("groups", "revoke", "staff", "front", "lba")
    assert data("groups")["groups"] == [{"name": "staff", "doors": {"front": "", "lab": ""}}]


def test_settings_are_checked_marked_and_reset(booth):
    assert "from 1 to 60" in error("settings", "set", "unlock-seconds", "600")
    assert "no setting" in error("settings", "show", "colour")
    run("settings", "set", "unlock-seconds", "8")
    assert re.search(r"^\* unlock_seconds +8 ", run("settings").stdout, re.M)
    assert data("settings", "show", "unlock_seconds")["value"] == 8
    assert data("settings", "reset", "unlock_seconds") == {"unlock_seconds": 5}


def test_a_password_is_never_an_argument_nor_shown(booth):
    run("settings", "set", "mqtt_password", "open sesame", exit=Exit.USAGE)
    printed = run("settings", "set", "mqtt_password", input="open sesame\n").output
    assert booth.booth.settings["mqtt_password"] == "open sesame"
    assert "sesame" not in printed + run("settings").output + run("log").output


def test_a_wrong_clock_is_pointed_out_and_set(booth):
    booth.clock.offset = -7230
    booth.wait_for(lambda: booth.booth.alarms.present("clock"))
    assert "2 hours behind its own log" in " ".join(run("status").stdout.split())
    run("clock", "set")
    assert "behind" not in run("status").stdout
    assert data("clock", "zone", "Asia/Tokyo")["time_zone"] == "JST-9"
    assert "Asia/Tokyo (UTC+09:00 now)" in run("clock").stdout
    assert "time_zone is now UTC+02:00" in run("settings", "set", "time_zone", "UTC+2").stdout
    assert "Did you mean Europe/Berlin" in error("clock", "zone", "Europe/Berln")


def test_the_clock_is_turned_back_only_with_a_yes(booth):
    booth.clock.offset = 400 * 86400
    booth.wait_for(lambda: data("clock")["earliest"] > time.time() + 86400)
    assert "ahead of this laptop" in run("clock").stderr
    assert run("clock", "set", input="n\n", exit=130).stderr.count("Turn the booth's clock back?")
    assert data("clock")["time"] > time.time() + 86400
    assert data("clock", "set", "--yes")["time"] < time.time() + 60


@pytest.mark.parametrize(
    ("second", "warning"),
    [
        (["2031-12-25", "Stocktaking"], "takes the place of Christmas on 2031-12-25"),
        (["2031-12-24", "--until", "2031-12-26"], "takes the place of Christmas"),
        (["25 December", "--yearly"], "falls on another holiday"),
    ],
)
def test_a_second_holiday_on_one_date_is_warned_of(booth, second, warning):
    assert run("holidays", "add", "2031-12-25", "Christmas").stderr == ""
    assert warning in run("holidays", "add", *second).stderr


def test_holidays_are_imported_from_a_calendar_and_keep_those_there(booth):
    year = time.gmtime().tm_year + 1
    event = f"UID:1\nDTSTART;VALUE=DATE:{year}1020\nDTEND;VALUE=DATE:{year + 1}0101\nSUMMARY:Closed"
    Path("days.ics").write_text(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n")
    run("holidays", "add", "25 December", "Christmas", "--yearly")
    assert len(data("holidays", "import", "days.ics", "--dry-run")["holidays"]) == 72
    run("holidays", "import", "days.ics", input="n\n", exit=Exit.CANCELLED)
    assert len(data("holidays")["holidays"]) == 1
    assert len(data("holidays", "import", "days.ics", "--yes")["holidays"]) == 73
    assert "Added 0 holidays" in run("holidays", "import", "days.ics").stdout


def test_a_grant_warns_of_an_unknown_door_and_of_hours_that_it_replaces(booth):
    run("schedules", "set", "office", "Mon,Wed,Fri 08:30-11:30,13:45-17:00")
    assert "no booth called" not in run("groups", "grant", "staff", "--schedule", "office").stderr
    assert "were office, and are any time" in run("groups", "grant", "staff").stderr
    assert "no booth called lba" in run("groups", "grant", "staff", "lba").stderr


def test_a_forced_door_is_not_called_locked(booth):
    booth.set_input("door_open", True)
    booth.wait_for(lambda: data("alarms"))
    assert run("door").stdout.startswith("Door: forced open")
    assert "stays listed" in run("alarms", "clear").stderr
