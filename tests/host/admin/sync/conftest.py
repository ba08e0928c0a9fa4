import pytest

from tests.sites import RigClient


@pytest.fixture
def booths(make_rig):
    names = ["front", "lab", "store"]
    return [RigClient(make_rig(seed=seed), name) for seed, name in enumerate(names)]
