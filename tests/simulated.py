"""A simulated booth for any test."""

import random

import pytest


@pytest.fixture(autouse=True)
def seeded_board(monkeypatch):
    """In place of the chip's generator, so that no verdict turns on which phrases a run happened to draw."""
    monkeypatch.setattr("voicebooth.boards.pi.board.PiBoard.random", random.Random(1).randbytes)


@pytest.fixture
def sim(tmp_path):
    """Started and empty, with sound that is not paced in real time."""
    from voicebooth_host.simulator import Simulator

    with Simulator(tmp_path / "simulator", fast=True) as simulator:
        yield simulator


@pytest.fixture
def sim_client(sim):
    return sim.client()


@pytest.fixture
def enroll(sim, sim_client):
    """`enroll(id, pin, voice)` adds a person and enrolls them at the booth's microphone."""

    def add_and_enroll(person_id, pin, voice, name=""):
        sim_client.call("people.add", id=person_id, pin=pin, fields={"name": name})
        sim.voice = voice
        sim_client.call("enroll.start", id=person_id, consent=True)
        sim.wait_for(lambda: sim_client.call("enroll.progress")["state"] in ("done", "failed"), 120)
        sim.voice = None
        assert sim_client.call("enroll.progress")["error"] == ""

    return add_and_enroll
