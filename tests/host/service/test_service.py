"""The whole service, on its threads, with simulated booths over TCP."""

import json
import signal
import subprocess
import time
from contextlib import ExitStack

import psutil
import pytest

from rigs.receivers import SECRET
from rigs.serving import MailServer, Webhook, add_receivers, serving
from tests.host.cli.running import COMMAND, data, error, run
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth_host.client import Client
from voicebooth_host.service.worker import Worker
from voicebooth_host.simulator import Simulator

pytestmark = pytest.mark.slow


def until(condition):
    wait_for(lambda: condition() or time.sleep(0.05), 120)


@pytest.fixture
def doors(tmp_path, home):
    with ExitStack() as stack:
        doors = [
            stack.enter_context(Simulator(tmp_path / name, fast=True, pty=False)) for name in ("front", "lab")
        ]
        for sim in doors:
            sim.introduce(home, sim.folder.name)
        yield doors


def refusal(sim, person_id):
    return sim.in_booth(lambda: sim.booth.permission.refusal(sim.booth.people.find(person_id)))


def test_changes_spread_and_a_booth_that_misses_a_dismissal_is_told_of(doors, home, monkeypatch):
    monkeypatch.setattr("voicebooth_host.service.watch.SILENT_SECONDS", 0)
    monkeypatch.setattr("voicebooth_host.service.in_step.LATE_SECONDS", 0)
    monkeypatch.setattr("voicebooth_host.service.service.FOLLOW_SECONDS", 0.2)
    monkeypatch.setattr("voicebooth_host.service.alerts.courier.AT_ONCE", 100)
    monkeypatch.setattr("voicebooth_host.service.alerts.courier.REPEAT_SECONDS", 0)
    monkeypatch.setattr(Client, "patience", 0)
    front, lab = doors
    another_laptop = front.client()
    with Webhook() as hook, serving(home, hook.address):
        another_laptop.call("groups.grant", name="staff", door=["front", "lab"])
        another_laptop.call("people.add", id="42", pin="739158", fields={"name": "Zoë", "groups": ["staff"]})
        until(lambda: refusal(lab, "42") == "")
        lab.stop()
        until(lambda: hook.heard("lab: Its alarms cannot be heard"))
        another_laptop.call("people.change", id="42", fields={"enabled": False})
        until(lambda: hook.heard("lab: out of step"))
        assert "lab has gone silent" in run("serve", "status", exit=5).stderr
        lab.start().introduce(home, "lab")
        until(lambda: refusal(lab, "42") == "disabled" and hook.heard("answers again"))


def test_booths_that_were_set_up_apart_are_joined_only_by_an_admin(doors, home, monkeypatch):
    monkeypatch.setattr("voicebooth_host.service.in_step.LATE_SECONDS", 0)
    monkeypatch.setattr("voicebooth_host.service.service.FOLLOW_SECONDS", 0.2)
    front, lab = doors
    for sim, person_id in ((front, "1"), (lab, "2")):
        client = sim.client()
        client.call("groups.grant", name="staff", door=sim.folder.name)
        client.call("people.add", id=person_id, pin="739158", fields={"groups": ["staff"]})
    with Webhook() as hook, serving(home, hook.address):
        until(lambda: hook.heard("was never synced with this site"))
        assert refusal(lab, "1") == refusal(front, "2") == "unknown_id"
        run("sync", "--yes")
        until(lambda: refusal(lab, "1") == refusal(front, "2") == "")


def test_the_night_leaves_a_sealed_archive_and_a_backup_that_can_be_read(doors, home, tmp_path, monkeypatch):
    monkeypatch.setattr("voicebooth_host.service.service.NIGHTLY_SECONDS", 0.2)
    monkeypatch.setattr("voicebooth_host.admin.backup.encrypted_file._SCRYPT_COST", 16)
    number = doors[0].client().call("people.add", id="42", pin="739158", fields={"name": "Zoë"})["number"]
    (tmp_path / "disk").mkdir()
    assert (
        data("serve", "backups", "--folder", tmp_path / "disk", "--at", "3:00", "--weeks", 0)["at"] == "03:00"
    )
    assert "at least 10" in error("serve", "passphrase", "--change", input="short")
    with serving(home):
        until(lambda: all(one["backed_up"] for one in data("serve", "status", exit=5)["booths"]))
    monkeypatch.setenv("VOICEBOOTH_PASSPHRASE", run("serve", "passphrase").stdout.strip())
    (saved,) = (tmp_path / "disk").glob("front-*.vbk")
    assert data("restore", saved, "--check")["people"] == 1
    archive = data("serve", "archive")[0]
    assert archive["intact"] and archive["events"]
    run("log", "verify", "--booth", "front", "--seal", archive["seal"])
    assert f"person_added,{number},42,Zoë" in run("serve", "archive", "front", "--csv", "-").stdout
    doors[0].stop()
    assert f"person_added,{number},,," in run("serve", "archive", "front", "--csv", "-").stdout


def test_an_alert_outlives_an_outage_and_a_killed_service_which_listens_nowhere(doors, home, tmp_path):
    with MailServer() as mail, Webhook() as hook, (tmp_path / "log").open("w") as log, ExitStack() as stack:

        def start():
            process = stack.enter_context(subprocess.Popen([*COMMAND, "serve"], stdout=log, stderr=log))
            stack.callback(process.kill)
            return process

        def receivers():
            return json.loads(run("alerts", "--json").stdout)

        add_receivers(home, mail.address, hook.address)
        hook.refusing = True
        first = start()
        doors[0].set_input("door_open", True)
        doors[0].set_input("door_open", False)
        until(
            lambda: mail.heard("front: forced") and receivers()[1]["fault"] and not receivers()[0]["waiting"]
        )
        states = {connection.status for connection in psutil.Process(first.pid).net_connections()}
        assert psutil.CONN_ESTABLISHED in states and psutil.CONN_LISTEN not in states
        assert "running already" in error("serve")
        first.kill()
        first.wait()

        hook.refusing = False
        second = start()
        until(lambda: hook.heard("front: forced"))
        second.send_signal(signal.SIGTERM)
        assert second.wait() == 0
    assert len(mail.heard("forced")) == len(hook.heard("forced")) == 1
    logged = (tmp_path / "log").read_text()
    assert "HTTP status 503" in logged and SECRET not in logged and "Traceback" not in logged


def test_a_stop_while_it_starts_is_clean_and_it_can_start_again(doors, home, monkeypatch):
    def interrupt(worker):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Worker, "start", interrupt)
        with serving(home):
            pass
    with serving(home):
        assert "running already" in error("serve")


@pytest.mark.needs("systemd-analyze")
def test_systemd_takes_the_unit_wherever_the_folder_is(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBOOTH_HOME", str(tmp_path / 'a "100%z" folder'))
    unit = tmp_path / "voicebooth-serve.service"
    unit.write_text(run("serve", "unit").stdout)
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, check=True)
    assert "voicebooth" not in checked.stderr
