import socket

import pytest

from rigs.cable import Cable


@pytest.fixture
def home(tmp_path):
    """A laptop that no booth knows yet."""
    from voicebooth_host.client import Home

    return Home(tmp_path / "home")


@pytest.fixture
def paired(sim, home):
    """A laptop that the simulated booth knows as "office", and which knows the booth as "front"."""
    sim.in_booth(lambda: sim.booth.link.laptops.trust("office", home.certificate()))
    home.remember("front", sim.booth.link.certificate)
    return home


@pytest.fixture
def cable(sim, tmp_path):
    with Cable(sim.port, tmp_path) as cable:
        yield cable


@pytest.fixture
def client(paired, cable):
    from voicebooth_host.client import connect

    with connect(port=cable.port, home=paired) as client:
        yield client


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
