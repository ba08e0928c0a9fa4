import asyncio
import os
import subprocess
import sys

import numpy as np
import pytest

from rigs.voices import enrolling, entering
from voicebooth.boards.pi.mock.door import fitted
from voicebooth.errors import BoothError
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Replay, Simulator, full_wiring
from voicebooth_host.simulator.room import BLOCK, Room

PIN = "739184"


def states(timeline):
    return [state for _, state in timeline]


def test_a_member_is_admitted_and_a_stranger_and_a_replay_are_not(sim, enroll):
    enroll("42", PIN, enrolling("tenor"))

    stranger = sim.enter("42", PIN, entering("alto"))
    assert (stranger.admitted, len(stranger.phrases), stranger.spoken[-1]) == (False, 3, "not_verified")
    assert states(sim.timeline()) == [False]

    member = sim.enter("42", PIN, entering("tenor"))
    assert (member.admitted, member.spoken[-1]) == (True, "verified")
    assert states(sim.timeline())[:2] == [False, True]
    assert not sim.enter("42", PIN, Replay(member.audio)).admitted


@pytest.mark.parametrize("pty", [True, False], ids=["pseudo-terminal", "socket"])
def test_a_restart_keeps_people_the_port_and_the_lock(tmp_path, pty):
    with Simulator(tmp_path, fast=True, pty=pty) as sim:
        assert sim.port.startswith("/dev/" if pty else "tcp://127.0.0.1:")
        client = sim.client()
        client.call("people.add", id="0042", pin=PIN, fields={"pin_only": True})
        sim.restart()
        assert client.call("people.get", id="0042")["pin_only"]
        assert states(sim.timeline()) == [False]
        assert sim.enter("0042", PIN).admitted


def test_two_commands_can_share_the_socket(tmp_path):
    with Simulator(tmp_path, pty=False) as sim:
        first, second = sim.client(), sim.client()
        first.call("people.add", id="7")
        assert second.call("status")["people"] == first.call("status")["people"] == 1


def test_a_laptop_that_was_not_introduced_is_refused(sim, tmp_path):
    with Client(Home(tmp_path / "other"), port=sim.port) as client, pytest.raises(BoothError) as refusal:
        client.call("status")
    assert refusal.value.code == "not_paired"


def test_a_folder_serves_one_simulator_at_a_time(tmp_path):
    with Simulator(tmp_path) as first:
        first.client().call("people.add", id="7")
        with pytest.raises(BoothError, match="running"):
            Simulator(tmp_path).start()
    with Simulator(tmp_path) as second:
        assert second.client().call("status")["people"] == 1


def test_inputs_reach_the_doors_and_stopping_locks(tmp_path):
    with Simulator(tmp_path, wiring=full_wiring(two_doors=True)) as sim:
        sim.set_input("fire", True)
        assert sim.outputs()["lock"] and sim.outputs()["outer_lock"]
    assert states(sim.timeline()) == [False, True, False]


def test_a_wiring_file_decides_what_is_fitted(tmp_path):
    wiring = tmp_path / "wiring.toml"
    wiring.write_text(fitted())
    with Simulator(tmp_path / "state", wiring=wiring) as sim:
        assert list(sim.outputs()) == ["lock"]
        with pytest.raises(BoothError, match="no input called 'fire'"):
            sim.set_input("fire", True)
        with pytest.raises(BoothError, match="no 'A' key"):
            sim.press("1A")


def test_it_needs_no_portaudio_gpio_or_other_program(tmp_path):
    script = (
        "import sys; sys.modules.update(sounddevice=None, RPi=None)\n"
        "from voicebooth_host.simulator import Simulator\n"
        "with Simulator(sys.argv[1], pty=False) as sim: print(sim.client().call('status')['people'])"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, tmp_path],
        env=os.environ | {"PATH": ""},
        capture_output=True,
        text=True,
    )
    assert (run.stdout, run.stderr) == ("0\n", "")


def test_live_sound_from_before_listening_is_not_heard():
    room = Room(fast=True)
    room.hear(np.full(BLOCK, 0.9, np.float32))
    room.start()
    room.hear(np.full(BLOCK, 0.25, np.float32))
    assert asyncio.run(room.read()) == pytest.approx(0.25, abs=0.01)
