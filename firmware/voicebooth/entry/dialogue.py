"""One visit to the booth, from a claim of identity to the verdict.

From outside, every judged refusal is the same: the same three phrases, the same pauses, the same words.
"""

from voicebooth import events
from voicebooth.entry.sound import DeviceFault
from voicebooth.errors import BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.doors.alarms import Alarms
    from voicebooth.doors.operator import DoorOperator
    from voicebooth.entry.beat import Beat
    from voicebooth.entry.claim import Claim
    from voicebooth.entry.keypad_input import KeypadReader
    from voicebooth.entry.lockout import Lockout
    from voicebooth.entry.self_enrollment import SelfEnrollment
    from voicebooth.entry.sound import Sound
    from voicebooth.entry.voices import Attempt, Voices
    from voicebooth.hardware import AccessPanel, Sleep
    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.people import People
    from voicebooth.site.permission import Permission
    from voicebooth.site.retention import Retention
    from voicebooth.ticks import Uptime

INTERLOCK_WAIT_MS = 15_000
# An enrollment opens no door, so it needs no card.
_CODE_MAY_STAND_FOR = ("wrong_pin", "no_pin", "card_needed")
# Such tries cannot succeed, so they must not make the person wait who comes with their own card.
_NOT_THEIR_TRY = ("lost_card", "contested_card", "card_needed")


class _Refused(Exception):
    def __init__(self, reason: str, announcement: str = "not_verified") -> None:
        super().__init__(reason)
        self.reason = reason
        self.announcement = announcement


def _counted_against(claim: "Claim", person: "Person | None", objection: str) -> "tuple[str, int]":
    """For the lockout. A person has one count, whether they type their ID or show any of their cards."""
    if objection in _NOT_THEIR_TRY:
        return claim.card or "typed " + claim.person_id, events.NOBODY
    return (person.id, person.number) if person else (claim.card or claim.person_id, events.NOBODY)


class Dialogue:
    def __init__(
        self,
        permission: "Permission",
        lockout: "Lockout",
        voices: "Voices",
        sound: "Sound",
        keypad: "KeypadReader",
        beat: "Beat",
        self_enrollment: "SelfEnrollment",
        door_operator: "DoorOperator",
        access_panel: "AccessPanel | None",
        signal: "Callable[[str], None]",
        alarms: "Alarms",
        people: "People",
        retention: "Retention",
        settings: "dict[str, Any]",
        audit: "Audit",
        uptime: "Uptime",
        sleep_ms: "Sleep",
        on_attempt: "Callable[[Attempt | None], object]",
    ) -> None:
        self._permission = permission
        self._lockout = lockout
        self._voices = voices
        self._sound = sound
        self._keypad = keypad
        self._self_enrollment = self_enrollment
        self._door_operator = door_operator
        self._access_panel = access_panel
        self._signal = signal
        self._alarms = alarms
        self._people = people
        self._retention = retention
        self._settings = settings
        self._audit = audit
        self._uptime = uptime
        self._sleep_ms = sleep_ms
        self._on_attempt = on_attempt
        self._beat = beat
        self._attempt: Attempt | None = None
        self._scored = False  # an attempt that only stands in for a refusal scores nobody
        self.last: dict[str, Any] | None = None

    async def visit(self, claim: "Claim") -> None:
        self._on_attempt(None)
        try:
            await self._visit(claim)
        finally:
            # What was heard is biometric data, and much of a small board's heap.
            self._attempt, self._scored = None, False

    async def _visit(self, claim: "Claim") -> None:
        person, duress, objection = self._permission.examine(claim.person_id, claim.pin, claim.card)
        number = person.number if person else events.NOBODY
        has_code = self._self_enrollment.is_code(person, claim.pin) and objection in _CODE_MAY_STAND_FOR
        if duress:
            self._alarms.trip_duress(number)
            if self._access_panel:
                self._access_panel.signal_duress()
        tried, by_number = _counted_against(claim, person, objection)

        try:
            self._refuse_in_lockdown()
            if self._lockout.wait_seconds(tried):
                raise _Refused("locked_out", announcement="locked_out")
            stored = await self._count_the_try(tried, by_number)
            if person and has_code:
                await self._enroll(person)
                return
            by_pin = bool(person and claim.pin and self._permission.is_pin_only(person))
            if objection or not (by_pin and stored):
                await self._check_voice(person, objection, by_pin)
            self._lockout.passed()
            await self._wait_to_be_alone()
            # From here to the release nothing is awaited, so no admin's change can slip in between.
            person = self._still_allowed(claim, person)
            if self._access_panel:
                await self._ask_panel(
                    self._access_panel, claim.card or self._permission.first_card(person), duress
                )
        except _Refused as refusal:
            self._conclude(events.REFUSED, refusal.reason, number)
            self._lockout.failed()
            await self._beat.wait()
            self._signal("refused")
            await self._sound.say(refusal.announcement)
            return

        self._conclude(events.ADMITTED, "" if self._attempt else "pin_only", number)
        if not self._access_panel:
            self._door_operator.admit(person.extra_time)
            await self._door_operator.settled()
        self._signal("admitted")
        await self._sound.say("verified")
        self._remember(person)

    async def _count_the_try(self, claimed_id: str, number: int) -> bool:
        """Returns whether the try is on the disk. One that is not pays with a pause instead."""
        braking = self._lockout.braking()
        stored: bool = self._beat.leave_out(self._lockout.begin, claimed_id, number)
        if braking or not stored:
            await self._beat.wait()
            await self._sound.say("please_wait")
            await self._sleep_ms(self._settings["brake_seconds"] * 1000)
            self._beat.restart()
        return stored

    async def _enroll(self, person: "Person") -> None:
        """The try counts as failed unless they end up enrolled."""
        if refusal := self._self_enrollment.refusal(person):
            raise _Refused(refusal)
        self._conclude(events.CODE_ACCEPTED, "enrollment_code", person.number)
        if await self._self_enrollment.conduct(person):
            self._lockout.passed()
        else:
            self._lockout.failed()

    async def _check_voice(self, person: "Person | None", objection: str, by_pin: bool) -> None:
        """Asks for phrases even when the answer is already no."""
        if person and not objection and (unusable := self._voices.unusable(person)):
            objection = "disk" if by_pin else unusable
        attempt = self._attempt = self._voices.attempt(person.number if person and not objection else None)
        self._scored = not objection
        self._on_attempt(attempt)

        def hear(block: "Any") -> bool:
            self._beat.restart()
            return attempt.feed(block)

        while not attempt.over:
            words = self._voices.draw_phrase()
            hint = attempt.hint
            self._beat.leave_out(attempt.begin, words)
            await self._beat.wait()
            if await self._keypad.star_pressed():
                raise _Refused(objection or "cancelled")
            if hint:
                await self._sound.say(hint)
            try:
                await self._sound.ask(words, hear)
            except DeviceFault as fault:
                self._beat.restart()
                raise _Refused(objection or fault.device, "microphone_fault") from None
        if objection or not attempt.accepted:
            raise _Refused(objection or attempt.reason)

    async def _wait_to_be_alone(self) -> None:
        """In a two-door booth, with the outer door shut."""
        give_up_at = self._uptime.ms() + INTERLOCK_WAIT_MS
        announced = ""
        while held_by := self._door_operator.interlock():
            if self._uptime.ms() >= give_up_at:
                raise _Refused(held_by)
            if held_by != announced:
                announced = held_by
                await self._sound.say(held_by)
            await self._sleep_ms(50)

    def _still_allowed(self, claim: "Claim", before: "Person | None") -> "Person":
        self._refuse_in_lockdown()
        person, _, objection = self._permission.examine(claim.person_id, claim.pin, claim.card)
        if objection or person is None or before is None:
            raise _Refused(objection)
        if self._attempt is None:
            proof_holds = self._permission.is_pin_only(person)
        else:
            proof_holds = person.voiceprint_digest == before.voiceprint_digest
        if person.number != before.number or not proof_holds:
            raise _Refused("changed_meanwhile")
        return person

    async def _ask_panel(self, panel: "AccessPanel", card: str, duress: bool) -> None:
        if not card:
            raise _Refused("no_card")
        answer = await panel.report(card, duress)
        if answer != "granted":
            raise _Refused("panel_" + answer)

    def _refuse_in_lockdown(self) -> None:
        if self._door_operator.in_lockdown():
            raise _Refused("lockdown", announcement="lockdown")

    def _conclude(self, kind: str, reason: str, number: int) -> None:
        attempt = self._attempt
        scores = list(attempt.scores) if attempt and self._scored else []
        score = round(attempt.score, 2) if attempt and scores else None
        self._audit.write(kind, reason, number, score=score)
        self.last = {
            "admitted": kind == events.ADMITTED,
            "reason": reason,
            "person": number,
            "score": score,
            "scores": scores,
            "phrases": attempt.phrases if attempt else 0,
        }
        self._keypad.discard()

    def _remember(self, person: "Person") -> None:
        try:
            now = self._people.find(person.id)
            if (
                self._attempt
                and now
                and (now.number, now.voiceprint_digest) == (person.number, person.voiceprint_digest)
            ):
                self._voices.learn(person.number, self._attempt)
            self._retention.note_entry(person)
        except BoothError:
            pass  # the store has reported it, and the person is already in
