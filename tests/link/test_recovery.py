"""Whatever happens to the line, a command is done once or not at all, and the next one works."""

import asyncio
import random
import threading

import pytest

from rigs.cable import flip, once
from tests.link.helpers import logged, recording, refused
from voicebooth.link.registry import COMMANDS
from voicebooth_host.client import connect

BOOT_MESSAGES = (
    b"[    0.000000] Booting Linux on physical CPU 0x0\r\nraspberrypi login: AT+GCAP\r\n\xc0\xdb\xff"
)
FAULTS = {
    "flipped bit": flip,
    "lost bytes": lambda data: b"",
    "boot messages": lambda data: BOOT_MESSAGES + data,
    "repeated bytes": lambda data: data + data,
}


@pytest.mark.parametrize("direction", ["to_booth", "to_laptop"])
def test_a_command_is_done_once_whatever_happens_to_a_frame(client, cable, direction):
    done = 0
    for fault in FAULTS.values():
        for place in (0, 30):
            setattr(cable, direction, once(fault, after=place))
            client.call("door.unlock", seconds=1)
            done += 1
            assert len(logged(client, "unlocked")) == done


@pytest.mark.parametrize("direction", ["to_booth", "to_laptop"])
def test_a_damaged_handshake_is_tried_again(paired, cable, direction):
    for place in (5, 100, 400):
        setattr(cable, direction, once(flip, after=place))
        with connect(port=cable.port, home=paired) as client:
            assert client.call("status")["laptop"] == "office"


def test_a_line_that_keeps_damaging_bytes_still_carries_every_change(client, cable):
    chance = random.Random(1)
    cable.to_booth = cable.to_laptop = lambda data: flip(data) if chance.random() < len(data) / 6000 else data
    for number in range(30):
        client.call("people.add", id=str(number))
    assert len(logged(client, "person_added")) == 30


def test_a_line_that_echoes_does_not_confuse_either_end(client, cable):
    cable.to_laptop = lambda data: cable.carried["to_booth"][-200:] + data
    assert client.call("status")["people"] == 0


def test_a_cable_pulled_during_a_command_and_plugged_in_again(client, cable):
    def swallow_the_reply(data):
        cable.to_laptop = lambda data: data
        threading.Thread(target=cable.unplug).start()
        replug.start()
        return b""

    replug = threading.Timer(1, cable.plug)
    cable.to_laptop = swallow_the_reply
    client.call("door.unlock", seconds=1)
    replug.join()
    assert len(logged(client, "unlocked")) == 1


def test_a_cable_left_unplugged_gives_one_clear_error_and_the_client_recovers_later(client, cable):
    client.patience = 0.3
    cable.unplug()
    with refused("link", "wholly or not at all"):
        client.call("door.unlock")
    with refused("link", "cannot be reached"):
        client.call("door.unlock")
    cable.plug()
    assert logged(client, "unlocked") == []


def test_a_booth_that_restarts_is_found_again(sim, client):
    client.call("people.add", id="7")
    sim.restart()
    assert client.call("status")["people"] == 1


def test_a_laptop_that_dies_halfway_through_a_request_changes_nothing(paired, client, cable):
    def die(data):
        if len(cable.carried["to_booth"]) > 6000:
            return b""
        return data

    cable.to_booth = die
    client.patience = 0
    with pytest.MonkeyPatch.context() as patch, refused("link"):
        patch.setattr("voicebooth_host.client.session.SILENCE_SECONDS", 0.5)
        client.call("settings.set", values={"name": "half", "padding": recording(1, 10_000)})
    cable.to_booth = lambda data: data
    with connect(port=cable.port, home=paired) as restarted:
        assert restarted.call("status")["name"] == "booth"


def test_a_slow_command_is_waited_for_and_not_repeated(client, monkeypatch):
    runs = []

    async def slow(*parts):
        runs.append(parts[COMMANDS["status"].uses.index("laptop")])
        await asyncio.sleep(3)
        return "done"

    monkeypatch.setattr(COMMANDS["status"], "run", slow)
    monkeypatch.setattr("voicebooth_host.client.session.SILENCE_SECONDS", 2)
    assert client.call("status") == "done"
    assert runs == ["office"]


def test_a_bug_in_a_command_is_reported_without_its_text_and_the_link_lives_on(client, monkeypatch):
    async def broken(*parts):
        raise KeyError("739184")

    monkeypatch.setattr(COMMANDS["alarms.list"], "run", broken)
    with refused("internal", r"during alarms\.list: KeyError in broken, line \d+\.$"):
        client.call("alarms.list")
    [fault] = logged(client, "fault")
    assert fault["reason"] == "alarms.list"
    assert "739184" not in str(fault)
