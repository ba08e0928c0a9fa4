"""Runs the enrollment guide for a tab, which polls it and may lend it the browser's microphone."""

import queue
import secrets
import threading
import time
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from voicebooth.errors import BUSY, CONFLICT, DEVICE, BoothError
from voicebooth.speech import hints
from voicebooth_host.admin.enrollment.ears import Ears
from voicebooth_host.admin.enrollment.guide import conclude, guide
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.changes import name_and_id
from voicebooth_host.audio.files import Samples
from voicebooth_host.client import Client
from voicebooth_host.client.operations.enrollment import Progress
from voicebooth_host.console.answers import answer
from voicebooth_host.console.incoming import BrowserSound, given
from voicebooth_host.simulator.voices import SyntheticVoice

if TYPE_CHECKING:
    from voicebooth_host.simulator import Simulator

# A closed tab must not keep the booth busy. A tab in the background polls about once a second.
UNWATCHED_SECONDS = 15
_MOST_WAITING_PIECES = 1000
_MOST_REMEMBERED = 20  # enrollments, for tabs that have yet to hear how theirs ended


class Enrollment:
    def __init__(self, client: Client, person_id: str, in_browser: bool) -> None:
        self.person_id = person_id
        self.sound = BrowserSound()
        self._client = client
        self._watched_at = time.monotonic()
        self._cancelled = ""  # why
        self._pieces: queue.Queue[Samples] = queue.Queue(_MOST_WAITING_PIECES)
        ears = Ears() if in_browser else None
        self._steps = guide(client, person_id, partial(self._next_take, ears) if ears else None)
        first = next(self._steps)
        self._warnings = ears.warnings(first) if ears else []
        self._progress: Outcome[Progress] = Outcome(first, self._warnings)
        self._thread = threading.Thread(target=self._run, name="enrollment", daemon=True)
        self._thread.start()

    def running(self) -> bool:
        return self._thread.is_alive()

    def progress(self) -> Outcome[Progress]:
        self._watched_at = time.monotonic()
        return self._progress

    def hear(self, samples: Samples) -> None:
        if len(samples) and not self._pieces.full():
            self._pieces.put(samples)

    def cancel(self, why: str) -> None:
        self._cancelled = why
        self._thread.join()

    def _run(self) -> None:
        try:
            with closing(self._steps):
                for progress in self._steps:
                    if progress["state"] != "done":
                        self._progress = Outcome(progress, self._warnings)
                        self._check_wanted()
            self._progress = conclude(self._client, progress)
        except BoothError as error:
            self._progress = Outcome({**self._progress.result, "state": "failed", "error": error.message})

    def _check_wanted(self) -> None:
        if self._cancelled:
            raise BoothError(CONFLICT, self._cancelled)
        if time.monotonic() - self._watched_at > UNWATCHED_SECONDS:
            raise BoothError(CONFLICT, "The enrollment stopped, because its page was left.")

    def _next_take(self, ears: Ears, progress: Progress) -> tuple[list[str], bytes]:
        while not self._pieces.empty():  # from before the words were shown
            self._pieces.get()
        while True:
            listener = ears.listener()
            while not listener.feed(self._next_piece()):
                pass
            take = listener.take()
            if take.hint != hints.SILENCE:  # someone who is still reading has not failed
                return progress["words"] or [], take.to_bytes()

    def _next_piece(self) -> Samples:
        give_up_at = time.monotonic() + UNWATCHED_SECONDS
        while time.monotonic() < give_up_at:
            self._check_wanted()
            try:
                return self._pieces.get(timeout=0.1)
            except queue.Empty:
                pass
        raise BoothError(DEVICE, "The browser's microphone stopped sending sound.")


def routes(client: Client, simulator: "Simulator | None") -> Blueprint:
    """Each enrollment has a key, which only the tab that started it knows."""
    api = Blueprint("enrolling", __name__)
    started: dict[str, Enrollment] = {}
    starting = threading.Lock()

    def find(key: str) -> Enrollment:
        return started.get(key) or abort(404, "That enrollment is over. Start it again.")

    @api.post("/enrollments")
    def start() -> ResponseReturnValue:
        person_id, in_browser, voice = given("id", str), given("in_browser", bool), given("voice", str)
        if not given("consent", bool):
            abort(400, "A voiceprint can be made only with the person's consent.")
        with starting:
            for other in filter(Enrollment.running, started.values()):
                if other.person_id != person_id:
                    name = name_and_id(client, other.person_id)
                    raise BoothError(
                        BUSY, f"{name} is being enrolled in another tab. Finish or cancel that first."
                    )
                other.cancel("The enrollment was started again in another tab.")
            if simulator:  # whoever enrolls is who then answers at the booth page
                simulator.room.voice = SyntheticVoice(voice) if voice else None
            key = secrets.token_hex(8)
            started[key] = Enrollment(client, person_id, in_browser)
            if len(started) > _MOST_REMEMBERED:
                del started[next(iter(started))]
        return {"key": key}

    @api.get("/enrollments/<key>")
    def progress(key: str) -> ResponseReturnValue:
        return answer(find(key).progress())

    @api.post("/enrollments/<key>/sound")
    def hear(key: str) -> ResponseReturnValue:
        enrollment = find(key)
        enrollment.hear(enrollment.sound.from_request())
        return {}

    @api.post("/enrollments/<key>/cancel")
    def cancel(key: str) -> ResponseReturnValue:
        find(key).cancel("The enrollment was cancelled.")
        return {}

    return api
