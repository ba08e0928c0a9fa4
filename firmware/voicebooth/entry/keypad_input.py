"""What is typed at the keypad: an ID, `#`, a PIN, `#`. `*` starts again.

A card stands in for the ID and its `#`. Where no PIN is needed it ends the input at once, so there a PIN,
such as a duress PIN, is typed before the card.
"""

from voicebooth.entry.claim import Claim
from voicebooth.settings import MODES_WITHOUT_PIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.entry.beat import Beat
    from voicebooth.hardware import Keypad

LONGEST = 12
OPTIONAL_PIN_MS = 2000


class Typing:
    """One person's key presses, from the first digit or card until `done`."""

    def __init__(self, pin_optional: bool) -> None:
        self._pin_optional = pin_optional
        self._clear()

    def _clear(self) -> None:
        self.id = ""
        self.card = ""
        self.pin = ""
        self.done = False
        self._id_given = False

    def press(self, key: str) -> None:
        if key == "*":
            self._clear()
        elif key == "#":
            self.done = bool(self.pin) or self._may_end_here()
            self._id_given = bool(self.id or self.card)
        elif key in "0123456789":
            # One digit too many is kept, so that overlong input can never match by being cut.
            if self._id_given:
                self.pin = (self.pin + key)[: LONGEST + 1]
            else:
                self.id = (self.id + key)[: LONGEST + 1]

    def show(self, card: str) -> None:
        typed = self.pin or self.id
        self._clear()
        self.card, self._id_given = card, True
        if self._pin_optional:
            self.pin, self.done = typed, True

    def patience_ms(self, idle_ms: int) -> int:
        return OPTIONAL_PIN_MS if self._may_end_here() else idle_ms

    def pause(self) -> None:
        """No key came in time. That ends an ID that needs no PIN, and forgets anything else."""
        if self._may_end_here():
            self.done = True
        else:
            self._clear()

    def _may_end_here(self) -> bool:
        return self._pin_optional and self._id_given and not self.pin


class KeypadReader:
    def __init__(
        self,
        keypad: "Keypad",
        settings: "dict[str, Any]",
        beep: "Callable[[], None]",
        on_card: "Callable[[str], bool]",
        beat: "Beat",
    ) -> None:
        """`on_card` hears of every card, and says whether it may start a visit."""
        self._on_card = on_card
        self._beat = beat
        self._keypad = keypad
        self._settings = settings
        self._beep = beep

    async def first_key(self, timeout_ms: int) -> "str | None":
        return await self._keypad.key(timeout_ms)

    async def read_claim(self, key: "str | None") -> "Claim | None":
        """From the first key on. None if it was cleared or left unfinished."""
        settings = self._settings
        typed = Typing(pin_optional=settings["mode"] in MODES_WITHOUT_PIN)
        while key is not None:
            self._beat.restart()  # before a card is looked up, which takes longer for a known one
            if settings["key_beeps"]:
                self._beep()
            if len(key) == 1:
                typed.press(key)
            elif self._on_card(key):
                typed.show(key)
            if typed.done or not (typed.id or typed.card):
                break
            key = await self._keypad.key(typed.patience_ms(settings["keypad_idle_seconds"] * 1000))
        else:
            self._beat.restart()
            typed.pause()
        return Claim(typed.id, typed.pin, typed.card) if typed.done else None

    async def next_key(self, timeout_ms: int) -> "str | None":
        key = await self._keypad.key(timeout_ms)
        if key and self._settings["key_beeps"]:
            self._beep()
        return key

    async def read_number(self, patience_ms: int) -> "str | None":
        """Digits up to `#`. `*` clears them, or with none typed gives None, as a long pause does."""
        digits = ""
        for _ in range(4 * LONGEST):  # so that nobody keeps the booth for ever
            key = await self.next_key(patience_ms)
            if key is None or (key == "*" and not digits):
                return None
            if key == "#":
                return digits
            if len(key) == 1:  # and not a card
                digits = "" if key == "*" else digits + key
        return None

    async def star_pressed(self) -> bool:
        while key := await self._keypad.key(0):
            if key == "*":
                return True
            if len(key) > 1:
                self._on_card(key)  # it starts no visit now, but a lost one must still raise its alarm
        return False

    def discard(self) -> None:
        self._keypad.discard()
