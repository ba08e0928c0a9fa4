"""One enrollment on the booth."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Take(TypedDict):
    words: list[str]
    hint: str  # why it was not kept, or ""
    text: str  # the hint as a sentence
    word: str  # the one at fault, if that is known
    checked: bool  # its words have been found right, which takes other takes to compare with
    level_db: float
    snr_db: float


class Progress(TypedDict):
    token: str  # with it, no call can touch a later enrollment
    state: str
    id: str
    words: list[str] | None
    remaining: list[list[str]]
    kept: int
    needed: int
    level_db: float | None
    takes: list[Take]
    booth_has_model: bool
    lookalikes: list[str]
    error: str


def start(booth: Booth, person_id: str, at_booth: bool) -> Progress:
    """Only with the person's consent."""
    source = "booth" if at_booth else "features"
    return cast(Progress, booth.call("enroll.start", id=person_id, consent=True, source=source))


def progress(booth: Booth, token: str) -> Progress:
    return cast(Progress, booth.call("enroll.progress", token=token))


def add_take(booth: Booth, token: str, words: list[str], features: bytes, review: bool) -> Progress:
    return cast(
        Progress, booth.call("enroll.take", words=words, features=features, review=review, token=token)
    )


def finish(booth: Booth, token: str) -> Progress:
    return cast(Progress, booth.call("enroll.finish", token=token))


def cancel(booth: Booth, token: str) -> None:
    booth.call("enroll.cancel", token=token)
