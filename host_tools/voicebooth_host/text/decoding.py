"""Turns a file's bytes into text."""

import codecs
from typing import NamedTuple

from voicebooth.errors import INVALID, BoothError

ENCODING = "encoding"  # an error code: ask for the encoding, and read again

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
OLD_ENCODINGS = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "mac-roman": "Mac-Roman",
}
# A list with a few accents says little about its encoding, so a close call goes to the commonest.
_ODDS = {"cp1252": 1.5}


class Decoded(NamedTuple):
    text: str
    guess: str  # the name of the encoding that was taken, unless it was stated or is Unicode


def decode(data: bytes, stated: str = "") -> Decoded:
    encoding = stated or _likeliest(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise BoothError(
            INVALID, f"{stated[:40]!r} is not an encoding. Name one like windows-1250."
        ) from None
    except ValueError:
        raise BoothError(ENCODING, f"The file is not {encoding} text. Save it as CSV UTF-8.") from None
    guessed = not stated and not text.isascii()
    return Decoded(text, OLD_ENCODINGS.get(codecs.lookup(encoding).name, "") if guessed else "")


def _likeliest(data: bytes) -> str:
    from chardet import detect_all  # slow to import

    guesses = detect_all(
        data,
        ignore_threshold=True,
        include_encodings=[*_UNICODE, *OLD_ENCODINGS],
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"] or "", 1))
    if best["encoding"] is None:
        raise BoothError(INVALID, "The file is not text or a workbook. Save it as xlsx or as CSV UTF-8.")
    return best["encoding"]
