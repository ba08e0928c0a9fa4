"""A card's number in its one stored form, from the bits that a reader sends or from what is printed on it.

That form is `123:45678`, facility and number. A serial number of over 32 bits is `0x` and upper-case hex.
"""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.dates import is_digits

MOST_BITS = 128
_LONGEST_TEXT = 64
_HIGHEST_FACILITY = 0xFFFF
_HIGHEST_NUMBER = (1 << 19) - 1
_WIEGAND_37 = 35  # its data bits: 16 of facility and 19 of number. Wiegand 26 and 34 have 16 of number.
_HEX = "0123456789abcdef"
_FILLERS = ("facility", "site", "code", "card", "number", "fc", "cn", "no.", "#", "=")
_FORMS = "Write facility and number (123:45678), one decimal number (8106606), or hex (0x7BB26E)."


def from_data(value: int, bits: int) -> str:
    """From a frame's data, without its parity bits."""
    if bits == _WIEGAND_37:
        return f"{value >> 19}:{value & _HIGHEST_NUMBER}"
    return _from_number(value)


def to_data(card: str, bits: int) -> "int | None":
    """The reverse of `from_data`. None if a frame of that length cannot carry the card."""
    if ":" in card:
        facility, number = map(int, card.split(":"))
        value = facility << (19 if bits == _WIEGAND_37 else 16) | number
    else:
        value = int(card[2:], 16)
    return value if value >> bits == 0 and from_data(value, bits) == card else None


def _from_number(value: int) -> str:
    if value >> 32 == 0:
        return f"{value >> 16}:{value & 0xFFFF}"
    digits = hex(value)[2:].upper()
    return "0x" + "0" * (len(digits) % 2) + digits


def parse(printed: object) -> str:
    """What could be read in two ways is refused, for a wrong guess would give the card to a stranger."""
    if not isinstance(printed, str) or len(printed) > _LONGEST_TEXT:
        raise _not_a_card(printed, _FORMS)
    parts = _parts(printed)
    if len(parts) == 1:
        card = _from_number(_number(printed, parts[0]))
    elif len(parts) == 2:
        card = _pair(printed, parts[0], parts[1])
    elif len(parts) == 3 and is_digits("".join(parts)) and len(parts[0]) == 10:
        # Many fobs carry both forms: 0008106606 123,45678.
        card = _pair(printed, parts[1], parts[2])
        if card != _from_number(int(parts[0]) & 0xFFFFFF):
            raise _not_a_card(printed, "Its two forms disagree, so one of them is mistyped.")
    elif _are_bytes(parts):
        card = _from_number(_number(printed, "0x" + "".join(parts)))
    else:
        raise _not_a_card(printed, _FORMS)
    if card == "0:0":
        raise _not_a_card(printed, "No card has the number 0.")
    return card


def _parts(printed: str) -> "list[str]":
    text = printed.lower()
    for separator in ":,/-\u00a0\u2013":
        text = text.replace(separator, " ")
    parts = text.split()
    if len(parts) > 1 and not _are_bytes(parts):
        for filler in _FILLERS:
            parts = [part[len(filler) :] if _is_label(part, filler) else part for part in parts]
    return [part for part in parts if part]


def _are_bytes(parts: "list[str]") -> bool:
    """Three pairs could also be a time of day, or FC and then facility and number."""
    if len(parts) < 3 or (len(parts) == 3 and (parts[0] == "fc" or is_digits("".join(parts)))):
        return False
    return all(len(part) == 2 and not part.strip(_HEX) for part in parts)


def _is_label(part: str, filler: str) -> bool:
    rest = part[len(filler) :].lstrip("#=")
    return part.startswith(filler) and (not rest or is_digits(rest))


def _pair(printed: str, facility_text: str, number_text: str) -> str:
    if not all(is_digits(part) or part.startswith("0x") for part in (facility_text, number_text)):
        raise _not_a_card(printed, _FORMS)
    facility, number = _number(printed, facility_text), _number(printed, number_text)
    if facility > _HIGHEST_FACILITY or number > _HIGHEST_NUMBER:
        raise _not_a_card(
            printed, f"A facility is at most {_HIGHEST_FACILITY}, and its number at most {_HIGHEST_NUMBER}."
        )
    return f"{facility}:{number}"


def _number(printed: str, text: str) -> int:
    digits = text[2:] if text.startswith("0x") else text
    if not digits or digits.strip(_HEX):
        rounded = "e+" in text
        raise _not_a_card(printed, "A spreadsheet has rounded it. Keep it as text." if rounded else _FORMS)
    value = int(digits, 10 if is_digits(text) else 16)
    if value >> MOST_BITS:
        raise _not_a_card(printed, f"A card has at most {MOST_BITS} bits.")
    return value


def _not_a_card(printed: object, why: str) -> BoothError:
    return BoothError(INVALID, f"{str(printed)[:_LONGEST_TEXT]!r} is not a card number. {why}")
