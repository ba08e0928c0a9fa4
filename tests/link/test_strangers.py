"""A laptop that is not paired learns nothing and changes nothing, and bad input harms nothing."""

import os
import struct
import threading
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.link.helpers import logged, refused
from voicebooth.errors import BoothError
from voicebooth.link import frames, messages
from voicebooth.link.certificates import fingerprint
from voicebooth.link.frames import Frame, FrameReader, Sequence
from voicebooth.link.registry import COMMANDS
from voicebooth_host.client import Home, connect
from voicebooth_host.client.session import shake_hands
from voicebooth_host.client.wire import Broken, Wire

one_booth = settings(suppress_health_check=list(HealthCheck))


def test_an_unpaired_laptop_is_told_only_that_and_is_logged(sim, client, cable, tmp_path):
    client.close()
    before = len(cable.carried["to_laptop"])
    with refused("not_paired"):
        connect(port=cable.port, home=Home(tmp_path / "stranger"))
    told = FrameReader().feed(cable.carried["to_laptop"][before:])
    assert {frame.kind for frame in told} == {frames.RESET}
    assert {frame.payload for frame in told} <= {b"not_paired", b"link"}
    assert len(logged(client, "link_refused")) == 1


def test_naming_a_paired_laptop_is_no_use_without_its_key(sim, paired, client, cable, tmp_path):
    other = Home(tmp_path / "other")
    other.remember("front", sim.booth.link.certificate)
    other.certificate = paired.certificate
    with refused("link"), connect(port=cable.port, home=other) as posing:
        posing.patience = 0
        posing.call("door.unlock")
    assert logged(client, "unlocked") == []


def test_a_laptop_sends_nothing_to_a_booth_that_it_does_not_know(sim, paired, client, cable):
    paired.forget("front")
    with refused("not_paired", "not one that this laptop knows"):
        connect(port=cable.port, home=paired)


def test_names_and_pins_cannot_be_read_on_the_line(client, cable, monkeypatch):
    monkeypatch.setattr(messages, "deflated", lambda text: text)  # or compression alone would hide them
    assert b"Zebedee" in messages.encode({"name": "Zebedee " * 20})
    client.call("settings.set", values={"name": "Zebedee"})
    client.call("people.add", id="7", pin="739184")
    for carried in cable.carried.values():
        assert not any(secret in carried for secret in (b"Zebedee", b"739184", b"people", b"result"))


def test_a_recorded_session_played_again_does_nothing(sim, client, cable):
    client.call("door.lockdown", on=True)
    recorded = FrameReader().feed(cable.carried["to_booth"])
    client.call("door.lockdown", on=False)
    client.close()
    with closing(Wire(cable.port)) as wire:
        for frame in recorded:
            wire.send(frame)
    assert len(logged(client, "lockdown_started")) == 1


def test_a_revoked_laptop_is_cut_off_in_the_middle_of_its_session(sim, client):
    sim.in_booth(lambda: sim.booth.link.laptops.trust("other", b"the owner who stays"))
    client.call("laptops.revoke", name="office")
    with refused("not_paired"):
        client.call("door.unlock")
    assert not sim.outputs()["lock"]


def test_an_oversized_request_is_refused_at_its_header(paired, cable):
    with closing(Wire(cable.port)) as wire, pytest.raises(Broken, match="reset"):
        shake_hands(wire, paired).ask(struct.pack(">IIB", 2**31, 0, 0))


def test_the_keypad_and_the_exit_work_during_endless_junk(sim, client, cable):
    client.call("people.add", id="7", fields={"pin_only": True}, pin="739184")
    client.close()
    stop = threading.Event()

    def pour():
        with open(os.open(cable.port, os.O_WRONLY | os.O_NOCTTY), "wb") as line:
            while not stop.is_set():
                line.write(os.urandom(4096) + b"x" * 4096)

    pouring = threading.Thread(target=pour)
    pouring.start()
    try:
        sim.press("7#739184#")
        sim.wait_for(lambda: sim.outputs()["lock"])
        sim.set_input("exit_button", True)
        sim.wait_for(lambda: sim.booth.board.doors.cause == "exit")
    finally:
        stop.set()
        pouring.join()
    assert len(logged(client, "admitted")) == 1


@one_booth
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 9), st.binary(max_size=300)), max_size=6))
def test_random_frames_change_nothing(sim, paired, client, cable, named, sent):
    client.close()
    sequence = Sequence(1)
    with closing(Wire(cable.port)) as wire:
        if named:
            wire.send(Frame(frames.OPEN, 1, bytes([frames.VERSION]) + fingerprint(paired.certificate())))
        for kind, payload in sent:
            wire.send(sequence.frame(kind, payload))
    kinds = {event["kind"] for event in client.call("log.page")["events"]}
    assert kinds <= {"started", "paired", "link_refused", "clock_trusted"}


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12) | st.binary(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


@one_booth
@given(values)
def test_a_request_of_any_shape_gets_a_refusal(paired, cable, value):
    with closing(Wire(cable.port)) as wire:
        assert shake_hands(wire, paired).ask(messages.encode(value))["error"] == "invalid"


@settings(one_booth, max_examples=600)
@given(st.data())
def test_no_arguments_make_a_command_crash(client, data):
    # Drawn from the registry, so that a new command is covered without a word here.
    name = data.draw(st.sampled_from(sorted(set(COMMANDS) - {"laptops.revoke", "door.hold_open"})))
    arguments = {
        argument: data.draw(
            st.sampled_from([value for value in LIKELY if kind.accepts(value)] or [None]) | values
        )
        for argument, kind in COMMANDS[name].arguments.items()
    }
    try:
        client.call(name, **arguments)
    except BoothError as error:
        assert error.code not in ("internal", "link"), error.message


LIKELY = [
    "",
    "7",
    "days",
    "booth",
    "12-25",
    "\x00",
    0,
    1,
    60,
    True,
    False,
    b"",
    b"VP\x01",
    [],
    ["one"] * 4,
    [7],
]
LIKELY += [[{}], [{"id": 7}], [[]], {}, {"name": None}, {"name": "x"}, {"version": 1, "slots": [[1, 2]]}]
