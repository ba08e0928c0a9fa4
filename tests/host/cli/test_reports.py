import csv

import pytest

from tests.host.cli.running import data, error, run
from voicebooth_host.simulator import Simulator

PIN = "739158"


@pytest.fixture
def doors(tmp_path, home):
    with (
        Simulator(tmp_path / "front", fast=True, pty=False) as front,
        Simulator(tmp_path / "lab", fast=True, pty=False) as lab,
    ):
        for name, sim, person_id, person in (("front", front, "42", "=Zoë"), ("lab", lab, "7", "Ann")):
            sim.introduce(home, name)
            sim.client().call("people.add", id=person_id, pin=PIN, fields={"name": person, "pin_only": True})
        yield front, lab


@pytest.mark.slow
def test_reports_cover_every_booth_and_say_when_one_is_missing(doors, tmp_path):
    front, lab = doors
    assert lab.enter("7", PIN).admitted
    assert "1 person has not come for 30 days" in run("reports", "absent").stdout
    assert [row["name"] for row in data("reports", "absent", "--days", "400")["rows"]] == ["=Zoë"]
    assert "Added at this door: any time." in run("reports", "door", "Lab").stdout
    assert "Say which door, by its booth: front, lab." in error("reports", "door")
    assert "is not a time" in error("reports", "day", "whenever")

    run("reports", "door", "--booth", "front", "--csv", "front.csv")
    rows = list(csv.DictReader((tmp_path / "front.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["ID"], row["Name"]) for row in rows] == [("42", "'=Zoë")]

    front.stop()
    partial = run("reports", "absent", "--csv", exit=5)
    assert "The report lacks what front knows." in partial.stderr
    assert partial.stdout.splitlines() == ["\ufeffID,Name,Last entry,State,Groups"]
