import pytest

from tests.sites import RigClient
from voicebooth_host.client import Home
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.database import Database


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBOOTH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("voicebooth_host.client.finding.serial_ports", list)
    return Home()


@pytest.fixture
def database(home):
    with Database(home.folder) as database:
        database.run("PRAGMA synchronous = OFF")  # for speed
        yield database


@pytest.fixture
def outbox(database):
    outbox = Outbox(database)
    outbox.add_receiver("never called", "JSON")
    return outbox


@pytest.fixture
def told(outbox):
    """Takes what waits, as a courier would."""

    def take():
        receiver = outbox.receivers()[0]
        alerts = outbox.waiting(receiver)
        outbox.note_sent(receiver, alerts)
        return alerts

    return take


@pytest.fixture
def front(make_rig):
    return RigClient(make_rig(), "front")
