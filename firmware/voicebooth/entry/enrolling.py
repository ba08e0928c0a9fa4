"""Enrolling a voice, at the booth's microphone or from features that a laptop sends.

There is one enrollment at a time. It is bounded in takes and ends when nobody watches it, because at the
booth's microphone it keeps everyone else waiting. Whoever gives the token of their own enrollment cannot
follow, feed or cancel a later one by mistake.
"""

import asyncio

from voicebooth import events
from voicebooth.entry.enrollment_session import Session
from voicebooth.errors import BUSY, CONFLICT, INVALID, BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.entry.sound import Sound
    from voicebooth.entry.voices import Voices
    from voicebooth.hardware import RandomBytes
    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.people import People
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.voice_editor import VoiceEditor
    from voicebooth.ticks import Uptime


UNWATCHED_AT_BOOTH_SECONDS = 30
UNWATCHED_SECONDS = 300
SLICE_MS = 20
_MOST_EARLIER = 4  # ended enrollments whose outcome can still be asked for


class Enrolling:
    def __init__(
        self,
        people: "People",
        voice_editor: "VoiceEditor",
        voices: "Voices",
        vocabulary: "SiteVocabulary",
        sound: "Sound",
        audit: "Audit",
        uptime: "Uptime",
        random_bytes: "RandomBytes",
    ) -> None:
        self._people = people
        self._voice_editor = voice_editor
        self._voices = voices
        self._vocabulary = vocabulary
        self._sound = sound
        self._audit = audit
        self._uptime = uptime
        self._random_bytes = random_bytes
        self._session: Session | None = None
        self._token = ""
        self._earlier: list[dict[str, Any]] = []
        self._watched_at = 0
        self._redeem: Callable[[bytes, str], None] | None = None  # stores the voiceprint of someone alone

    def start(self, person_id: str, consent: bool, at_booth: bool = True, by: str = "") -> "dict[str, Any]":
        person = self._people.require(person_id)
        if not consent:
            raise BoothError(INVALID, "A voiceprint can be made only with the person's consent.")
        self._begin(person, f"confirmed on {by}" if by else "confirmed", at_booth)
        return self.progress()

    def _begin(self, person: "Person", consent_note: str, at_booth: bool) -> Session:
        running = self._running()
        if running and running.person.number != person.number:
            raise BoothError(BUSY, f"{running.person.id} is being enrolled. Wait, or cancel that first.")
        self.cancel("It was started again.")
        if self._session:
            self._earlier = self._earlier[1 - _MOST_EARLIER :] + [dict(self.progress(), takes=[])]
        words, matcher = self._vocabulary.current, self._voices.matcher()
        self._session = Session(person, consent_note, at_booth, words, matcher)
        self._token, self._redeem = self._random_bytes(8).hex(), None
        return self._session

    async def add(
        self, words: "list[str]", features: bytes, review: bool, token: str = ""
    ) -> "dict[str, Any]":
        session, token = self._wanting_features(token), self._token
        try:
            session.add_features(words, features)
        except BoothError as error:
            if error.code != INVALID:
                self.cancel(error.message)
            raise
        if review:
            await self._guarded(session, self._review(session))
        else:
            session.take_back()
        return self.progress(token)

    def finish(self, token: str = "") -> "dict[str, Any]":
        """Build from the takes given so far, for a folder that holds fewer than the script asks for."""
        if self._is_latest(token) and (not self._session or self._session.state not in ("building", "done")):
            self._wanting_features(token).settle_for_fewer()
        return self.progress(token)

    def cancel(self, why: str = "It was cancelled.", token: str = "") -> "dict[str, Any]":
        session = self._running()
        if session and self._is_latest(token):
            session.end(why)
            self._audit.write(events.ENROLLMENT_ENDED, person=session.person.number, detail=why)
        return self.progress(token)

    def progress(self, token: str = "") -> "dict[str, Any]":
        if not self._is_latest(token):
            found = [progress for progress in self._earlier if progress["token"] == token]
            error = "The booth no longer knows of this enrollment. See whether the person is enrolled."
            return found[0] if found else dict(Session.nothing(), token=token, state="failed", error=error)
        self._watched_at = self._uptime.seconds()
        progress = self._session.progress() if self._session else Session.nothing()
        if progress["state"] == "asking":
            progress["state"] = "listening" if self._sound.activity == "listening" else "prompting"
        progress["token"] = self._token
        return progress

    def tick(self) -> None:
        session = self._running()
        if session and not self._redeem:
            limit = UNWATCHED_AT_BOOTH_SECONDS if session.at_booth else UNWATCHED_SECONDS
            if self._uptime.seconds() - self._watched_at > limit:
                self.cancel("The laptop stopped following it.")

    def wants_the_booth(self) -> bool:
        session = self._running()
        return bool(session and session.at_booth)

    async def conduct(self) -> None:
        """Runs in the place of the entry dialogue."""
        session = self._running()
        assert session
        await self._sound.say("enroll_start")
        await self._guarded(session, self._conduct(session))
        await self._sound.say("enroll_done" if session.state == "done" else "enroll_failed")

    async def conduct_alone(
        self, person: "Person", consent: str, redeem: "Callable[[bytes, str], None]"
    ) -> bool:
        """For someone with a code. No laptop watches, so the log names those whose voices are close."""
        session = self._begin(person, consent, at_booth=True)
        session.make_brisk(self._sound.rate)
        self._redeem = redeem
        try:
            await self.conduct()
        finally:
            self._redeem = None  # it holds their PIN
        for other in filter(None, map(self._people.find, session.progress()["lookalikes"])):
            self._audit.write(events.VOICE_ALIKE, person=other.number)
        return session.state == "done"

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
        while not session.over:
            words = session.listen()
            await self._sound.ask(words, session.hear)
            if session.over:
                return
            hint = session.add_heard(words) or await self._review(session)
            while not session.over and not session.remaining():
                hint = await self._build(session)
            if hint:
                await self._sound.say(hint)

    async def _review(self, session: Session) -> str:
        """Returns why a take, which may be an earlier one, must be given again."""
        return "" if await self._in_slices(session, session.review()) is None else session.take_back()

    async def _build(self, session: Session) -> str:
        """Store the voiceprint, or return why a take must be given again."""
        if await self._in_slices(session, session.build()) is None:
            return ""
        voiceprint, person = session.voiceprint(), session.person
        if voiceprint is None:
            return session.take_back()
        alike = await self._in_slices(session, self._voices.matcher().lookalikes(voiceprint))
        if alike is None:
            return ""
        if self._people.require(person.id).number != person.number:
            raise BoothError(CONFLICT, "The person was removed during the enrollment.")
        if self._vocabulary.current.words != session.vocabulary.words:
            raise BoothError(CONFLICT, "The vocabulary was changed during the enrollment.")
        if self._redeem:
            self._redeem(voiceprint, session.consent)
        else:
            self._voice_editor.enroll(person.id, voiceprint, session.consent)
        self._audit.write(events.ENROLLED, person=person.number, detail=session.consent)
        others = (self._people.id_of(number) for number in alike if number != person.number)
        session.succeed([other for other in others if other])
        return ""

    async def _in_slices(self, session: Session, steps: "Any") -> "list[Any] | None":
        """Run slow work without holding up the loop. Returns what it yielded, or None if cancelled."""
        found, uptime = [], self._uptime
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

    def _is_latest(self, token: str) -> bool:
        return token in ("", self._token)

    def _wanting_features(self, token: str) -> Session:
        session = self._running()
        if not session or session.at_booth or not self._is_latest(token):
            raise BoothError(CONFLICT, "No enrollment is waiting for takes. Start it again.")
        if session.state in ("checking", "building"):
            raise BoothError(BUSY, "The booth is still working on the takes so far.")
        return session
