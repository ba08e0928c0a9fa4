"""Hashing and checking PINs with the site's key.

Booths that were set up apart each made a key, and a hash cannot be converted without its PIN.
So a hash names its key, and sync gives every booth all of them.
"""

from voicebooth.rules import merge
from voicebooth.rules.pin_codes import KEY_BYTES, pin_hash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.rules.person import Person
    from voicebooth.site.shared_tables import SharedTable

_NO_HASH = "0" * 16 + ":" + "-" * 32


class PinHashes:
    def __init__(self, keys: "SharedTable", random_bytes: "Callable[[int], bytes]") -> None:
        self._keys = keys
        self._random_bytes = random_bytes

    def hash(self, person_id: str, pin: str) -> str:
        if not self._keys.all():
            key = self._random_bytes(KEY_BYTES)
            self._keys.set(merge.digest(key), {"key": key.hex()})
        name, fields = self._keys.all()[0]
        return name + ":" + pin_hash(bytes.fromhex(fields["key"]), person_id, pin)

    def has_key_for(self, stored: str) -> bool:
        """Whether any PIN could match that hash here. Raises DamagedRecord."""
        return bool(self._keys.get(stored.split(":")[0]))

    def matches(self, stored: str, person_id: str, pin: str) -> bool:
        name, expected = (stored or _NO_HASH).split(":")[:2]
        key = self._keys.get(name).get("key", "")
        difference = 0 if key else 1
        for ours, theirs in zip(pin_hash(bytes.fromhex(key), person_id, pin), expected):
            difference |= ord(ours) ^ ord(theirs)
        return difference == 0

    def check(self, person: "Person | None", pin: str) -> str:
        """Gives "right", "duress" or "wrong", after the same hashing for anybody and for nobody."""
        person_id, usual, duress = (person.id, person.pin, person.duress_pin) if person else ("", "", "")
        is_usual, is_duress = self.matches(usual, person_id, pin), self.matches(duress, person_id, pin)
        return "duress" if is_duress else "right" if is_usual else "wrong"
