"""Commands that cover the whole site, on three simulated booths."""

import json

import pytest

from rigs.three_doors import ThreeDoors
from voicebooth_host.admin.sync.site_copy import FILE
from voicebooth_host.client import Client

pytestmark = pytest.mark.slow


def staffed(folder, by_cable):
    with ThreeDoors(folder, by_cable) as site:
        site.run("groups grant staff front lab")
        site.run("people add 7 'Ada Example' --groups staff --pin-only --booth front")
        site.walk("lab", "store", "front")
        yield site


@pytest.fixture
def cabled(tmp_path):
    yield from staffed(tmp_path, by_cable=True)


@pytest.fixture
def networked(tmp_path):
    yield from staffed(tmp_path, by_cable=False)


def lockdowns(site):
    return [sim.in_booth(sim.booth.door_operator.in_lockdown) for sim in site.sims.values()]


def test_a_lockdown_waits_for_a_booth_but_its_end_does_not(cabled):
    assert cabled.json("door lockdown", code=5)["waiting"] == ["lab", "store"]
    assert "has not reached lab (the lockdown)" in cabled.run("status --check", code=5).stdout
    cabled.walk("lab", "front")
    assert "If lab is in lockdown, it stays so" in cabled.run("door lockdown --end", code=5).stderr
    cabled.walk("lab", "store")
    assert lockdowns(cabled) == [False, True, False]


def test_a_named_booth_is_locked_down_alone(networked):
    assert "Only lab is in lockdown" in networked.run("door lockdown --booth lab").stderr
    assert lockdowns(networked) == [False, True, False]
    assert networked.json("door lockdown")["lockdown"]
    assert lockdowns(networked) == [True] * 3
    networked.run("door lockdown --end --booth lab --all-booths")
    assert lockdowns(networked) == [False] * 3


def test_someone_is_disabled_and_erased_at_a_booth_that_never_had_them(cabled):
    cabled.at("store")
    assert "has not reached front (7 Ada Example: disabled)" in cabled.run("people disable 7").stderr
    cabled.walk("lab", "store")
    assert cabled.why("7") == ["", "disabled", "unknown_id"]
    cabled.run("people remove 7 --yes --booth store", code=1)
    assert cabled.json("people remove 7 --yes") == {"erased": True}
    cabled.walk("lab", "front")
    assert cabled.why("7") == ["unknown_id"] * 3
    assert not cabled.laptop_holds(b"Ada")


def test_a_vocabulary_reaches_every_booth(cabled):
    assert cabled.json("vocabulary install sentences --yes")["waiting"] == ["lab", "store"]
    cabled.at("lab")
    assert cabled.json("vocabulary")["name"] == "sentences"
    assert "1 change has not reached store (the new vocabulary)" in cabled.run("status").stdout


def test_an_export_holds_every_booths_events_and_nobody_elses(networked):
    for name in ("front", "lab"):
        networked.sims[name].enter("7", "111222")
    with Client(networked.home, "store") as client:
        client.call("people.add", id="7", fields={"name": "Somebody Else"})
    data = json.loads(networked.run("people export-data 7").stdout)
    assert {event["booth"] for event in data["log"] if event["kind"] == "refused"} == {"front", "lab"}
    assert list(data["other_booths"]) == ["lab"] and "Somebody" not in json.dumps(data)
    networked.sims["lab"].stop()
    assert "lacks what lab holds" in networked.run("people export-data 7").stderr


def test_status_names_a_silent_booth_and_works_with_none_in_reach(networked):
    assert [booth["status"]["people"] for booth in networked.json("status")["booths"]] == [1, 1, 0]
    networked.sims["lab"].stop()
    assert "lab does not answer" in networked.run("status").stdout
    networked.run("people disable 7")
    networked.sims["front"].stop()
    networked.sims["store"].stop()
    assert "Alarm: 1 revocation has not reached lab" in networked.run("status", code=3).stdout


def test_a_damaged_copy_stops_no_change_and_is_named(networked):
    (networked.home.folder / FILE).write_bytes(b"not a database" * 100)
    assert "is damaged. Delete it" in networked.run("people disable 7 --booth front").stderr
    assert networked.json("door lockdown")["done"] == ["front", "lab", "store"]
    (networked.home.folder / FILE).unlink()
    networked.run("sync --yes")
    assert networked.why("7") == ["disabled", "disabled", "unknown_id"]
