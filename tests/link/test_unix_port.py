"""MicroPython's own TLS, JSON and asyncio serve the real client over a pseudo-terminal."""

import os
import subprocess
import tty

import pytest

from rigs.backups import back_up, restore
from rigs.cable import Cable, flip, once
from tests.link.helpers import GERMAN, german_recordings, logged, propose, refused
from tests.micropython.interpreters import unix_port
from voicebooth.link.certificates import read_pem
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.client import Home, connect, pair
from voicebooth_host.client.identity import make_identity

SCRIPT = os.path.join(os.path.dirname(__file__), "unix_port_booth.py")


class UnixBooth:
    def __init__(self, folder):
        self.folder = folder
        self.identity = folder / "booth.pem"
        make_identity(self.identity)
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.port = os.ttyname(self._far)

    def start(self, *options):
        command = unix_port(SCRIPT, self.folder / "data", self.identity, self._near, *options)
        self.process = subprocess.Popen(**command, pass_fds=[self._near], stdout=subprocess.PIPE, text=True)

    def kill(self):
        """Returns what it printed."""
        self.process.kill()
        return self.process.communicate()[0]

    def close(self):
        os.close(self._near)
        os.close(self._far)


@pytest.fixture
def booth(tmp_path, home):
    booth = UnixBooth(tmp_path)
    booth.start("pair")
    booth.codes = []
    try:
        pair(lambda code: not booth.codes.append(code), "pico", booth.port, home, laptop="office")
        yield booth
    finally:
        print(booth.kill() if booth.process.returncode is None else "")
        booth.close()


@pytest.fixture
def client(booth, home):
    with connect(port=booth.port, home=home) as client:
        yield client


def test_both_ends_reach_the_same_code(booth):
    assert f"code {booth.codes[0]}" in booth.kill().splitlines()


def test_the_commands_that_need_no_speech(client):
    name = 'Zoë 山田 🙂 "O\'Neil"'
    client.call("schedules.set", name="days", periods=["mon-fri 08:00-18:00"])
    client.call("holidays.set", date="12-25")
    client.call("people.add", id="0042", fields={"name": name, "schedule": "days"}, pin="739184")
    assert client.call("people.get", id="0042")["name"] == name
    assert client.call("people.list")["total"] == 1
    assert client.call("settings.set", values={"unlock_seconds": "7"})["unlock_seconds"] == 7
    assert client.call("clock.set", time=1_900_000_000)["time"] >= 1_900_000_000
    assert client.call("door.hold_open", minutes=5)["released"]
    assert not client.call("door.lockdown", on=True)["released"]
    with refused("conflict", "lockdown"):
        client.call("door.unlock")
    with refused("invalid", "minutes"):
        client.call("door.hold_open", minutes="5")
    assert client.call("lockouts.clear")["lockouts"] == []
    assert "microphone" in [alarm["name"] for alarm in client.call("alarms.clear")["alarms"]]
    assert [laptop["name"] for laptop in client.call("laptops.list")["laptops"]] == ["office"]
    assert client.call("people.remove", id="0042")["erased"]
    assert client.call("status")["people"] == 0
    assert len(logged(client, "person_erased")) == 1
    assert client.call("log.verify")["problems"] == []


def test_a_vocabulary_is_installed_and_outlasts_a_kill(booth, client):
    recordings = german_recordings()
    for name in propose(client, GERMAN, recordings)["missing"]:
        client.call("vocabulary.put", name=name, audio=recordings[name])
    client.call("vocabulary.install")
    booth.kill()
    booth.start()
    assert client.call("vocabulary.get") == {
        "name": "zahlen",
        "definition": GERMAN,
        "recordings": sorted(recordings),
    }


def test_a_roster_is_imported_and_a_backup_brings_back_a_setting(client, tmp_path):
    import_people(client, [{"id": str(number), "name": f"Persön {number}"} for number in range(250)])
    assert len(list(everyone(client))) == 250
    client.call("settings.set", values={"unlock_seconds": 9})
    assert back_up(client, tmp_path / "site.vbk", "a long passphrase")["people"] == 250
    client.call("settings.set", values={"unlock_seconds": 2})
    assert restore(client, tmp_path / "site.vbk", "a long passphrase")["unchanged"] == 250
    assert client.call("settings.get")["unlock_seconds"] == 9


def test_a_damaged_frame_is_survived(booth, home, tmp_path):
    with Cable(booth.port, tmp_path) as cable, connect(port=cable.port, home=home) as client:
        cable.to_laptop = once(flip, after=40)
        client.call("door.unlock")
        assert len(logged(client, "unlocked")) == 1


def test_only_the_paired_key_is_accepted(booth, home, client, tmp_path):
    other = Home(tmp_path / "other")
    other.remember("pico", read_pem(str(booth.identity), "CERTIFICATE"))
    with refused("not_paired"):
        connect(port=booth.port, home=other)
    other.certificate = home.certificate  # names the paired laptop, but holds another key
    with refused("link"):
        connect(port=booth.port, home=other).call("door.unlock")
    assert logged(client, "unlocked") == []


def test_the_link_runs_over_tcp(client, home, free_port):
    client.call("settings.set", values={"tcp_port": free_port})
    with connect(port=f"tcp://127.0.0.1:{free_port}", home=home) as remote:
        assert remote.call("status")["tcp"] == {"port": free_port, "fault": ""}
