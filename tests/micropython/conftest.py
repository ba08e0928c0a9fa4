import pytest

from tests.micropython.fittings import bus_recordings, provisioned


@pytest.fixture(scope="session")
def flash(tmp_path_factory):
    return provisioned(tmp_path_factory.mktemp("pico"))


@pytest.fixture(scope="session")
def voices(tmp_path_factory):
    return bus_recordings(tmp_path_factory.mktemp("voices"))
