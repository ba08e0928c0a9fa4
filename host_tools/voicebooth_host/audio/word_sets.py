"""A site's own words and announcements, read from a folder of recordings."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile

from voicebooth.errors import INVALID, BoothError
from voicebooth.speech.vocabulary import ANNOUNCEMENTS, PROMPT_RATE, SHIPPED, Vocabulary, load
from voicebooth_host.audio.files import FORMATS, read_audio
from voicebooth_host.audio.recordings import recordings_in, spelled, trimmed

LONGEST_SECONDS = 7
_PLACES = ("1", "2", "3", "4")
_PEAK = 0.7
_SILENT = 0.003  # of full scale


@dataclass(frozen=True)
class WordSet:
    vocabulary: Vocabulary | None  # None: the booth keeps its words
    recordings: dict[str, bytes] = field(default_factory=dict)  # WAV files, by word or announcement


def shipped_words(name: str) -> WordSet | None:
    return WordSet(load(name)) if name in SHIPPED else None


def read_words(folder: Path, warn: Callable[[str], None], name: str = "") -> WordSet:
    """Recordings are named by their words, and stand in the folder or in subfolders 1 to 4, one a place."""
    loose = _by_name(recordings_in(folder, warn, _PLACES))
    announcements = {key: path for key, path in loose.items() if key in ANNOUNCEMENTS}
    words = {key: path for key, path in loose.items() if key not in ANNOUNCEMENTS}
    places = [_by_name(recordings_in(folder / place, warn)) for place in _PLACES if (folder / place).is_dir()]
    if places and words:
        raise BoothError(
            INVALID, f"{next(iter(words.values()))} is no announcement: move it into 1, 2, 3 or 4."
        )
    slots = places or ([words] if words else [])
    if not slots and not announcements:
        raise BoothError(INVALID, f"{folder} holds no {FORMATS} recordings.")
    title = spelled(name or folder.resolve().name).replace(" ", "-")
    try:
        vocabulary = Vocabulary(title, [list(slot) for slot in slots]) if slots else None
    except ValueError as error:
        raise BoothError(INVALID, f"{folder}: {error}") from None
    paths = announcements | {word: path for slot in slots for word, path in slot.items()}
    return WordSet(vocabulary, {key: _as_prompt(path) for key, path in paths.items()})


def _by_name(recordings: list[Path]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for path in recordings:
        name = spelled(path.stem).replace(" ", "_")
        if name.replace("-", "_") in ANNOUNCEMENTS:
            name = name.replace("-", "_")
        if paths.setdefault(name, path) != path:
            raise BoothError(INVALID, f"{paths[name]} and {path} are recordings of the same word. Keep one.")
    return paths


def _as_prompt(path: Path) -> bytes:
    """Trimmed and levelled, so that words recorded apart sound like one phrase."""
    samples = trimmed(read_audio(path))
    peak = np.abs(samples).max(initial=0)
    if not peak > _SILENT:
        raise BoothError(INVALID, f"{path} is silent.")
    if len(samples) > LONGEST_SECONDS * PROMPT_RATE:
        raise BoothError(INVALID, f"{path} is longer than {LONGEST_SECONDS} seconds.")
    file = io.BytesIO()
    soundfile.write(file, samples * (_PEAK / peak), PROMPT_RATE, "PCM_16", format="WAV")
    return file.getvalue()
