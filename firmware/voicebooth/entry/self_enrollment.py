"""Enrolling alone, after ID and code were typed: agree, choose a PIN, repeat the phrases.

Nothing here can release the lock.
"""

from voicebooth import events
from voicebooth.errors import BoothError
from voicebooth.rules.person import AT_THE_KEYPAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.entry.enrolling import Enrolling
    from voicebooth.entry.keypad_input import KeypadReader
    from voicebooth.entry.sound import Sound
    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.enrollment_codes import EnrollmentCodes

AGREE = "1"
PATIENCE_MS = 20_000  # for each key: they are reading the sheet
PIN_TRIES = 3


class _Stopped(Exception):
    pass


class SelfEnrollment:
    def __init__(
        self,
        codes: "EnrollmentCodes",
        enrolling: "Enrolling",
        sound: "Sound",
        keypad: "KeypadReader",
        audit: "Audit",
    ) -> None:
        self.is_code = codes.is_code
        self.refusal = codes.refusal
        self._codes = codes
        self._enrolling = enrolling
        self._sound = sound
        self._keypad = keypad
        self._audit = audit

    async def conduct(self, person: "Person") -> bool:
        """Returns whether they are now enrolled."""
        try:
            await self._ask_consent()
            pin = await self._choose_pin(person)
            return await self._enrolling.conduct_alone(
                person,
                f"{AT_THE_KEYPAD} to the text {person.code_consent}",
                lambda voiceprint, consent: self._codes.redeem(person, pin, voiceprint, consent),
            )
        except (_Stopped, BoothError) as why:
            self._audit.write(events.ENROLLMENT_ENDED, person=person.number, detail=str(why), noise=True)
            await self._sound.say("enroll_failed")
            return False
        finally:
            self._keypad.discard()

    async def _ask_consent(self) -> None:
        self._keypad.discard()  # a key pressed before the question is no answer to it
        if not await self._sound.say("enroll_agree") or await self._keypad.next_key(PATIENCE_MS) != AGREE:
            raise _Stopped("Consent was not given.")

    async def _choose_pin(self, person: "Person") -> str:
        prompt = "enroll_pin"
        for _ in range(PIN_TRIES):
            pin = await self._read_pin(prompt)
            if self._codes.may_choose(person, pin) and await self._read_pin("enroll_pin_again") == pin:
                return pin
            self._keypad.discard()
            prompt = "enroll_pin_refused"
        raise _Stopped("The PINs chosen were too easy to guess, or not typed the same twice.")

    async def _read_pin(self, prompt: str) -> str:
        await self._sound.say(prompt)
        pin = await self._keypad.read_number(PATIENCE_MS)
        if pin is None:
            raise _Stopped("No PIN was chosen.")
        return pin
