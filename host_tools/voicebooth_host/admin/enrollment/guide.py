"""Leads one enrollment from consent to voiceprint, whichever microphone or files the takes come from."""

import time
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import NotRequired, cast

from voicebooth.errors import CONFLICT, BoothError
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.changes import name_and_id, new_pin
from voicebooth_host.client.operations import Booth, enrollment, people
from voicebooth_host.client.operations.enrollment import Progress

# Gives the words and features of the next take, or None when it has no more.
Source = Callable[[Progress], tuple[list[str], bytes] | None]

_POLL_SECONDS = 0.1


class Enrolled(Progress):
    pin: NotRequired[str]  # a new one, to be shown once


def guide(
    booth: Booth, person_id: str, source: Source | None = None, live: bool = True
) -> Generator[Progress, None, None]:
    """Yields progress until the voiceprint is stored. With no source, the booth's microphone is used.

    Takes that are not `live` are judged all together: nobody waits to hear of a slip, and refusing them one
    by one can hide that they are of two people.

    Start it only with the person's consent. Closing it early cancels, and keeps any earlier voiceprint.
    """
    progress = enrollment.start(booth, person_id, at_booth=source is None)
    try:
        while progress["state"] != "failed":
            yield progress
            if progress["state"] == "done":
                return
            progress = _advance(booth, progress, source, live)
    except BaseException:
        with suppress(BoothError):
            enrollment.cancel(booth, progress["token"])
        raise
    raise BoothError(CONFLICT, f"The enrollment stopped. {progress['error']}")


def conclude(booth: Booth, done: Progress) -> Outcome[Enrolled]:
    """Once the voiceprint is stored. Someone who has no PIN is given one, or they still could not enter."""
    result = cast(Enrolled, dict(done))
    if not people.get(booth, done["id"])["has_pin"]:
        result["pin"] = new_pin(done["id"])
        people.set_pin(booth, done["id"], result["pin"])
    alike = ", ".join(name_and_id(booth, other) for other in done["lookalikes"])
    return Outcome(
        result, [f"This voice is very close to that of {alike}. Is it the same person?"] * bool(alike)
    )


def _advance(booth: Booth, progress: Progress, source: Source | None, live: bool) -> Progress:
    if source is None or progress["state"] != "waiting":
        time.sleep(_POLL_SECONDS)
        return enrollment.progress(booth, progress["token"])
    take = source(progress)
    if take is None:
        return enrollment.finish(booth, progress["token"])
    return enrollment.add_take(booth, progress["token"], *take, review=live)
