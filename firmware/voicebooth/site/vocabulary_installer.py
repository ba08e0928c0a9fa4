"""Installing words and recordings. They are staged on disk, and take effect together or not at all."""

import asyncio
import struct
from hashlib import sha256

from voicebooth import events
from voicebooth.errors import CONFLICT, INVALID, BoothError
from voicebooth.site.vocabulary import checked_words
from voicebooth.speech.vocabulary import ANNOUNCEMENTS, PROMPT_RATE, SHIPPED, load
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.speech.vocabulary import Vocabulary
    from voicebooth.storage.store import Store

_LONGEST_NAME = 64  # bytes: a key in the store
_STAGED, _PLAN = "staged_prompts", "staged_vocabulary"


class VocabularyInstaller:
    def __init__(self, store: "Store", vocabulary: "SiteVocabulary", audit: "Audit") -> None:
        self._store = store
        self._vocabulary = vocabulary
        self._audit = audit

    async def propose(self, words: "Vocabulary", digests: "dict[str, str]") -> "list[str]":
        """`digests` has the SHA-256 of each recording. Returns the names of those still to be sent."""
        _check_recordings(words, digests)
        with self._store.batch() as batch:
            batch.put(_PLAN, "plan", {"definition": words.to_dict(), "recordings": digests})
            for name in batch.keys(_STAGED):
                if name not in digests:
                    batch.delete(_STAGED, name)
        missing = []
        for name in sorted(digests):
            if self._recording(name, digests[name]) is None:
                missing.append(name)
            await asyncio.sleep(0)
        return missing

    def receive(self, name: str, audio: bytes) -> None:
        if self._plan()["recordings"].get(name) != sha256(audio).digest().hex():
            raise BoothError(CONFLICT, f"That recording of {name!r} is not the one that was proposed.")
        if not _is_plain_wav(audio):
            raise BoothError(
                INVALID, f"The recording of {name!r} is not a plain 16 kHz mono 16-bit WAV file."
            )
        self._store.put_blob(_STAGED, name, audio)

    async def install(self, by: str) -> "Vocabulary":
        plan, vocabulary = self._plan(), self._vocabulary
        digests = plan["recordings"]
        with self._store.batch() as batch:
            for name in sorted(digests):
                audio = self._recording(name, digests[name])
                if audio is None:
                    raise BoothError(
                        CONFLICT, f"The recording of {name!r} has not been sent. Nothing was changed."
                    )
                vocabulary.stage_recording(batch, name, audio)
                batch.delete(_STAGED, name)
                await asyncio.sleep(0)
            vocabulary.drop_recordings(batch, keep=list(digests))
            vocabulary.stage_words(batch, checked_words(plan["definition"]))
        vocabulary.reload()
        self._audit.write(events.VOCABULARY_CHANGED, detail=f"{vocabulary.current.name}, by {by}")
        return vocabulary.current

    def _plan(self) -> "Any":
        plan = self._store.get(_PLAN, "plan")
        if plan is None:
            raise BoothError(CONFLICT, "No vocabulary has been proposed.")
        return plan

    def _recording(self, name: str, digest: str) -> "bytes | None":
        """The recording with that hash, if the booth has it already, staged or in use."""
        for read in (self._staged, self._vocabulary.recording):
            try:
                audio = read(name)
            except DamagedRecord:
                continue
            if audio and sha256(audio).digest().hex() == digest:
                return audio
        return None

    def _staged(self, name: str) -> "bytes | None":
        return self._store.get_blob(_STAGED, name)


def _check_recordings(words: "Vocabulary", recordings: "dict[str, str]") -> None:
    shipped = [word for name in SHIPPED for word in load(name).words]
    for name in recordings:
        if name not in words.words and name not in ANNOUNCEMENTS and name not in shipped:
            raise BoothError(INVALID, f"The recording {name[:40]!r} is neither a word nor an announcement.")
        if len(name.encode()) > _LONGEST_NAME:
            raise BoothError(INVALID, f"The word {name!r} is too long. Give it a shorter name.")
    silent = [word for word in words.words if word not in recordings and word not in shipped]
    if silent:
        raise BoothError(INVALID, f"These words have no recording: {', '.join(silent)}.")


def _is_plain_wav(audio: bytes) -> bool:
    size = len(audio) - 44
    layout = struct.pack("<IHHIIHH", 16, 1, 1, PROMPT_RATE, 2 * PROMPT_RATE, 2, 16)
    header = b"WAVEfmt " + layout + b"data" + struct.pack("<i", size)
    return size > 0 and size % 2 == 0 and audio[:4] == b"RIFF" and audio[8:44] == header
