"""Fixtures for a booth in virtual time. See rigs/virtual_booth.py."""

import pytest


@pytest.fixture(scope="session")
def booth_identity(tmp_path_factory):
    from voicebooth_host.client.identity import make_identity

    path = tmp_path_factory.mktemp("identity") / "booth.pem"
    make_identity(path)
    return path


@pytest.fixture
def make_rig(booth_identity):
    """Any error that a booth survived fails the test, unless it sets `rig.faults_expected`."""
    from rigs.virtual_booth import Rig

    rigs = []

    def make(**options):
        rigs.append(Rig(booth_identity, **options))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.close()
        assert getattr(rig, "faults_expected", False) or rig.events("fault") == []


@pytest.fixture
def rig(make_rig):
    return make_rig()
