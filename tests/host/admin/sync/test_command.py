"""`voicebooth groups` and `voicebooth sync`, on simulated booths over TLS on loopback."""

import json
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from tests.sites import PIN
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.cli.root import voicebooth
from voicebooth_host.client import Client, Home
from voicebooth_host.client.operations import groups
from voicebooth_host.simulator import Simulator


@pytest.fixture
def sims(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBOOTH_HOME", str(tmp_path / "laptop"))
    monkeypatch.setattr("voicebooth_host.client.finding.serial_ports", list)  # leave real devices alone
    with ExitStack() as stack:
        sims = {}
        for name in ("front", "lab", "store", "simulator"):
            sims[name] = stack.enter_context(Simulator(tmp_path / name, fast=True, pty=False))
            sims[name].introduce(Home(), name)
        with Client(Home(), "front") as client:
            import_people(
                client, [{"id": str(n), "name": f"P{n}", "pin": PIN, "pin_only": True} for n in range(60)]
            )
        yield sims


def run(line, code=0, typed=None):
    result = CliRunner().invoke(voicebooth, line.split(), input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def unseen(command, **arguments):
    """A change at the front, made by something that does not pass it on."""
    with Client(Home(), "front") as client:
        client.call(command, **arguments)


def join(group, ids, member=True):
    with Client(Home(), "front") as client:
        groups.set_members(client, group, list(map(str, ids)), member)


def test_a_site_grows_from_one_booth_to_three(sims):
    unseen("groups.grant", name="staff", door="front")
    unseen("groups.grant", name="chemists", door="lab")
    join("staff", range(60))
    join("chemists", [7, 8])

    plan = run("sync --check").output
    assert "add 2 people: 7 P7; 8 P8" in plan and "store admits nobody" in plan and "simulator" not in plan
    run("sync", code=130, typed="n\n")
    assert sims["lab"].booth.people.count() == 0
    assert "Synced 3 of 3" in run("sync", typed="y\n").output
    assert run("sync").stdout.count("up to date") == 3
    assert sims["lab"].enter("7", PIN).admitted and sims["front"].enter("9", PIN).admitted
    assert "no booth called lba" in run("groups grant chemists lba --booth front").stderr

    sims["lab"].stop()
    run("groups leave chemists 7 --booth front")
    result = json.loads(run("sync --yes --json", code=5).stdout)
    assert [booth["name"] for booth in result["booths"] if booth["problem"]] == ["lab"]
    sims["lab"].start().introduce(Home(), "lab")
    assert "update 1 person: 7 P7" in run("sync --yes").output
    assert sims["lab"].enter("7", PIN).reason == "not_granted"


def test_taking_access_away_names_the_booths_that_do_not_know(sims):
    run("groups grant staff front lab store --booth front")
    run("groups join staff --everyone --booth front")
    sims["lab"].stop()
    for line in ("people disable 7", "people set-pin 8 --generate", "people remove 9 --yes"):
        warnings = run(f"{line} --booth front").stderr
        assert "not reached lab" in warnings and "store" not in warnings
    assert sims["simulator"].booth.people.count() == 0
    for name in ("lab", "store"):
        run(f"booths forget {name} --yes")
    assert run("people disable 10 --booth front").stderr == ""


def test_the_plan_marks_every_widening_and_names_all_whom_it_concerns(sims):
    unseen("groups.grant", name="staff", door=["front", "lab"])
    unseen("groups.grant", name="chemists", door="store")
    join("staff", range(60))
    first = run("sync --yes").stdout
    assert "and 40 more, whom --verbose names" in first and "    + made PIN-only\n" in first
    join("chemists", range(1, 8))
    unseen("people.set_pin", id="7", pin="582913")
    unseen("people.change", id="8", fields={"pin_only": False})
    plan = run("sync --check").stdout
    assert "    + joined chemists: 1 P1; 2 P2; 3 P3; 4 P4; 5 P5; 6 P6; 7 P7\n" in plan
    assert "    + given a new PIN: 7 P7\n" in plan


def test_people_added_apart_are_joined_only_when_the_admin_says_so(sims):
    run("people add 7 P7 --booth lab")
    assert "sync --same-person 7" in run("sync --yes", code=5).stderr
    assert "+ made PIN-only" in run("sync --yes --same-person 7").stdout
    assert json.loads(run("people show 7 --json --booth lab").stdout)["pin_only"]
