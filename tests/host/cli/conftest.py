import pytest
import soundfile

from rigs.voices import takes
from voicebooth_host.audio.files import RATE
from voicebooth_host.client import Home, finding


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty laptop with no serial ports, so that no test can reach a booth of the developer's."""
    monkeypatch.setenv("VOICEBOOTH_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("VOICEBOOTH_BOOTH", raising=False)
    monkeypatch.delenv("VOICEBOOTH_PORT", raising=False)
    monkeypatch.setattr(finding, "serial_ports", list)
    monkeypatch.chdir(tmp_path)
    return Home()


@pytest.fixture
def booth(sim, home, monkeypatch):
    """A simulated booth that the command reaches, in this process and in its children."""
    sim.introduce(home)
    monkeypatch.setenv("VOICEBOOTH_PORT", sim.port)
    return sim


@pytest.fixture(scope="session")
def word_files(tmp_path_factory):
    """A folder of the soprano's words, five takes of each."""
    folder = tmp_path_factory.mktemp("recordings")
    for word, said in takes("soprano").items():
        for number, samples in enumerate(said[:5]):
            soundfile.write(folder / f"{word}_{number}.flac", samples, RATE)
    return folder
