"""Booths that already know somebody, and the voices that try them."""

import copy

import pytest

from rigs.voices import enrolling, entering


@pytest.fixture
def staffed(rig):
    """A booth where 7 enters with the PIN 4917 alone, and has the duress PIN 8352."""
    rig.add("7", "4917", pin_only=True)
    rig.call("people.set_pin", id="7", pin="8352", duress=True)
    return rig


@pytest.fixture(scope="session")
def _georges_disk(booth_identity):
    from rigs.virtual_booth import Rig

    rig = Rig(booth_identity)
    rig.add("0042", "2917")
    assert rig.enroll("0042", enrolling("bass"))["state"] == "done"
    rig.close()
    return rig.board.disk


@pytest.fixture
def enrolled(make_rig, _georges_disk):
    """A booth where George, the synthetic bass, is enrolled as 0042, with the PIN 2917."""
    return make_rig(disk=copy.deepcopy(_georges_disk))


@pytest.fixture
def george():
    return entering("bass")


@pytest.fixture
def stranger():
    return entering("alto")
