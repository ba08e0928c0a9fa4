import csv
import signal
from datetime import UTC, datetime
from pathlib import Path

from tests.host.cli.running import Terminal, data, error, run
from voicebooth import events
from voicebooth_host.cli.failures import Exit
from voicebooth_host.client.simulators import announce
from voicebooth_host.simulator import Simulator


def record(sim, kind, when="", count=1, **facts):
    if when:
        sim.clock.set(int(datetime.fromisoformat(when).replace(tzinfo=UTC).timestamp()))
    sim.in_booth(lambda: [sim.booth.audit.write(kind, **facts) for _ in range(count)])


def test_a_refusal_is_explained_and_can_be_found_by_person_and_kind(booth):
    run("people", "add", "7", "Ada", "--pin-only")
    run("people", "add", "8", "Bob")
    booth.enter("7", "0000")
    (line,) = run("log", "--person", "7", "--kind", "refused,admitted").stdout.splitlines()
    assert "7 Ada: The PIN was wrong." in line
    assert "No events match" in run("log", "--person", "8", "--kind", "refused").stdout
    assert "log kinds" in error("log", "--kind", "rejected")
    assert "refused" in run("log", "kinds").stdout
    assert "Nobody" in error("log", "--person", "9")


def test_dates_are_the_sites_and_until_includes_its_day(booth):
    run("clock", "zone", "Europe/Berlin")
    for when in ("2030-06-30 21:58", "2030-06-30 22:01", "2030-07-01 21:58", "2030-07-01 22:01"):
        record(booth, events.EXIT, when)
    found = data("log", "--kind", "exit", "--since", "2030-07-01", "--until", "2030-07-01")
    assert [entry["local"][:16] for entry in found] == ["2030-07-01 00:01", "2030-07-01 23:58"]
    assert len(data("log", "--kind", "exit", "--since", "10m")) == 2
    assert "ends" in error("log", "--since", "today", "--until", "3d")


def test_long_logs_are_cut_only_when_no_range_is_asked_for(booth):
    record(booth, events.DOOR_OPENED, count=1200)
    assert "latest 50" in run("log").stderr
    numbers = [entry["seq"] for entry in data("log", "--all")]
    assert numbers == list(range(1, len(numbers) + 1))
    assert [entry["seq"] for entry in data("log", "-n", "1100")] == numbers[-1100:]
    assert len(data("log", "--since", "1h", "--kind", "door_opened")) == 1200


def test_no_exported_cell_is_a_formula(booth):
    number = data("people", "add", "7", "=cmd|' /C calc'!A0")["number"]
    record(booth, events.REFUSED, person=number, reason="voice_mismatch", score=-3.5, detail="@SUM(1)")
    run("log", "--csv", "log.csv")
    text = Path("log.csv").read_text("utf-8-sig")
    last = list(csv.DictReader(text.splitlines()))[-1]
    assert (last["name"], last["detail"], last["score"]) == ("'=cmd|' /C calc'!A0", "'@SUM(1)", "-3.5")
    assert run("log", "--csv").stdout.removeprefix("\ufeff") == text


def test_following_shows_each_event_once_even_over_a_restart(booth):
    with Terminal("log", "--follow") as terminal:
        terminal.expect("The booth started")
        run("people", "add", "7", "Ada")
        terminal.expect("7 Ada")
        booth.restart()
        terminal.expect("The booth started")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(60) == 0
    assert terminal.text.count("person_added") == 1


def test_verify_finds_a_rewritten_log(booth):
    record(booth, events.UNLOCKED, detail="by the manager")
    seal = data("log", "verify")["seal"]
    assert "the log is whole" in run("log", "verify", "--seal", seal).stdout
    for file in (booth.folder / "booth").rglob("*"):
        if file.is_file() and b"by the manager" in file.read_bytes():
            file.write_bytes(file.read_bytes().replace(b"manager", b"cleaner"))
    assert "problem" in run("log", "verify", exit=Exit.ATTENTION).stdout


def test_all_booths_are_merged_by_time_and_a_missing_one_is_named(sim, home, tmp_path):
    sim.introduce(home, "front")
    with announce(home, sim.port):
        with Simulator(tmp_path / "lab", fast=True) as lab, announce(home, lab.port):
            lab.introduce(home, "lab")
            for where, when in [
                (sim, "2030-01-01 08:00"),
                (lab, "2030-01-01 09:00"),
                (sim, "2030-01-01 10:00"),
            ]:
                record(where, events.EXIT, when)
            merged = data("log", "--all-booths", "--kind", "exit")
            assert [entry["booth"] for entry in merged] == ["front", "lab", "front"]
            run("people", "add", "7", "--booth", "lab")
            assert [entry["booth"] for entry in data("log", "--all-booths", "--person", "7")] == ["lab"]
        partial = run("log", "--all-booths", "--kind", "exit", exit=Exit.ATTENTION)
    assert "lab are missing" in partial.stderr
    assert len(partial.stdout.splitlines()) == 2


def test_review_names_those_whose_voice_keeps_failing_until_they_enroll_again(booth):
    ada, bob = (
        data("people", "add", id, name, "--pin-only")["number"] for id, name in [("7", "Ada"), ("8", "Bob")]
    )
    record(booth, events.REFUSED, count=3, person=ada, reason="voice_mismatch", score=-1.0)
    record(booth, events.REFUSED, count=5, person=bob, reason="wrong_pin")
    assert [person["id"] for person in data("people", "review")["enroll_again"]] == ["7"]
    record(booth, events.ENROLLED, person=ada)
    record(booth, events.ADMITTED, count=5, person=bob, score=12.0)
    assert "Nobody needs attention" in run("people", "review").stdout
    record(booth, events.ADMITTED, count=5, person=bob, score=5.0)
    assert "scores have fallen" in run("people", "review").stdout


def test_a_person_is_found_by_a_name_that_fits_them_alone(booth):
    for person_id, name in [("7", "Zoë Example"), ("8", "Ann Lee"), ("9", "Ann Leeds")]:
        run("people", "add", person_id, name)
    run("groups", "grant", "bobsleigh")
    for typed, meant in [("zoe", "7"), ("Example, Zoë", "7"), ("ann  lee", "8"), ("leeds", "9")]:
        assert {event["id"] for event in data("log", "--person", typed)} == {meant}
    assert "Ann Lee (8), Ann Leeds (9)" in error("log", "--person", "ann")
    run("groups", "join", "bobsleigh", "7")
    assert "Nobody is called 'Bob'" in error("log", "--person", "Bob")
