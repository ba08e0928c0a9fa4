"""Which PINs are allowed, and their keyed hash."""

from hashlib import sha256

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.dates import is_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SHORTEST, LONGEST = 4, 12
KEY_BYTES = 32  # of the site's key for hashing them
_KEYPAD_SHAPES = (
    "147258369",
    "1470",
    "2580",
    "3690",
    "1379",
    "1397",
    "159753",
    "159357",
    "789456123",
    "123654",
)


def _is_run(digits: str) -> bool:
    """Equal steps, as in 1111, 7890 or 8642."""
    return len({(int(b) - int(a)) % 10 for a, b in zip(digits, digits[1:])}) <= 1


def _weakness(pin: str, person_id: str) -> str:
    backwards = "".join(reversed(pin))
    evens = "".join(pin[index] for index in range(0, len(pin), 2))
    doubled = pin == "".join(digit + digit for digit in evens)
    if pin == person_id:
        return "it is the person's ID"
    if pin in (pin + pin)[1:-1] or max(pin.count(digit) for digit in pin) >= len(pin) - 1:
        return "it repeats itself"
    if _is_run(pin) or (doubled and _is_run(evens)) or (pin == backwards and _is_run(pin[: len(pin) // 2])):
        return "it is a simple sequence"
    if any(shape.startswith(pin) or shape.startswith(backwards) for shape in _KEYPAD_SHAPES):
        return "it is a shape on the keypad"
    if len(pin) == 4 and "1930" <= pin <= "2039":
        return "it looks like a year"
    return ""


def check_pin(pin: object, person_id: str = "") -> str:
    """No message repeats the PIN."""
    if not isinstance(pin, str) or not is_digits(pin) or not SHORTEST <= len(pin) <= LONGEST:
        raise BoothError(INVALID, f"A PIN is {SHORTEST} to {LONGEST} digits.")
    weakness = _weakness(pin, person_id)
    if weakness:
        raise BoothError(INVALID, f"That PIN is too easy to guess: {weakness}.")
    return pin


def generate_pin(random_bytes: "Callable[[int], bytes]", person_id: str = "") -> str:
    while True:
        pin = f"{int.from_bytes(random_bytes(8), 'big') % 1_000_000:06d}"
        if not _weakness(pin, person_id):
            return pin


def pin_hash(key: bytes, person_id: str, pin: str) -> str:
    """HMAC-SHA-256, cut to 128 bits. The ID goes in so that two people's equal PINs do not show."""
    block = key + bytes(64 - len(key))
    inner = sha256(bytes(byte ^ 0x36 for byte in block) + (person_id + ":" + pin).encode()).digest()
    return sha256(bytes(byte ^ 0x5C for byte in block) + inner).digest()[:16].hex()
