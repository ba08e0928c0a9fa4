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
    assert "valid_until: 2090-01-01 -> (empty)" in declined.stdout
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
    assert "schedules that the booth lacks: nights." in error("people", "import", file, "--dry-run")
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
    run("people", "add", "42", "李雷", "--extra-time")
    run("people", "disable", "42")
    run("people", "export", file)
    assert "0 to add, 0 to change, 2 unchanged" in run("people", "import", file).stdout


def test_zeros_that_a_spreadsheet_dropped_are_noticed(booth):
    run("people", "add", "0042", "Zoë")
    assert "dropped the zeros" in error("people", "import", roster("id,name,enabled\n42,Zoë,no\n"), "--yes")
    assert data("people", "import", roster("id,name\n42,Ada\n"), "--yes")["added"] == 1
