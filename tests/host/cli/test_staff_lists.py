import csv
from pathlib import Path

import pytest

from tests.host.cli.running import data, error, run
from voicebooth_host.cli.failures import Exit


def roster(text):
    Path("staff.csv").write_text(text)
    return "staff.csv"


def test_the_sample_rosters_read_alike_without_a_booth(shared):
    def checked(name):
        return run("people", "import", shared / "rosters" / name, "--check").output

    assert checked("clean.csv").splitlines() == [
        "id    name          valid_until",
        "0042  Zoë Example   2027-12-31",
        "1007  Sample, José",
        "2210  Test Person   2028-03-25",
        "3 people",
    ]
    assert checked("excel_europe.csv") == checked("title_above.csv") == checked("clean.csv")


def test_doubtful_rosters_are_refused_by_line(shared):
    ambiguous, duplicate = shared / "rosters" / "ambiguous_date.csv", shared / "rosters" / "duplicate_id.csv"
    assert all(
        part in error("people", "import", ambiguous, "--check") for part in ("line 2", "day or the month")
    )
    assert all(
        part in error("people", "import", duplicate, "--check") for part in ("0042", "line 2", "line 3")
    )
    (person,) = data("people", "import", ambiguous, "--check", "--dates", "month-first")
    assert person["valid_until"] == "2028-03-04"


def test_the_plan_is_shown_before_anything_changes(booth):
    run("people", "add", "7", "Ada", "--until", "2090-01-01")
    run("people", "add", "9", "Not in the file")
    file = roster("id,name,valid_until,desk\n7,Ada,,12\n8,Bob,,14\n")
    declined = run("people", "import", file, input="n\n", exit=Exit.CANCELLED)
    assert "last day: 2090-01-01 -> (empty)" in declined.stdout
    assert "wider access than before: Ada (7)" in declined.stderr
    assert "ignored: desk" in declined.stderr
    assert [row["action"] for row in data("people", "import", file, "--dry-run")] == ["change", "add"]
    assert len(data("people")) == 2
    assert data("people", "import", file, "--yes") == {
        "added": 1,
        "changed": 1,
        "unchanged": 0,
        "warnings": [],
    }
    assert [person["name"] for person in data("people")] == ["Ada", "Bob", "Not in the file"]


def test_one_bad_row_stops_the_whole_import(booth):
    run("people", "add", "8", "Bob", "--from", "2090-01-01")
    file = roster("id,name,until\n7,Ada,\n8,Bob,2089-01-01\n")
    refused = run("people", "import", file, "--yes", "--new-pins", "pins.csv", exit=Exit.REFUSED)
    assert "ID 8" in refused.stderr
    assert [person["id"] for person in data("people")] == ["8"]
    assert not Path("pins.csv").exists()


def test_a_dry_run_names_the_schedules_and_groups_that_are_missing(booth):
    file = roster("id,schedule,group\n7,nights,lab\n8,,Sales\n")
    refused = run("people", "import", file, "--dry-run", exit=Exit.REFUSED)
    assert "schedules that the booth lacks: nights." in refused.stderr
    run("schedules", "set", "Nights", "daily 22:00-06:00")
    assert "groups that the booth lacks: lab, sales." in error("people", "import", file, "--dry-run")


def test_given_and_generated_pins_work_and_are_never_printed(booth):
    file = roster("id,name,pin,pin only\n7,Ada,830417,yes\n8,Bob,,yes\n")
    printed = run("people", "import", file, "--check", "--json").output
    printed += run("people", "import", file, "--yes", "--new-pins", "pins.csv").output
    (row,) = csv.DictReader(Path("pins.csv").read_text("utf-8-sig").splitlines())
    generated = "".join(filter(str.isdigit, row["new PIN"]))
    assert booth.enter("7", "830417").admitted
    assert booth.enter("8", generated).admitted
    assert "830417" not in printed
    assert generated not in printed
    assert "there already" in error("people", "import", file, "--yes", "--new-pins", "pins.csv")


@pytest.mark.parametrize("file", ["staff.csv", "staff.xlsx"])
def test_an_export_imports_with_no_change(booth, file):
    run("groups", "grant", "staff")
    run("groups", "grant", "lab")
    run("people", "add", "0042", '=HYPERLINK("x"), Zoë', "--groups", "staff,lab", "--until", "2090-03-04")
    run("people", "add", "42", "李雷 Zoe\u0308", "--extra-time")
    run("people", "disable", "42")
    run("people", "export", file)
    assert "0 to add, 0 to change, 2 unchanged" in run("people", "import", file).stdout


def test_zeros_that_a_spreadsheet_dropped_are_noticed(booth):
    run("people", "add", "0042", "Zoë")
    assert "dropped the zeros" in error("people", "import", roster("id,name,enabled\n42,Zoë,no\n"), "--yes")
    assert "dropped the zeros" in error("people", "import", roster("id,name\n42,Zoe Married\n"), "--yes")
    assert data("people", "import", roster("id,name\n42,Ada\n0042,Zoë\n"), "--yes")["added"] == 1


@pytest.mark.parametrize(
    ("name", "field", "values"),
    [
        ("time_of_day.csv", "valid_until", ["2027-11-05 15:00"]),
        ("termination_date.csv", "valid_until", ["", "2026-11-30"]),
        ("german.csv", "valid_until", ["", "2026-11-30"]),
        ("german.csv", "name", ["Ada Beispiel", "Bo Muster"]),
        ("zero_date.csv", "valid_until", ["", "2026-11-30"]),
        ("from_to.tsv", "valid_from", ["2027-01-01", "2026-01-01"]),
        ("from_to.tsv", "valid_until", ["2027-12-31", "2026-12-31"]),
        ("status_words.csv", "enabled", [True, False, False, False]),
        ("employee_hash.csv", "id", ["1001"]),
        ("name_surname.csv", "name", ["Ada Example", "Ada Sample"]),
        ("short_years.csv", "valid_from", ["1998-03-15", "2021-12-31"]),
        ("windows_1250.csv", "name", ["Łukasz Żółć", "Małgorzata Dąbrowska", "Jiří Dvořák"]),
    ],
)
def test_the_sample_exports(shared, name, field, values):
    assert [one[field] for one in data("people", "import", shared / "rosters" / name, "--check")] == values


def test_a_mapping_is_remembered_for_lists_like_it_alone():
    file = roster("id,name,Koniec,Stan\n7,Ada,2090-11-30,yes\n")
    assert "--column" in run("people", "import", file, "--check", exit=Exit.REFUSED).stderr
    run("people", "import", file, "--check", "--column", "Koniec=valid_until", "--column", "stan=ignore")
    next_month = roster("id,name,Koniec,Stan,Email\n8,Bo,2091-11-30,no,\n")
    assert data("people", "import", next_month, "--check") == [
        {"id": "8", "name": "Bo", "valid_until": "2091-11-30"}
    ]
    assert "'Stan'" in error("people", "import", next_month, "--check", "--column", "Stan=auto")
    assert "'Stan'" in error("people", "import", roster("Badge,Surname,Stan\n8,Bo,no\n"), "--check")


def enabled():
    return [person["id"] for person in data("people") if person["enabled"]]


def test_a_list_brings_nobody_back_unless_told_to(booth):
    file = roster("id,name,status\n6,Al,Active\n7,Ada,Active\n8,Bo,Active\n9,Cy,Active\n")
    run("people", "import", file, "--yes")
    run("people", "disable", "7")
    run("people", "disable", "8")
    run("people", "remove", "9", "--yes")
    warned = run("people", "import", file, "--yes").stderr
    assert "stay disabled: Ada (7), Bo (8)." in warned and "stay erased: Cy (9)." in warned
    assert enabled() == ["6"]
    run("people", "import", file, "--yes", "--enable", "7")
    assert enabled() == ["6", "7"]
    run("people", "import", file, "--yes", "--enable-all")
    assert enabled() == ["6", "7", "8"]
    run("people", "import", file, "--yes", "--add-erased")
    assert enabled() == ["6", "7", "8", "9"]
    assert "and not: 5" in error("people", "import", file, "--yes", "--enable", "5")


def test_next_months_list_shuts_leavers_out(booth):
    run("people", "import", roster("id,name\n7,Ada\n8,Bo\n"), "--yes")
    file = roster("id,name\n7,Ada\n")
    assert "can still come in: Bo (8)" in run("people", "import", file, "--yes").stderr
    assert enabled() == ["7", "8"]
    run("people", "import", file, "--yes", "--disable-missing")
    assert enabled() == ["7"]
    assert "everyone" in error("people", "import", roster("id,name\n"), "--yes", "--disable-missing")
    assert any("disabled" in line and "Bo" in line for line in run("log").stdout.splitlines())


def test_a_dry_run_fails_wherever_the_import_would_and_lists_it_all(booth):
    run("people", "add", "7", "--from", "2090-01-01")
    run("people", "add", "8")
    with booth.client() as client:
        client.call("people.set_pin", id="8", pin="830417", duress=True)
    file = roster("id,until,pin,schedule\n7,2089-01-01,,\n8,,830417,\n9,soon,,\n10,,,nights\n")
    errors = run("people", "import", file, "--dry-run", exit=Exit.REFUSED).stderr
    assert all(cause in errors for cause in ("before the first", "duress", "not a date", "lacks: nights"))
    counted = run(
        "people", "import", roster("id,name\n7,Ada\n11,Bo\n"), "--dry-run", "--new-pins", "pins.csv"
    )
    assert "1 to add, 1 to change, 0 unchanged. 1 new PIN." in counted.stdout


def test_dropped_zeros_do_not_bring_back_someone_erased(booth):
    run("people", "add", "0042", "Zoë")
    run("people", "remove", "0042", "--yes")
    file = roster("id,name\n42,Zoë\n")
    assert "stay erased" in run("people", "import", file, "--yes").stderr
    assert data("people", "import", file, "--yes", "--enable", "42")["added"] == 1
