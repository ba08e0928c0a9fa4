"""Announcements and words in a synthetic Piper voice, as a folder that `vocabulary install` takes."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from voicebooth.errors import CONFLICT, INVALID, NOT_FOUND, BoothError
from voicebooth_host.audio.files import RATE, Samples, resample
from voicebooth_host.audio.word_sets import LONGEST_SECONDS
from voicebooth_host.text.spoken_texts import SpokenTexts

Speak = Callable[[str], Samples]


def piper_voice(model: Path) -> Speak:
    try:
        from piper import PiperVoice
    except ImportError:
        raise BoothError(NOT_FOUND, 'Rendering needs Piper: pip install "voicebooth[piper]"') from None
    if not Path(f"{model}.json").is_file():
        raise BoothError(NOT_FOUND, f"A Piper voice is two files. Put {model.name}.json beside {model}.")
    try:
        voice = PiperVoice.load(model)
    except Exception as error:  # ONNX Runtime's errors have no class in common
        raise BoothError(INVALID, f"{model} is not a whole Piper voice ({type(error).__name__}).") from None

    def speak(text: str) -> Samples:
        parts = [part.audio_float_array for part in voice.synthesize(text)]
        if not parts:
            raise BoothError(INVALID, f"The voice cannot say {text!r}.")
        return resample(np.concatenate(parts), voice.config.sample_rate, RATE)

    return speak


def render(texts: SpokenTexts, speak: Speak, folder: Path, progress: Callable[[int, int], None]) -> int:
    """All or nothing. Returns how many recordings there are."""
    if folder.exists() and any(folder.iterdir()):
        raise BoothError(CONFLICT, f"{folder} is not empty. Name a new folder.")
    lines = dict(texts.announcements)
    for place, slot in enumerate(texts.slots, 1):
        # The comma keeps the voice from trailing off, as it does at the end of a sentence.
        lines |= {f"{place}/" * (len(texts.slots) > 1) + word: f"{word}," for word in slot}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        for done, (name, text) in enumerate(lines.items()):
            progress(done, len(lines))
            samples, path = speak(text), Path(scratch, f"{name}.wav")
            if len(samples) > LONGEST_SECONDS * RATE:
                raise BoothError(INVALID, f"Saying {name} takes over {LONGEST_SECONDS} seconds. Shorten it.")
            path.parent.mkdir(exist_ok=True)
            soundfile.write(path, samples.clip(-1, 1), RATE, "PCM_16")
        for path in list(Path(scratch).iterdir()):
            path.rename(folder / path.name)
    return len(lines)
