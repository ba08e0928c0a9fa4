"""Frames and embeddings as one byte a value, for voiceprints and for takes on the link."""

from voicebooth.speech.arrays import floats, np
from voicebooth.speech.filterbank import BANDS, WIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array

# Log power relative to the speech level: -87 to +17 dB, in steps of 0.4 dB.
_LOWEST, _STEP = -20.0, 24 / 255
_PITCH_LOWEST, _PITCH_STEP = -1.0, 1 / 127
_EMBEDDING_ZERO, _EMBEDDING_STEP = 32.0, 1 / 384
_LOWESTS = floats([_LOWEST] * BANDS + [_PITCH_LOWEST] * (WIDE - BANDS))
_STEPS = floats([_STEP] * BANDS + [_PITCH_STEP] * (WIDE - BANDS))


def pack(frames: "Array") -> bytes:
    width = frames.shape[1]
    steps = np.floor(np.clip((frames - _LOWESTS[:width]) / _STEPS[:width] + 0.5, 0.0, 255.0))
    return bytes(np.array(steps, dtype=np.uint8).tobytes())


def unpack(data: bytes, width: int, wanted: int = WIDE) -> "Array":
    """The first `wanted` columns of frames that were packed `width` wide."""
    frames = floats(np.frombuffer(data, dtype=np.uint8).reshape((len(data) // width, width))[:, :wanted])
    frames *= _STEPS[: frames.shape[1]]
    frames += _LOWESTS[: frames.shape[1]]
    return frames


def pack_embedding(embedding: "Array") -> bytes:
    steps = np.floor(np.clip(embedding * (1 / _EMBEDDING_STEP) + (_EMBEDDING_ZERO + 0.5), 0.0, 255.0))
    return bytes(np.array(steps, dtype=np.uint8).tobytes())


def unpack_embedding(data: bytes) -> "Array":
    return (floats(np.frombuffer(data, dtype=np.uint8)) - _EMBEDDING_ZERO) * _EMBEDDING_STEP
