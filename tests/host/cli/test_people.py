import json
import re
from pathlib import Path

import pytest

from tests.host.cli.running import Terminal, data, error, run
from voicebooth_host.cli.failures import Exit


def test_a_generated_pin_is_shown_once_and_opens_the_door(booth):
    added = run("people", "add", "0042", "Zoë Example", "--pin-only").stdout
    pin = re.search(r"PIN is (\d{6})", added)[1]
    assert booth.enter("0042", pin).admitted
    assert pin not in run("people", "show", "0042", "--json").stdout + run("log", "--json").stdout


def test_a_pin_is_typed_unseen_and_a_weak_one_is_asked_again(booth):
    with Terminal("people", "add", "7", "Ada", "--ask-pin", "--pin-only") as terminal:
        for prompt, pin in [("PIN:", "1234"), ("more:", "1234"), ("PIN:", "830417"), ("more:", "830417")]:
            terminal.expect(prompt)
            terminal.type(pin)
        terminal.expect("Added Ada (7)")
    assert "too easy to guess" in terminal.text
    assert "830417" not in terminal.text
    assert booth.enter("7", "830417").admitted


def test_a_duress_pin_raises_an_alarm_that_names_the_person(booth):
    run("people", "add", "7", "Ada", "--pin-only")
    run("people", "set-pin", "7", "--duress", input="594031\n")
    assert booth.enter("7", "594031").admitted
    assert re.search(r"duress .* 7 Ada", run("alarms").stdout)
    assert "duress PIN was typed" in run("status", "--check", exit=Exit.ATTENTION).stdout
    assert data("alarms", "clear", "duress") == []
    assert not data("people", "remove-pin", "7", "--duress")["has_duress_pin"]


def test_a_script_must_give_a_good_pin(booth):
    run("people", "add", "7")
    assert "too easy" in error("people", "set-pin", "7", input="1111\n")
    assert "expected on standard input" in error("people", "set-pin", "7", input="")
    assert len(data("people", "set-pin", "7", "--generate")["pin"]) == 6


def test_edit_changes_only_what_is_named_and_clears_with_an_empty_value(booth):
    run("schedules", "set", "office", "mon-fri 08:00-18:00")
    run("groups", "grant", "staff")
    run("people", "add", "7", "Ada", "--until", "25 March 2098", "--schedule", "office", "--group", "staff")
    person = data("people", "edit", "7", "--extra-time")
    assert (person["name"], person["valid_until"], person["groups"]) == ("Ada", "2098-03-25", ["staff"])
    person = data("people", "edit", "7", "--until", "", "--groups", "", "--name", "Ada L")
    assert (person["name"], person["valid_until"], person["groups"]) == ("Ada L", "", [])
    assert (person["schedule"], person["extra_time"]) == ("office", True)
    assert "day or the month" in error("people", "edit", "7", "--until", "03/04/2028")
    run("people", "edit", "7", exit=Exit.USAGE)


def test_the_list_keeps_ids_as_text_and_can_be_searched(booth):
    assert "Nobody yet" in run("people").stdout
    run("people", "add", "0042", "Zoë \u202eExample")
    run("people", "add", "42", "Ada", "--until", "2020-01-01")
    listing = run("people").stdout
    assert re.search(r"^0042 +Zoë \\u202eExample +not enrolled$", listing, re.M)
    assert re.search(r"^42 +Ada +expired", listing, re.M)
    assert [person["id"] for person in data("people", "list", "ada")] == ["42"]
    assert "42" in error("people", "add", "42", "Another")
    assert "digits" in error("people", "add", "Ada")


def test_disable_enable_and_pass_decide_who_gets_in(booth):
    pin = data("people", "add", "7", "Ada")["pin"]
    assert "by PIN alone until" in run("people", "pass", "7", "2h").stdout
    run("people", "disable", "7")
    assert "The person is disabled" in run("people", "show", "7").stdout
    assert booth.enter("7", pin).reason == "disabled"
    run("people", "enable", "7")
    assert booth.enter("7", pin).admitted
    run("people", "pass", "7", "--end")
    assert not booth.enter("7", pin).admitted
    assert "whole hours" in error("people", "pass", "7", "90m")
    assert "length of time" in error("people", "pass", "7", "8")


def test_erasing_asks_first_and_leaves_the_log_without_the_name(booth):
    run("people", "add", "7", "Ada")
    run("people", "remove", "7", input="n\n", exit=Exit.CANCELLED)
    assert "Nobody is there to answer" in run("people", "remove", "7", input="", exit=Exit.CANCELLED).stderr
    assert len(data("people")) == 1
    run("people", "erase", "7", input="y\n")
    assert data("people") == []
    log = run("log").stdout
    assert "person_added" in log
    assert "Ada" not in log
    assert "Nobody" in error("people", "remove", "7", "--yes")


def test_a_persons_data_is_theirs_alone_and_private(booth):
    pin = data("people", "add", "7", "Ada", "--pin-only")["pin"]
    run("people", "add", "8", "Bob")
    booth.enter("7", pin)
    run("people", "export-data", "7", "ada.json")
    text = Path("ada.json").read_text()
    assert [entry["kind"] for entry in json.loads(text)["log"]][:2] == ["person_added", "admitted"]
    assert "Bob" not in text
    assert f'"{pin}"' not in text
    assert Path("ada.json").stat().st_mode & 0o077 == 0
    run("people", "export-data", "8", "ada.json", input="n\n", exit=Exit.CANCELLED)
    assert Path("ada.json").read_text() == text


@pytest.fixture
def grouped(booth):
    run("schedules", "set", "office", "mon-fri 08:00-18:00")
    run("groups", "door", "front")
    run("groups", "grant", "staff", "--schedule", "office")
    run("groups", "grant", "chemists", "lab")
    run("people", "add", "7", "Ada", "--group", "staff")


@pytest.mark.parametrize(
    "command",
    [
        "groups leave staff 7",
        "people edit 7 --groups chemists",
        "groups revoke staff front",
        "groups door back",
    ],
)
def test_whatever_shuts_someone_out_warns_a_script_once(grouped, command):
    assert run(*command.split()).stderr.count("This shuts out Ada (7)") == 1
    assert data("people", "show", "7")["refusal"] == "not_granted"


def test_joining_a_group_reports_counts_and_warnings(grouped):
    assert data("groups", "join", "chemists", "7") == {
        "added": 0,
        "changed": 1,
        "unchanged": 0,
        "warnings": [],
    }


def test_at_a_terminal_it_asks_before_shutting_someone_out(grouped):
    with Terminal("groups", "leave", "staff", "7") as terminal:
        terminal.expect("This shuts out Ada (7)")
        terminal.expect("Go on?")
        terminal.type("n")
        terminal.expect("Cancelled")
    assert data("people", "show", "7")["groups"] == ["staff"]


def test_a_person_is_shown_with_their_real_doors_and_hours(grouped):
    run("schedules", "set", "early", "daily 06:00-12:00", "--on-holidays")
    assert "shuts out" not in run("groups", "join", "chemists", "7").stderr
    shown = run("people", "show", "7").stdout
    assert "front: office (mon-fri 08:00-18:00; not on holidays), as one of staff\n" in shown
    assert "lab: any time, as one of chemists\n" in shown
    run("people", "edit", "7", "--schedule", "early")
    shown = run("people", "show", "7").stdout
    assert "not on holidays), and only within early (daily 06:00-12:00; holidays too)" in shown
    assert "any time" not in shown


def test_a_last_day_keeps_its_time(booth):
    assert data("people", "add", "7", "--until", "5 Nov 2097 3pm")["valid_until"] == "2097-11-05 15:00"


def test_a_table_in_a_terminal_shows_names_as_text(booth):
    run("people", "add", "7", "[bold]Ada[/] :smile: \u202e")
    with Terminal("people") as terminal:
        terminal.expect("1 person")
    assert "─" in terminal.text
    assert "[bold]Ada[/] :smile: \\u202e" in terminal.text
    assert "\x1b" not in terminal.text


def test_someone_shut_out_has_one_state_everywhere(grouped):
    run("people", "edit", "7", "--pin-only")
    assert "Nobody needs attention" in run("people", "review").stdout
    assert "cannot get in" not in run("status").stdout
    run("groups", "leave", "staff", "7")
    reason = "None of the person's groups may use this door."
    assert re.search(r"^7 +Ada +no door here", run("people", "list", "--state", "cannot-get-in").stdout, re.M)
    assert reason in run("people", "show", "7").stdout
    assert re.search(f"^7 +Ada +{reason}", run("people", "review").stdout, re.M)
    assert "1 person cannot get in: no group" in run("status", "--check", exit=Exit.ATTENTION).stdout


def test_someone_who_works_behind_another_door_needs_no_attention(grouped, home):
    run("people", "edit", "7", "--groups", "chemists")
    assert "cannot get in" in run("status").stdout  # while no booth is called lab
    home.remember("lab", b"its certificate")
    assert "cannot get in" not in run("status").stdout
    assert data("people", "review")["shut_out"] == []


def test_the_unenrolled_are_listed_and_are_no_fault_of_the_booth(booth):
    run("people", "add", "7", "Ada")
    run("people", "add", "8", "Bob", "--pin-only")
    assert [person["id"] for person in data("people", "review")["shut_out"]] == ["7"]
    assert [person["id"] for person in data("people", "list", "--state", "not-enrolled")] == ["7"]
    assert "1 person cannot get in: voice not enrolled" in run("status", "--check").stdout
    assert "Bob (8) cannot get in" in run("people", "edit", "8", "--no-pin-only").stderr
