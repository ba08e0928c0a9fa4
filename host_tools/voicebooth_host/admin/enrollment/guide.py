"""Leads one enrollment from consent to voiceprint, whichever microphone or files the takes come from."""

import time
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from voicebooth.errors import CONFLICT, BoothError
from voicebooth_host.client import Client

if TYPE_CHECKING:
    from voicebooth_host.audio.files import Samples

CONSENT = (
    "The booth will keep a voiceprint: numbers that describe your voice, but no recording. It is used only "
    "to let you in. You may ask for a copy, or have it erased, at any time. If unused, it is erased."
)

Progress = dict[str, Any]  # as the booth's enroll.progress gives it
# Gives the words and features of the next take, or None when it has no more.
Source = Callable[[Progress], tuple[list[str], bytes] | None]

_POLL_SECONDS = 0.1


def features_of(samples: "Samples", rate: int = 16000) -> bytes:
    """One recorded phrase, as enroll.take wants it."""
    from voicebooth.speech.listener import Listener  # enrolling at the booth needs no numpy here
    from voicebooth_host.audio.files import RATE, resample

    listener = Listener(RATE)
    listener.feed(resample(samples, rate, RATE))
    return listener.take().to_bytes()


def guide(client: Client, person_id: str, source: Source | None = None) -> Generator[Progress, None, None]:
    """Yields progress until the voiceprint is stored. With no source, the booth's microphone is used.

    Start it only with the person's consent. Closing it early cancels, and keeps any earlier voiceprint.
    """
    progress = client.call(
        "enroll.start", id=person_id, consent=True, source="features" if source else "booth"
    )
    try:
        while progress["id"] == person_id and progress["state"] != "failed":
            yield progress
            if progress["state"] == "done":
                return
            progress = _advance(client, progress, source)
    except BaseException:
        with suppress(BoothError):
            client.call("enroll.cancel")
        raise
    why = progress["error"] if progress["id"] == person_id else "The booth was restarted or used for another."
    raise BoothError(CONFLICT, f"The enrollment stopped. {why}")


def _advance(client: Client, progress: Progress, source: Source | None) -> Any:
    if source is None or progress["state"] != "waiting":
        time.sleep(_POLL_SECONDS)
        return client.call("enroll.progress")
    take = source(progress)
    if take is None:
        return client.call("enroll.finish")
    return client.call("enroll.take", words=take[0], features=take[1])
