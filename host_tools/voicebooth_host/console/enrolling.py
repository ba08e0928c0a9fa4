"""Runs the enrollment guide for a page, which polls it and may lend it the browser's microphone."""

import queue
import threading
import time
from contextlib import closing

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from voicebooth.errors import CONFLICT, DEVICE, BoothError
from voicebooth.speech import hints
from voicebooth.speech.listener import Listener
from voicebooth_host.admin.enrollment.guide import Progress, guide
from voicebooth_host.audio.files import RATE, Samples
from voicebooth_host.client import Client
from voicebooth_host.console.incoming import BrowserSound, given

# A closed tab must not keep the booth busy. A tab in the background polls about once a second.
UNWATCHED_SECONDS = 15
_MOST_WAITING_PIECES = 1000


class Enrollment:
    def __init__(self, client: Client, person_id: str, in_browser: bool) -> None:
        self._watched_at = time.monotonic()
        self._cancelled = False
        self._pieces: queue.Queue[Samples] = queue.Queue(_MOST_WAITING_PIECES)
        self._steps = guide(client, person_id, self._next_take if in_browser else None)
        self._progress = next(self._steps)
        self._thread = threading.Thread(target=self._run, name="enrollment", daemon=True)
        self._thread.start()

    def progress(self) -> Progress:
        self._watched_at = time.monotonic()
        return self._progress

    def hear(self, samples: Samples) -> None:
        if len(samples) and not self._pieces.full():
            self._pieces.put(samples)

    def cancel(self) -> None:
        self._cancelled = True
        self._thread.join()

    def _run(self) -> None:
        try:
            with closing(self._steps):
                for progress in self._steps:
                    self._progress = progress
                    if progress["state"] != "done":
                        self._check_wanted()
        except BoothError as error:
            self._progress = self._progress | {"state": "failed", "error": error.message}

    def _check_wanted(self) -> None:
        if self._cancelled or time.monotonic() - self._watched_at > UNWATCHED_SECONDS:
            raise BoothError(CONFLICT, "The enrollment was cancelled, or its page was left.")

    def _next_take(self, progress: Progress) -> tuple[list[str], bytes]:
        while not self._pieces.empty():  # from before the words were shown
            self._pieces.get()
        while True:
            listener = Listener(RATE)
            while not listener.feed(self._next_piece()):
                pass
            take = listener.take()
            if take.hint != hints.SILENCE:  # someone who is still reading has not failed
                return progress["words"], take.to_bytes()

    def _next_piece(self) -> Samples:
        give_up_at = time.monotonic() + UNWATCHED_SECONDS
        while time.monotonic() < give_up_at:
            self._check_wanted()
            try:
                return self._pieces.get(timeout=0.1)
            except queue.Empty:
                pass
        raise BoothError(DEVICE, "The browser's microphone stopped sending sound.")


def routes(client: Client) -> Blueprint:
    api = Blueprint("enrolling", __name__)
    sound, starting = BrowserSound(), threading.Lock()
    latest: Enrollment | None = None

    @api.post("/enrollment")
    def start() -> ResponseReturnValue:
        nonlocal latest
        person_id, in_browser = given("id", str), given("in_browser", bool)
        if not given("consent", bool):
            abort(400, "A voiceprint can be made only with the person's consent.")
        with starting:
            cancel()
            latest = Enrollment(client, person_id, in_browser)
            return latest.progress()

    @api.get("/enrollment")
    def progress() -> ResponseReturnValue:
        return latest.progress() if latest else abort(404, "No enrollment was started.")

    @api.post("/enrollment/sound")
    def hear() -> ResponseReturnValue:
        samples = sound.from_request()
        if latest:
            latest.hear(samples)
        return {}

    @api.post("/enrollment/cancel")
    def cancel() -> ResponseReturnValue:
        if latest:
            latest.cancel()
        return {}

    return api
