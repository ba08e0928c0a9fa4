"""The commands as typed, over the real link."""

import json
import random

import pytest
from click.testing import CliRunner

from rigs.backups import back_up, restore
from rigs.cable import Cable, flip, once
from voicebooth_host.cli.root import voicebooth
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Simulator

SECRET = "correct horse battery"


@pytest.fixture
def run(sim, tmp_path):
    sim.introduce(Home(tmp_path / "home"))

    def run(*arguments, typed="", **environment):
        environment["VOICEBOOTH_HOME"] = str(tmp_path / "home")
        return CliRunner().invoke(voicebooth, [*map(str, arguments), "--port", sim.port], typed, environment)

    return run


def test_back_up_check_and_restore(run, sim_client, tmp_path):
    file = tmp_path / "office.vbk"
    for person_id in "12":
        sim_client.call("people.add", id=person_id)
    saved = run("backup", file, typed=f"{SECRET}\n{SECRET}\n")
    assert saved.exit_code == 0 and "Saved and verified" in saved.output and SECRET not in saved.output
    assert run("backup", file, typed="n\n").exit_code == 130
    checked = run("restore", file, "--check", "--json", VOICEBOOTH_PASSPHRASE=SECRET)
    assert json.loads(checked.stdout)["people"] == 2

    sim_client.call("people.remove", id="1")
    wrong = run("restore", file, typed="not the right one\n")
    assert wrong.exit_code == 1 and "not the passphrase" in wrong.stderr
    restored = run("restore", file, typed=f"{SECRET}\ny\n")
    assert restored.exit_code == 0 and "not brought back: 1.\n" in restored.output


@pytest.mark.slow
def test_a_restore_shows_what_it_changes_before_it_asks(run, sim_client, tmp_path):
    file, secret = tmp_path / "office.vbk", {"VOICEBOOTH_PASSPHRASE": SECRET}
    sim_client.call("settings.set", values={"mode": "id_and_voice"})
    sim_client.call("people.add", id="1", fields={"name": "=Zoë"})
    run("backup", file, **secret)
    sim_client.call("settings.set", values={"mode": None})
    for refused in (run("restore", file, typed="n\n", **secret), run("restore", file, "--dry-run", **secret)):
        assert "becomes ID and voice, with no PIN" in refused.output and "cloned speech" in refused.stderr
    assert run("restore", file, "--yes", "--keep-settings", **secret).exit_code == 0
    assert sim_client.call("status")["mode"] == "pin_and_voice"
    assert json.loads(run("restore", file, "--yes", "--json", **secret).stdout)["settings"] == ["mode"]

    [added] = [
        line
        for line in run("restore", file, "--log-csv", "-", **secret).stdout.splitlines()
        if "_added" in line
    ]
    assert ",1,'=Zoë," in added


def test_a_missing_folder_is_named_before_anything_is_asked(run, tmp_path):
    result = run("backup", tmp_path / "nowhere" / "office.vbk")
    assert result.exit_code == 1 and "no folder" in result.stderr


def test_both_outlast_a_noisy_cable_and_a_restart(sim, sim_client, tmp_path):
    def enroll():
        for number in range(6):
            sim.booth.voice_editor.enroll(str(number), random.randbytes(16_000), "in person")

    def through_trouble(booth, name, job):
        home, steps = Home(tmp_path / name), iter([booth.restart])
        booth.introduce(home)
        with Cable(booth.port, tmp_path) as cable, Client(home, port=cable.port) as client:
            cable.to_booth, cable.to_laptop = once(flip, 60_000), once(flip, 60_000)
            return job(client, tmp_path / "site.vbk", SECRET, lambda *_: next(steps, lambda: None)())

    for number in range(6):
        sim_client.call("people.add", id=str(number))
    sim.in_booth(enroll)
    assert through_trouble(sim, "first", back_up)["voiceprints"] == 6
    with Simulator(tmp_path / "new", fast=True) as new:
        assert through_trouble(new, "second", restore)["added"] == 6
        assert new.client().call("status")["enrolled"] == 6
