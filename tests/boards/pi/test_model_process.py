import os
import signal

import numpy as np
import pytest

from voicebooth.boards.pi import model_process
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.boards.pi.model_process import ModelProcess
from voicebooth.boards.pi.voice_model import load, made_up_signal
from voicebooth.errors import BoothError


def test_without_the_file_no_process_is_started(tmp_path):
    with ModelProcess(tmp_path / "none.onnx") as model, pytest.raises(BoothError):
        model.embed(made_up_signal())
    assert (model.installed, model.fault, model.process) == (False, "", None)


@pytest.mark.slow
def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "cut.onnx").write_bytes(b"\x08")
    with ModelProcess(tmp_path / "cut.onnx") as model:
        model.settled.wait()
        assert not model.ready and "cut.onnx is cut short" in model.fault


@pytest.mark.slow
def test_a_model_that_crashes_or_hangs_is_given_up_and_comes_back(voice_model, monkeypatch):
    monkeypatch.setattr(model_process, "RETRY_SECONDS", (0,))
    samples = np.tile(made_up_signal(), 5)  # more than a socket holds
    with ModelProcess(voice_model) as model:
        for mishap in (signal.SIGKILL, signal.SIGSTOP):
            wait_for(lambda: model.ready, 120)
            os.kill(model.process.pid, mishap)
            with monkeypatch.context() as hurried, pytest.raises(BoothError):
                hurried.setattr(model_process, "ANSWER_SECONDS", 0.2)
                model.embed(samples)
            wait_for(lambda: model.fault)
        wait_for(lambda: model.ready, 120)
        assert np.allclose(model.embed(samples), load(voice_model)(samples))
    assert model.fault == ""
