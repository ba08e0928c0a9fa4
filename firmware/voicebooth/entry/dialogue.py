"""One visit to the booth, from the first key to the verdict.

From outside, every judged refusal is the same: the same three phrases, the same pauses, the same words.
"""

from voicebooth import events
from voicebooth.entry.keypad_input import Typing
from voicebooth.entry.sound import DeviceFault
from voicebooth.errors import BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.controller import Controller
    from voicebooth.rules.person import Person
    from voicebooth.speech.attempt import Attempt

BEAT_MS = 250  # the booth answers on a beat, which hides how much work an answer took
INTERLOCK_WAIT_MS = 15_000


class _Refused(Exception):
    def __init__(self, reason: str, announcement: str = "not_verified") -> None:
        super().__init__(reason)
        self.reason = reason
        self.announcement = announcement


class Dialogue:
    def __init__(self, booth: "Controller") -> None:
        self._booth = booth
        self._board = booth.board
        self._beat_from = 0
        self._scored = False  # an attempt that only stands in for a refusal scores nobody
        self.attempt: Attempt | None = None
        self.last: dict[str, Any] | None = None

    async def visit(self, first_key: str) -> None:
        booth = self._booth
        typed = await self._read_keys(first_key)
        if not typed.done:
            return
        booth.activity = "waiting"
        self._beat_from = booth.uptime.ms()
        self.attempt, self._scored = None, False

        person, pin, objection = self._look_up(typed)
        number = person.number if person else events.NOBODY
        if pin == "duress":
            booth.alarms.trip("duress", number)

        try:
            self._refuse_in_lockdown()
            if booth.lockout.wait_seconds(typed.id):
                raise _Refused("locked_out", announcement="locked_out")
            stored = await self._count_the_try(typed.id, number)
            by_pin = bool(person and typed.pin and booth.site.is_pin_only(person))
            if objection or not (by_pin and stored):
                await self._check_voice(person, objection, by_pin)
            booth.lockout.passed()
            await self._wait_to_be_alone()
            # From here to the release nothing is awaited, so no admin's change can slip in between.
            person = self._still_allowed(typed, person)
        except _Refused as refusal:
            self._conclude(events.REFUSED, refusal.reason, number)
            booth.lockout.failed()
            await self._on_the_beat()
            await booth.sound.say(refusal.announcement)
            return

        self._conclude(events.ADMITTED, "" if self.attempt else "pin_only", number)
        booth.control.admit(person.extra_time)
        await booth.control.settled()
        await booth.sound.say("verified")
        self._remember(person)

    async def _read_keys(self, key: "str | None") -> Typing:
        settings = self._booth.settings
        self._booth.activity = "typing"
        typed = Typing(pin_optional=settings["mode"] == "id_and_voice")
        while key is not None:
            if settings["key_beeps"]:
                self._board.doors.beep(self._board.ticks_ms())
            typed.press(key)
            if typed.done or not typed.id:
                return typed
            key = await self._board.keypad.key(typed.patience_ms(settings["keypad_idle_seconds"] * 1000))
        typed.pause()
        return typed

    def _look_up(self, typed: Typing) -> "tuple[Person | None, str, str]":
        """Who claims to be there, what their PIN is worth, and what already speaks against them."""
        site = self._booth.site
        try:
            person = site.people.find(typed.id)
            pin = site.pins.check(person, typed.pin)
            pin_needed = typed.pin or self._booth.settings["mode"] != "id_and_voice"
            if person and pin == "wrong" and pin_needed:
                return person, pin, "wrong_pin" if person.pin else "no_pin"
            return person, pin, site.refusal(person)
        except BoothError:
            return None, "wrong", "damaged_record"

    async def _count_the_try(self, typed_id: str, number: int) -> bool:
        """Returns whether the try is on the disk. One that is not pays with a pause instead."""
        booth = self._booth
        braking = booth.lockout.braking()
        stored: bool = self._off_the_beat(booth.lockout.begin, typed_id, number)
        if braking or not stored:
            await self._on_the_beat()
            await booth.sound.say("please_wait")
            await self._board.sleep_ms(booth.settings["brake_seconds"] * 1000)
            self._beat_from = booth.uptime.ms()
        return stored

    async def _check_voice(self, person: "Person | None", objection: str, by_pin: bool) -> None:
        """Asks for phrases even when the answer is already no."""
        booth = self._booth
        if person and not objection and (unusable := booth.voices.unusable(person)):
            objection = "disk" if by_pin else unusable
        attempt = self.attempt = booth.voices.attempt(person.number if person and not objection else None)
        self._scored = not objection

        def hear(block: "Any") -> bool:
            self._beat_from = booth.uptime.ms()
            return attempt.feed(block)

        while not attempt.over:
            words = booth.vocabulary.draw(self._board.random)
            hint = attempt.hint
            self._off_the_beat(attempt.begin, words, self._board.microphone.rate)
            await self._on_the_beat()
            if await self._star_pressed():
                raise _Refused(objection or "cancelled")
            if hint:
                await booth.sound.say(hint)
            try:
                await booth.sound.ask(words, hear)
            except DeviceFault as fault:
                self._beat_from = booth.uptime.ms()
                raise _Refused(objection or fault.device, "microphone_fault") from None
        if objection or not attempt.accepted:
            raise _Refused(objection or attempt.reason)

    async def _star_pressed(self) -> bool:
        while key := await self._board.keypad.key(0):
            if key == "*":
                return True
        return False

    async def _wait_to_be_alone(self) -> None:
        """In a two-door booth, with the outer door shut."""
        doors, uptime = self._board.doors, self._booth.uptime
        give_up_at = uptime.ms() + INTERLOCK_WAIT_MS
        announced = ""
        while held_by := doors.interlock():
            self._booth.activity = "waiting"
            if uptime.ms() >= give_up_at:
                raise _Refused(held_by)
            if held_by != announced:
                announced = held_by
                await self._booth.sound.say(held_by)
            await self._board.sleep_ms(50)

    def _still_allowed(self, typed: Typing, before: "Person | None") -> "Person":
        self._refuse_in_lockdown()
        person, _, objection = self._look_up(typed)
        if objection or person is None or before is None:
            raise _Refused(objection)
        if self.attempt is None:
            proof_holds = self._booth.site.is_pin_only(person)
        else:
            proof_holds = person.held == before.held
        if person.number != before.number or not proof_holds:
            raise _Refused("changed_meanwhile")
        return person

    def _refuse_in_lockdown(self) -> None:
        if self._board.doors.lockdown:
            raise _Refused("lockdown", announcement="lockdown")

    def _conclude(self, kind: str, reason: str, number: int) -> None:
        attempt = self.attempt
        scores = list(attempt.scores) if attempt and self._scored else []
        score = round(attempt.score, 2) if attempt and scores else None
        self._booth.record(kind, reason, number, score=score)
        self.last = {
            "admitted": kind == events.ADMITTED,
            "reason": reason,
            "person": number,
            "score": score,
            "scores": scores,
            "phrases": attempt.phrases if attempt else 0,
        }
        self._board.keypad.discard()

    def _remember(self, person: "Person") -> None:
        site = self._booth.site
        try:
            now = site.people.find(person.id)
            if self.attempt and now and (now.number, now.held) == (person.number, person.held):
                self._booth.voices.learn(person.number, self.attempt)
            site.retention.note_entry(person)
        except BoothError:
            pass  # the store has reported it, and the person is already in

    def _off_the_beat(self, work: "Callable[..., Any]", *arguments: object) -> "Any":
        """For slow work that is the same for everybody. Counted in, it could bring the total so near to a
        beat that the small differences between people would cross it.
        """
        began = self._booth.uptime.ms()
        result = work(*arguments)
        self._beat_from += self._booth.uptime.ms() - began
        return result

    async def _on_the_beat(self) -> None:
        await self._board.sleep_ms(BEAT_MS - (self._booth.uptime.ms() - self._beat_from) % BEAT_MS)
