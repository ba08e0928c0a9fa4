"""The text file from which a site's announcements and words are rendered, a `name = text` on each line."""

import re
import unicodedata
from typing import NamedTuple

from voicebooth.errors import INVALID, BoothError
from voicebooth.speech.vocabulary import ANNOUNCEMENTS, PHRASE_WORDS, Vocabulary, load
from voicebooth_host.text.decoding import decode

MOST_BYTES = 100_000
LONGEST_TEXT = 200
_PLACES = [f"words_{place}" for place in range(1, PHRASE_WORDS + 1)]
_HEAD = """\
# Translate what follows each equals sign. Leave out a line to keep the booth's own recording.
# `words` are 6 to 16 that sound unlike each other. Or give the lines `words 1` to `words 4`, one for each
# place in a phrase. With new words, everyone must enroll again.
"""


class SpokenTexts(NamedTuple):
    announcements: dict[str, str]
    slots: list[list[str]]  # empty if the words stay


def template() -> str:
    lines = {"words": ", ".join(load().words), **ANNOUNCEMENTS}
    return _HEAD + "".join(f"{name} = {text}\n" for name, text in lines.items())


def read_texts(data: bytes) -> SpokenTexts:
    if len(data) > MOST_BYTES:
        raise BoothError(INVALID, f"A file of texts is at most {MOST_BYTES // 1000} kB.")
    texts: dict[str, str] = {}
    for number, line in enumerate(unicodedata.normalize("NFC", decode(data).text).splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            name, text = _read_line(line, number)
            if name in texts:
                raise BoothError(INVALID, f"Line {number}: {name} is given twice.")
            texts[name] = text
    if not texts:
        raise BoothError(INVALID, "The file holds no texts.")
    return SpokenTexts({name: texts[name] for name in ANNOUNCEMENTS if name in texts}, _slots(texts))


def _read_line(line: str, number: int) -> tuple[str, str]:
    typed, equals, text = (part.strip() for part in line.partition("="))
    name = re.sub(r"[\s-]+", "_", typed.lower())
    if not equals or not re.search(r"\w", text):
        raise BoothError(INVALID, f"Line {number} must read like: verified = Thank you.")
    if name not in (*ANNOUNCEMENTS, "words", *_PLACES):
        raise BoothError(INVALID, f"Line {number}: no announcement is called {typed[:40]!r}.")
    if len(text) > LONGEST_TEXT:
        raise BoothError(INVALID, f"Line {number} is longer than {LONGEST_TEXT} characters.")
    return name, text


def _slots(texts: dict[str, str]) -> list[list[str]]:
    names = [name for name in ("words", *_PLACES) if name in texts]
    if names not in ([], ["words"], _PLACES):
        raise BoothError(INVALID, "Give either the line `words`, or all of `words 1` to `words 4`.")
    slots = [re.findall(r"[^\s,;\u3001\u060c\uff0c]+", texts[name].lower()) for name in names]
    try:
        return Vocabulary("words", slots).slots if slots else []
    except ValueError as error:
        raise BoothError(INVALID, str(error)) from None
