"""Render the spoken prompts that are missing from the firmware's data. Delete one to render it again.

    pip install -e ".[rendering]" && python scripts/render_prompts.py

The voice is Piper's en_US-ljspeech-medium, trained from scratch on the public-domain LJ Speech recordings.
A take is kept only if Whisper's smallest model, hearing it alone, writes down the right words.
"""

import re
from pathlib import Path

import numpy as np
import soundfile
import transformers
from rendering import RATE, Samples, Speaker

from voicebooth.speech import vocabulary

MOST_TAKES = 30
LONGEST_WORD_SECONDS = 0.85  # so that enrolling `sentences` stays under three minutes
WORD_PAUSE_SECONDS = 0.08
SENTENCE_PAUSE_SECONDS = 0.25
SPELLINGS = {"to": "two", "too": "two", "for": "four", "won": "one", "ate": "eight", "pear": "pair"}


def words_in(text: str) -> list[str]:
    digits = vocabulary.load("digits").words
    words = re.findall(r"[a-z]+|\d", text.lower())
    return [digits[int(word)] if word.isdigit() else SPELLINGS.get(word, word) for word in words]


def clear_take(speaker: Speaker, whisper: transformers.Pipeline, text: str, longest: float) -> Samples:
    heard = ""
    for number in range(MOST_TAKES):
        take = speaker.say(text.replace("PIN", "pin"), slowness=1.1 - 0.05 * (number % 4))
        if len(take) <= longest * RATE:
            options = {"language": "en", "max_new_tokens": 24, "num_beams": 1}
            heard = whisper(np.pad(take, RATE // 4), generate_kwargs=options)["text"]
            if words_in(heard) == words_in(text):
                return take
    raise SystemExit(f"No clear take of {text!r}: the last was heard as {heard!r}. Choose other words.")


def main() -> None:
    transformers.logging.set_verbosity_error()
    whisper = transformers.pipeline("automatic-speech-recognition", "openai/whisper-tiny")
    speaker = Speaker("en_US-ljspeech-medium")
    words = [word for name in vocabulary.SHIPPED for word in vocabulary.load(name).words]
    for name in [*vocabulary.ANNOUNCEMENTS, *words]:
        path = Path(vocabulary.prompt_path(name))
        if path.exists():
            continue
        if name in words:
            # The comma keeps the voice from trailing off, as it does at the end of a sentence.
            take, pause = clear_take(speaker, whisper, f"{name},", LONGEST_WORD_SECONDS), WORD_PAUSE_SECONDS
        else:
            take, pause = (
                clear_take(speaker, whisper, vocabulary.ANNOUNCEMENTS[name], 5),
                SENTENCE_PAUSE_SECONDS,
            )
        soundfile.write(path, np.pad(take, (0, round(pause * RATE))), RATE, subtype="PCM_16")
        print(f"{name}: {len(take) / RATE:.2f} s")


if __name__ == "__main__":
    main()
