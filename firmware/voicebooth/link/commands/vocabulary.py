"""Installing words and recordings. They are staged on disk, and take effect together or not at all."""

import asyncio
import struct
from hashlib import sha256

from voicebooth import events
from voicebooth.errors import CONFLICT, DAMAGED, INVALID, BoothError
from voicebooth.link.arguments import Anything, Blob, Mapping, Text
from voicebooth.link.registry import Request, command
from voicebooth.speech.vocabulary import ANNOUNCEMENTS, MOST_LETTERS, PROMPT_RATE, SHIPPED, Vocabulary, load
from voicebooth.speech.voiceprint import words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.controller import Controller

LONGEST_RECORDING = 250_000  # bytes: 7.8 s
_LONGEST_NAME = 64  # bytes: a key in the store
_MOST_LISTED = 1000
_IN_USE, _STAGED, _PLAN = "prompts", "staged_prompts", "staged_vocabulary"
_AFFECTED = (
    f"`enroll_again`, the first {_MOST_LISTED} IDs whose voiceprints lack a word, and `enroll_again_count`"
)


@command(
    "vocabulary.get",
    "The vocabulary in use.",
    returns="`name`, `definition`, and `recordings`: the names of the site's own",
)
async def get(request: Request) -> object:
    booth = request.booth
    words = booth.vocabulary
    return {"name": words.name, "definition": words.to_dict(), "recordings": booth.store.keys(_IN_USE)}


@command(
    "vocabulary.begin",
    "Propose a vocabulary, with the SHA-256 of each recording by name. Nothing in use changes.",
    returns="`missing`, the recordings still to be sent; " + _AFFECTED,
    changes=True,
    definition=Anything(),
    recordings=Mapping(Text(64), 200),
)
async def begin(request: Request, definition: object, recordings: "dict[str, str]") -> object:
    booth = request.booth
    words = _checked(definition, recordings)
    with booth.store.batch() as batch:
        batch.put(_PLAN, "plan", {"definition": words.to_dict(), "recordings": recordings})
        for name in batch.keys(_STAGED):
            if name not in recordings:
                batch.delete(_STAGED, name)
    missing = []
    for name in sorted(recordings):
        if _recording(booth, name, recordings[name]) is None:
            missing.append(name)
        await asyncio.sleep(0)
    answer = await _affected(booth, words)
    answer["missing"] = missing
    return answer


@command(
    "vocabulary.put",
    "Send one proposed recording: a 16 kHz mono 16-bit WAV file with a 44-byte header.",
    changes=True,
    name=Text(MOST_LETTERS),
    audio=Blob(LONGEST_RECORDING),
)
async def put(request: Request, name: str, audio: bytes) -> None:
    if _plan(request.booth)["recordings"].get(name) != sha256(audio).digest().hex():
        raise BoothError(CONFLICT, f"That recording of {name!r} is not the one that was proposed.")
    sound = len(audio) - 44
    layout = struct.pack("<IHHIIHH", 16, 1, 1, PROMPT_RATE, 2 * PROMPT_RATE, 2, 16)
    header = b"WAVEfmt " + layout + b"data" + struct.pack("<i", sound)
    if sound <= 0 or sound % 2 or audio[:4] != b"RIFF" or audio[8:44] != header:
        raise BoothError(INVALID, f"The recording of {name!r} is not a plain 16 kHz mono 16-bit WAV file.")
    request.booth.store.put_blob(_STAGED, name, audio)


@command(
    "vocabulary.install",
    "Put the proposed words and recordings in place of those in use.",
    returns=_AFFECTED,
    changes=True,
)
async def install(request: Request) -> object:
    booth = request.booth
    plan = _plan(booth)
    recordings = plan["recordings"]
    with booth.store.batch() as batch:
        for name in sorted(recordings):
            audio = _recording(booth, name, recordings[name])
            if audio is None:
                raise BoothError(
                    CONFLICT, f"The recording of {name!r} has not been sent. Nothing was changed."
                )
            batch.put_blob(_IN_USE, name, audio)
            batch.delete(_STAGED, name)
            await asyncio.sleep(0)
        for name in batch.keys(_IN_USE):
            if name not in recordings:
                batch.delete(_IN_USE, name)
        batch.put("vocabulary", "current", plan["definition"])
    booth.reload()
    booth.record(events.VOCABULARY_CHANGED, detail=f"{booth.vocabulary.name}, by {request.laptop}")
    return await _affected(booth, booth.vocabulary)


def _checked(definition: object, recordings: "dict[str, str]") -> Vocabulary:
    try:
        words = Vocabulary.from_dict(definition)
    except ValueError as error:
        raise BoothError(INVALID, str(error)) from None
    shipped = [word for name in SHIPPED for word in load(name).words]
    for name in recordings:
        if name not in words.words and name not in ANNOUNCEMENTS and name not in shipped:
            raise BoothError(INVALID, f"The recording {name[:40]!r} is neither a word nor an announcement.")
        if len(name.encode()) > _LONGEST_NAME:
            raise BoothError(INVALID, f"The word {name!r} is too long. Give it a shorter name.")
    silent = [word for word in words.words if word not in recordings and word not in shipped]
    if silent:
        raise BoothError(INVALID, f"These words have no recording: {', '.join(silent)}.")
    return words


def _plan(booth: "Controller") -> "Any":
    plan = booth.store.get(_PLAN, "plan")
    if plan is None:
        raise BoothError(CONFLICT, "No vocabulary has been proposed.")
    return plan


def _recording(booth: "Controller", name: str, digest: str) -> "bytes | None":
    """The recording with that hash, if the booth has it already, staged or in use."""
    for table in (_STAGED, _IN_USE):
        try:
            audio = booth.store.get_blob(table, name)
        except BoothError as error:
            if error.code != DAMAGED:
                raise
            continue
        if audio and sha256(audio).digest().hex() == digest:
            return audio
    return None


async def _affected(booth: "Controller", words: Vocabulary) -> "dict[str, object]":
    ids = []
    for number in list(booth.site.shelf.numbers()):
        if not _covers(booth, number, words):
            ids.append(booth.site.people.id_of(number) or "")
        await asyncio.sleep(0)
    return {"enroll_again": sorted(ids)[:_MOST_LISTED], "enroll_again_count": len(ids)}


def _covers(booth: "Controller", number: int, words: Vocabulary) -> bool:
    try:
        return set(words.words) <= set(words_of(booth.site.shelf.enrolled(number) or b""))
    except (ValueError, BoothError):
        return False
