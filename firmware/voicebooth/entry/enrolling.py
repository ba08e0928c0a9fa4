"""Enrolling a voice, at the booth's microphone or from features that a laptop sends.

There is one enrollment at a time. It is bounded in takes and ends when nobody watches it, because at the
booth's microphone it keeps everyone else waiting.
"""

import asyncio

from voicebooth import events
from voicebooth.entry.enrollment_session import Session
from voicebooth.errors import BUSY, CONFLICT, INVALID, BoothError
from voicebooth.speech import hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.controller import Controller

UNWATCHED_AT_BOOTH_SECONDS = 30
UNWATCHED_SECONDS = 300
MOST_SILENCES = 3
SLICE_MS = 20


class Enrolling:
    def __init__(self, booth: "Controller") -> None:
        self._booth = booth
        self._session: Session | None = None
        self._watched_at = 0

    def start(self, person_id: str, consent: bool, at_booth: bool = True, by: str = "") -> "dict[str, Any]":
        booth = self._booth
        person = booth.site.people.require(person_id)
        if not consent:
            raise BoothError(INVALID, "A voiceprint can be made only with the person's consent.")
        running = self._running()
        if running and running.person.number != person.number:
            raise BoothError(BUSY, f"{running.person.id} is being enrolled. Wait, or cancel that first.")
        self.cancel("It was started again.")
        if booth.activity == "idle":
            booth.dialogue.attempt = None  # a small board needs the room that the last phrase holds
        consent_note = f"confirmed on {by}" if by else "confirmed"
        self._session = Session(person, consent_note, at_booth, booth.vocabulary, booth.voices.tables())
        return self.progress()

    def add(self, words: "list[str]", features: bytes) -> "dict[str, Any]":
        from voicebooth.speech.take import Take

        session = self._wanting_features()
        try:
            take = Take.from_bytes(features)
        except ValueError as error:
            raise BoothError(INVALID, str(error)) from None
        try:
            session.add(words, take)
        except BoothError as error:
            if error.code != INVALID:
                self.cancel(error.message)
            raise
        if not session.remaining():
            session.state = "building"
        return self.progress()

    def finish(self) -> "dict[str, Any]":
        """Build from the takes given so far, for a folder that holds fewer than the script asks for."""
        if not self._session or self._session.state not in ("building", "done"):
            self._wanting_features().settle_for_fewer()
        return self.progress()

    def cancel(self, why: str = "It was cancelled.") -> "dict[str, Any]":
        session = self._running()
        if session:
            session.end(why)
            self._booth.record(events.ENROLLMENT_ENDED, person=session.person.number, detail=why)
        return self.progress()

    def progress(self) -> "dict[str, Any]":
        self._watched_at = self._booth.uptime.seconds()
        if self._session is None:
            return Session.nothing()
        progress = self._session.progress()
        if progress["state"] == "asking":
            progress["state"] = "listening" if self._booth.activity == "listening" else "prompting"
        return progress

    def tick(self) -> None:
        session = self._running()
        if session:
            limit = UNWATCHED_AT_BOOTH_SECONDS if session.at_booth else UNWATCHED_SECONDS
            if self._booth.uptime.seconds() - self._watched_at > limit:
                self.cancel("The laptop stopped following it.")

    async def conduct_if_wanted(self) -> None:
        """Runs in the place of the entry dialogue."""
        session = self._running()
        if not session or not session.at_booth:
            return
        self._booth.activity = "enrolling"
        await self._booth.sound.say("enroll_start")
        await self._guarded(session, self._conduct(session))
        self._booth.board.keypad.discard()
        await self._booth.sound.say("enroll_done" if session.state == "done" else "enroll_failed")

    async def build_if_wanted(self) -> None:
        """Runs beside the entry dialogue."""
        session = self._running()
        if session and not session.at_booth and session.state == "building":
            await self._guarded(session, self._build(session))

    async def _guarded(self, session: Session, work: "Any") -> None:
        try:
            await work
        except Exception as error:
            if session is self._running():
                self.cancel(error.message if isinstance(error, BoothError) else "The booth met an error.")
            if not isinstance(error, BoothError):
                raise

    async def _conduct(self, session: Session) -> None:
        from voicebooth.speech.listener import Listener

        sound, silences = self._booth.sound, 0
        while not session.over:
            session.state = "asking"
            words = session.remaining()[0]
            listener = session.listener = Listener(self._booth.board.microphone.rate)
            await sound.ask(words, session.hear)
            if session.over:
                return
            hint = session.add(words, listener.take())
            silences = silences + 1 if hint == hints.SILENCE else 0
            if silences == MOST_SILENCES:
                raise BoothError(CONFLICT, "Nobody spoke at the booth's microphone.")
            while not session.over and not session.remaining():
                hint = await self._build(session)
            if hint:
                await sound.say(hint)

    async def _build(self, session: Session) -> str:
        """Store the voiceprint, or return why a take must be given again."""
        booth, enrollment = self._booth, session.enrollment
        session.state = "building"
        if await self._in_slices(session, enrollment.build()) is None:
            return ""
        if enrollment.voiceprint is None:
            place, hint, word = enrollment.refused[0]
            session.take_back(place, hint, word)
            return hint
        alike = await self._in_slices(session, booth.voices.matcher().lookalikes(enrollment.voiceprint))
        if alike is None:
            return ""
        if booth.site.people.require(session.person.id).number != session.person.number:
            raise BoothError(CONFLICT, "The person was removed during the enrollment.")
        if booth.vocabulary.words != session.vocabulary.words:
            raise BoothError(CONFLICT, "The vocabulary was changed during the enrollment.")
        booth.site.shelf.enroll(session.person.id, enrollment.voiceprint, session.consent)
        booth.record(events.ENROLLED, person=session.person.number, detail=session.consent)
        others = (booth.site.people.id_of(number) for number in alike if number != session.person.number)
        session.lookalikes = [other for other in others if other]
        session.end()
        return ""

    async def _in_slices(self, session: Session, steps: "Any") -> "list[Any] | None":
        """Run slow work without holding up the loop. Returns what it yielded, or None if cancelled."""
        found, uptime = [], self._booth.uptime
        rested_at = uptime.ms()
        for step in steps:
            if step is not None:
                found.append(step)
            if uptime.ms() - rested_at >= SLICE_MS:
                await asyncio.sleep(0)
                rested_at = uptime.ms()
                if session.over:
                    return None
        return found

    def _running(self) -> "Session | None":
        return self._session if self._session and not self._session.over else None

    def _wanting_features(self) -> Session:
        session = self._running()
        if not session or session.at_booth:
            raise BoothError(CONFLICT, "No enrollment is waiting for takes. Start it again.")
        if session.state == "building":
            raise BoothError(BUSY, "The voiceprint is being built.")
        return session
