"""The voice model, 3D-Speaker's CAM++, on ONNX Runtime. Needs the `model` extra."""

import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicebooth import errors
from voicebooth.errors import BoothError

Embed = Callable[[NDArray[np.float32]], NDArray[np.float32]]

RATE = 16000
BANDS = 80
VALUES = 192
LEAST_SAMPLES = RATE // 10  # the network takes a spread over time, which needs a few frames
MAX_BYTES = 100_000_000  # the model has 28 MB
# The sums of each 16 values for `made_up_signal`. The thresholds hold for this network and no other.
KNOWN_ANSWER = (3.427, 6.362, 5.103, 3.754, 5.190, 6.152, 3.511, 4.624, 5.388, 1.095, 3.881, 2.052)
ROUNDING = 0.02  # of the answer's length


class LoadedModel:
    """The model in this process, for a laptop or a simulator. One that does not load says why in `fault`."""

    def __init__(self, path: Path) -> None:
        self.installed = path.exists()
        self.ready = False
        self.fault = ""
        if self.installed:
            try:
                self._embed, self.ready = load(path), True
            except BoothError as error:
                self.fault = error.message

    def embed(self, samples: NDArray[np.float32]) -> NDArray[np.float32]:
        return self._embed(samples)


def load(path: str | Path) -> Embed:
    """Returns a function from samples at 16 kHz, in -1 to 1, to the 192 values that describe the voice."""
    path = Path(path)
    if not path.is_file():
        raise BoothError(errors.NOT_FOUND, f"There is no voice model at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise BoothError(errors.TOO_LARGE, f"{path} is too large to be the voice model, which has 28 MB.")
    require_libraries()
    try:
        embed = _open(path.read_bytes())
        answer = embed(made_up_signal())
    except ImportError as error:
        raise BoothError(errors.DAMAGED, f"The voice model's libraries do not load: {error}") from error
    except OSError as error:
        raise BoothError(errors.DISK, f"Cannot read the voice model at {path}: {error.strerror}.") from error
    except Exception as error:  # ONNX Runtime's errors have no common base
        raise BoothError(
            errors.DAMAGED, f"{path} is cut short, damaged or not the voice model: it cannot be run."
        ) from error
    if not _is_known(answer):
        raise BoothError(
            errors.DAMAGED,
            f"{path} fails the self-test: it is damaged or not CAM++, or ONNX Runtime is too old.",
        )
    return embed


def require_libraries() -> None:
    if not (find_spec("onnxruntime") and find_spec("kaldi_native_fbank")):
        raise BoothError(
            errors.NOT_FOUND, "The voice model's libraries are missing. Install voicebooth[model] with pip."
        )


def made_up_signal() -> NDArray[np.float32]:
    """A gliding buzz in a hiss. Like a phrase, it ends partway through one of the pooling windows."""
    seconds = np.arange(RATE * 5 // 4) / RATE
    cycles = 110 * seconds + 20 * seconds**2
    buzz = sum(np.sin(2 * np.pi * overtone * cycles) / overtone for overtone in range(1, 20))
    hiss = np.random.RandomState(0).uniform(-1, 1, len(seconds))  # this generator never changes
    return np.asarray(0.1 * buzz * np.sin(2 * np.pi * seconds) ** 2 + 0.01 * hiss, np.float32)


def _is_known(answer: NDArray[np.float32]) -> bool:
    if answer.shape != (VALUES,) or not np.isfinite(answer).all():
        return False
    miss = np.linalg.norm(answer.reshape(-1, 16).sum(axis=1) - KNOWN_ANSWER)
    return bool(miss <= ROUNDING * np.linalg.norm(KNOWN_ANSWER))


def _open(network: bytes) -> Embed:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import: a booth reports to nobody
    import kaldi_native_fbank
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # its errors come as exceptions too
    session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
    bank_options = kaldi_native_fbank.FbankOptions()
    bank_options.frame_opts.dither = 0
    bank_options.mel_opts.num_bins = BANDS

    def embed(samples: NDArray[np.float32]) -> NDArray[np.float32]:
        if len(samples) < LEAST_SAMPLES:
            samples = np.resize(samples, LEAST_SAMPLES)
        bank = kaldi_native_fbank.OnlineFbank(bank_options)
        # A memoryview is read in a third of the time that a list takes.
        bank.accept_waveform(RATE, np.ascontiguousarray(samples, np.float32).data)
        bank.input_finished()
        frames = np.array([bank.get_frame(at) for at in range(bank.num_frames_ready)], np.float32)
        frames -= frames.mean(axis=0)
        # Some copies of the network drop its negative values and some keep them. So all give the same.
        return np.asarray(session.run(["embedding"], {"x": frames[None]})[0][0]).clip(min=0)

    return embed
