"""Gives the booth to one thing at a time: a visit, an enrollment, or a test of the microphone."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.entry.dialogue import Dialogue
    from voicebooth.entry.enrolling import Enrolling
    from voicebooth.entry.keypad_input import KeypadReader
    from voicebooth.entry.sound import Sound

_IDLE_MS = 200


class Reception:
    def __init__(
        self, keypad: "KeypadReader", dialogue: "Dialogue", enrolling: "Enrolling", sound: "Sound"
    ) -> None:
        self._keypad = keypad
        self._dialogue = dialogue
        self._enrolling = enrolling
        self._sound = sound
        self._stage = "idle"

    @property
    def activity(self) -> str:
        """One of idle, typing, waiting, prompting, listening and enrolling."""
        return self._sound.activity or self._stage

    async def serve_next(self) -> None:
        try:
            key = await self._keypad.first_key(_IDLE_MS)
            if key is None:
                await self._sound.probe_if_due()
            else:
                self._stage = "typing"
                claim = await self._keypad.read_claim(key)
                if claim:
                    self._stage = "waiting"
                    await self._dialogue.visit(claim)
            if self._enrolling.wants_the_booth():
                self._stage = "enrolling"
                await self._enrolling.conduct()
                self._keypad.discard()
        finally:
            self._stage = "idle"
