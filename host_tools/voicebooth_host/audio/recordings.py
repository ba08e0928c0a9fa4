"""Folders of recordings as people make them: named in their own way, with silence at both ends."""

import unicodedata
from collections.abc import Callable
from pathlib import Path

import numpy as np

from voicebooth.errors import TOO_LARGE, BoothError
from voicebooth_host.audio.files import FORMATS, RATE, SUFFIXES, Samples

MOST_FILES = 5000

_HIDDEN_ON_WINDOWS = ("thumbs.db", "desktop.ini")
_FRAME = RATE // 100
_MARGIN_FRAMES = 12  # for faint consonants


def recordings_in(folder: Path, warn: Callable[[str], None], subfolders: tuple[str, ...] = ()) -> list[Path]:
    """In name order. `warn` is told of all else, but for hidden files and the `subfolders` expected."""
    seen = sorted(
        path
        for path in folder.iterdir()
        if path.name[0] != "." and path.name.lower() not in (*_HIDDEN_ON_WINDOWS, *subfolders)
    )
    if len(seen) > MOST_FILES:
        raise BoothError(TOO_LARGE, f"{folder} holds more than {MOST_FILES:,} files.")
    found = [path for path in seen if path.suffix.lower() in SUFFIXES and path.is_file()]
    if others := sorted(path.name for path in set(seen).difference(found)):
        warn(f"Left out {', '.join(others)}: Only {FORMATS} files in {folder} itself are read.")
    return found


def spelled(text: str) -> str:
    """One spelling for a word, whatever its case, and however the file system stores its accents."""
    return unicodedata.normalize("NFC", text).strip().lower()


def trimmed(samples: Samples) -> Samples:
    """Without the quiet before and after the speech."""
    if len(samples) < _FRAME:
        return samples
    levels = 10 * np.log10(_powers(samples) + 1e-10)
    peak, floor = levels.max(), np.percentile(levels, 10)
    loud = np.flatnonzero(~(levels < min(max(peak - 35, floor + 6), peak - 6)))
    return samples[max(loud[0] - _MARGIN_FRAMES, 0) * _FRAME : (loud[-1] + 1 + _MARGIN_FRAMES) * _FRAME]


def speech_ends_s(samples: Samples) -> float:
    """When the sound falls for good to 25 dB below its loudest 10 ms."""
    powers = _powers(samples)
    return (int(np.flatnonzero(powers > powers.max() / 316)[-1]) + 1) * _FRAME / RATE


def _powers(samples: Samples) -> Samples:
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return np.asarray(np.mean(np.square(frames), axis=1))
