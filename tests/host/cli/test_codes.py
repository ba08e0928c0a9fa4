"""Enrollment codes, and their sheet."""

import re
import stat
from pathlib import Path

import pytest

from tests.host.cli.running import data, error, run
from voicebooth_host.cli.failures import Exit


@pytest.fixture
def staff(booth):
    Path("staff.csv").write_text("id,name\n" + "".join(f"{n},Person {n}\n" for n in range(1, 121)))
    run("people", "import", "staff.csv", "--yes")


def works(booth, person_id, code):
    codes, people = booth.booth.enrollment_codes, booth.booth.people
    person = booth.in_booth(lambda: people.require(person_id))
    return booth.in_booth(lambda: codes.is_code(person, code) and not codes.refusal(person))


@pytest.mark.slow
def test_one_sheet_has_a_working_slip_for_everyone_who_waits(booth, staff):
    run("people", "edit", "1", "--name", "<b>Zoë</b>")
    run("people", "disable", "2")
    run("settings", "set", "consent_text", "Ich bin <einverstanden>.")
    assert "119 codes" in run("codes", "issue", "--all", "--sheet", "codes.html").stdout
    sheet = Path("codes.html").read_text(encoding="utf-8")
    slips = re.findall(r"ID <code>(\d+)</code>.*<code>(\d+) (\d+)</code>", sheet)
    assert len(slips) == sheet.count("Ich bin &lt;einverstanden&gt;.") == 119
    assert "&lt;b&gt;Zoë" in sheet and stat.S_IMODE(Path("codes.html").stat().st_mode) == 0o600
    run("people", "add", "121", "New Hire")
    assert [one["id"] for one in data("codes", "issue", "--all")["codes"]] == ["121"]
    assert all(works(booth, person_id, first + second) for person_id, first, second in slips)
    assert len(data("codes", "issue", "--all", "--again")["codes"]) == 120
    assert not works(booth, slips[0][0], "".join(slips[0][1:]))


def test_a_single_code_is_shown_once_and_can_be_cancelled(booth):
    run("people", "add", "7", "Ann")
    [issued] = data("codes", "issue", "7", "--for", "2d")["codes"]
    assert works(booth, "7", issued["code"]) and "good until" in run("people", "show", "7").stdout
    assert issued["code"] not in run("log").stdout + run("people", "show", "7", "--json").stdout
    assert "given an enrollment code" in run("log").stdout
    assert data("codes", "cancel", "7") == {"cancelled": ["7"]}
    assert not works(booth, "7", issued["code"])


def test_mistakes_are_named_and_issue_nothing(booth):
    run("people", "add", "7", "Ann")
    run("people", "add", "8", "Bo", "--pin-only")
    assert "A manager can replace" in error("codes", "issue", "8")
    assert "99" in error("codes", "issue", "7", "99")
    assert "90 days" in error("codes", "issue", "7", "--for", "91d")
    assert "no group" in error("codes", "issue", "--group", "nights")
    assert "no folder" in error("codes", "issue", "7", "--sheet", "missing/codes.html")
    run("codes", "issue", "7", "--sheet", "codes.pdf", exit=Exit.USAGE)
    run("codes", "issue", "--all", "--replace", exit=Exit.USAGE)
    assert data("people", "show", "7")["code_until"] == 0
