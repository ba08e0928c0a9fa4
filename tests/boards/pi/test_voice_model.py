import numpy as np
import pytest

from rigs.voices import takes
from voicebooth.boards.pi import cli
from voicebooth.boards.pi.voice_model import load
from voicebooth.errors import BoothError


@pytest.fixture(scope="module")
def embed(voice_model):
    return load(voice_model)


def test_a_voice_is_nearer_to_itself_than_to_another(embed):
    def direction(voice, take):
        found = embed(np.concatenate([takes(voice)[word][take] for word in ("one", "nine", "six", "zero")]))
        return found / np.linalg.norm(found)

    bass = direction("bass", 0)
    assert bass @ direction("bass", 1) > bass @ direction("tenor", 1) + 0.1


@pytest.mark.parametrize("length", [0, 1, 400, 16000])
def test_even_a_moment_of_silence_gives_numbers(embed, length):
    assert np.isfinite(embed(np.zeros(length, np.float32))).sum() == 192


def test_other_weights_fail_the_self_test(voice_model, tmp_path):
    network = bytearray(voice_model.read_bytes())
    at = network.rindex(b"xvector.dense.linear.weight") + 1000
    network[at : at + 40_000] = bytes(40_000)
    (tmp_path / "other.onnx").write_bytes(network)
    with pytest.raises(BoothError, match="fails the self-test"):
        load(tmp_path / "other.onnx")


@pytest.mark.slow
def test_the_pi_installs_shows_and_removes_its_copy(voice_model, tmp_path, capsys):
    place = ["--model", str(tmp_path / "share/campplus.onnx")]
    cli.main(["model", "install", str(voice_model), *place])
    assert (tmp_path / "share/campplus.onnx").stat().st_mode & 0o044 == 0o044
    cli.main(["model", *place])
    assert "and works" in capsys.readouterr().out
    cli.main(["model", "remove", *place])
    with pytest.raises(SystemExit, match="no voice model"):
        cli.main(["model", *place])
