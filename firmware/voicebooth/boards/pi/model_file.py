"""Putting the voice model's file in place, on a Pi or a laptop: whole and proven to work, or not at all."""

import hashlib
import http.client
import os
import shutil
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from voicebooth import errors
from voicebooth.boards.pi import voice_model
from voicebooth.errors import BoothError

URL = (
    "https://huggingface.co/csukuangfj/speaker-embedding-models/resolve/0743f301363dec56491a490f6d6cbc9d67f9a3bf/"
    "3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx"
)
SIZE = 28_281_164
SHA256 = "aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2"
SILENCE_SECONDS = 30
_CHUNK = 1 << 18

Progress = Callable[[int, int], None]


def install(place: Path, source: Path | None = None, progress: Progress = lambda done, total: None) -> None:
    """Copy `source`, or without one download the model. On any failure, what was at `place` stays."""
    voice_model.require_libraries()
    if source:
        voice_model.load(source)  # so that a refusal names the user's own file
    place.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=place.parent, prefix=".model-") as folder:
        new = Path(folder) / place.name
        with new.open("wb") as file:
            if source:
                with source.open("rb") as original:
                    shutil.copyfileobj(original, file)
            else:
                _download(file, progress)
            file.flush()
            os.fsync(file.fileno())
        voice_model.load(new)
        new.chmod(0o644)  # root installs it, and the booth's own user reads it
        new.replace(place)


def _download(file: IO[bytes], progress: Progress) -> None:
    digest, done = hashlib.sha256(), 0
    for chunk in _chunks():
        digest.update(chunk)
        file.write(chunk)
        done += len(chunk)
        if done > SIZE:
            break
        progress(done, SIZE)
    if digest.hexdigest() != SHA256:
        cause = f"it ended after {done:,} of {SIZE:,} bytes" if done < SIZE else "its SHA-256 is wrong"
        raise _not_downloaded(errors.DAMAGED, cause)


def _chunks() -> Iterator[bytes]:
    try:
        with urllib.request.urlopen(URL, timeout=SILENCE_SECONDS) as response:
            while chunk := response.read(_CHUNK):
                yield chunk
    except urllib.error.HTTPError as error:
        error.close()
        raise _not_downloaded(errors.NOT_FOUND, f"the server answered with error {error.code}") from None
    except (OSError, http.client.HTTPException) as error:
        raise _not_downloaded(errors.NOT_FOUND, str(getattr(error, "reason", error))) from None


def _not_downloaded(code: str, cause: str) -> BoothError:
    return BoothError(
        code,
        f"The voice model could not be downloaded: {cause}. Try again, or fetch it on another computer and "
        f"give `model install` the file. It is at {URL}",
    )
