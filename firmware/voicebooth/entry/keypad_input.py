"""What is typed at the keypad: an ID, `#`, a PIN, `#`. `*` starts again."""

LONGEST = 12
OPTIONAL_PIN_MS = 2000


class Typing:
    """One person's key presses, from the first digit until `done`."""

    def __init__(self, pin_optional: bool) -> None:
        self._pin_optional = pin_optional
        self._clear()

    def _clear(self) -> None:
        self.id = ""
        self.pin = ""
        self.done = False
        self._id_given = False

    def press(self, key: str) -> None:
        if key == "*":
            self._clear()
        elif key == "#":
            self.done = bool(self.pin) or self._may_end_here()
            self._id_given = bool(self.id)
        elif key in "0123456789":
            # One digit too many is kept, so that overlong input can never match by being cut.
            if self._id_given:
                self.pin = (self.pin + key)[: LONGEST + 1]
            else:
                self.id = (self.id + key)[: LONGEST + 1]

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
