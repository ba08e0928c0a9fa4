"""Recordings as the booth would hear them."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
from numpy.typing import NDArray

from voicebooth.errors import INVALID, BoothError

Samples = NDArray[np.float32]

RATE = 16000
LONGEST_S = 120
FORMATS = "WAV, FLAC, Ogg, MP3, Opus or M4A"
_RATES = range(4000, 384_001)
_MOST_CHANNELS = 8
# What libsndfile lacks or, in the case of Opus, refuses at times: each one's mark, and where it stands.
# FFmpeg is held to these, since some of its other formats are playlists, which open further files.
_FFMPEG_FORMATS = (
    ("mp4", b"ftyp", 4),
    ("ogg", b"OpusHead", 28),
    ("webm", b"\x1a\x45\xdf\xa3", 0),
    ("aac", (b"\xff\xf1", b"\xff\xf9"), 0),
    ("amr", b"#!AMR", 0),
)
SUFFIXES = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".mp4", ".aac", ".3gp", ".webm", ".amr")


def read_audio(path: Path | str, rate: int = RATE) -> Samples:
    """Mono samples at `rate`."""
    try:
        with open(path, "rb") as file:
            start = file.read(40)
            file.seek(0)
            container = next((name for name, mark, at in _FFMPEG_FORMATS if start.startswith(mark, at)), "")
            channels, found = _by_ffmpeg(file, container) if container else _by_libsndfile(file)
    except OSError as error:
        raise BoothError(INVALID, f"Cannot read {path}: {error.strerror}.") from error
    # The strongest channel, since a mean would halve a one-sided recording and cancel an inverted one.
    samples = np.ascontiguousarray(channels[:, np.square(channels).sum(0).argmax()])
    if not np.isfinite(samples).all():
        raise BoothError(INVALID, f"{path} is damaged: some of its samples are not numbers.")
    return resample(samples, found, rate)


def resample(samples: Samples, rate: int, to: int) -> Samples:
    if rate == to:
        return samples
    from scipy.signal import resample_poly  # slow to import, and seldom needed

    return np.asarray(resample_poly(samples, to, rate), np.float32)


def _by_libsndfile(raw: BinaryIO) -> tuple[Samples, int]:
    try:
        with soundfile.SoundFile(raw) as file:
            _check_size(raw.name, file.samplerate, file.channels, file.frames)
            return file.read(dtype="float32", always_2d=True), file.samplerate
    except soundfile.LibsndfileError as error:
        raise _not_audio(raw.name, error.error_string) from error


def _by_ffmpeg(raw: BinaryIO, container: str) -> tuple[Samples, int]:
    import av  # slow to import

    pieces, frames, rate = [], 0, 0
    try:
        with av.open(raw, "r", container) as file:
            as_floats = av.AudioResampler("fltp")
            for frame in file.decode(audio=0) if file.streams.audio else ():
                frames, rate = frames + frame.samples, frame.sample_rate
                _check_size(raw.name, rate, frame.layout.nb_channels, frames)
                pieces += [piece.to_ndarray() for piece in as_floats.resample(frame)]
    except (av.FFmpegError, ValueError) as error:
        raise _not_audio(raw.name, "It is damaged or cut short.") from error
    if not pieces:
        raise _not_audio(raw.name, "It holds no sound.")
    return np.concatenate(pieces, axis=1, dtype=np.float32).T, rate


def _check_size(name: str, rate: int, channels: int, frames: int) -> None:
    """Before anything is sized by what the file claims."""
    if rate not in _RATES:
        raise BoothError(INVALID, f"{name} claims {rate:,} samples a second. Use 4,000 to 384,000.")
    if channels > _MOST_CHANNELS:
        raise BoothError(INVALID, f"{name} has {channels} channels, and at most {_MOST_CHANNELS} are read.")
    if frames > LONGEST_S * rate:
        raise BoothError(INVALID, f"{name} is longer than {LONGEST_S} s: a recording holds one phrase.")


def _not_audio(name: str, cause: str) -> BoothError:
    return BoothError(INVALID, f"{name} is not {FORMATS} audio: {cause}")
