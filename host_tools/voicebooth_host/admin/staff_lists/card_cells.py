"""The cards in one cell of a staff list, after whatever a spreadsheet has done to them."""

import re

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.cards import parse
from voicebooth_host.admin.staff_lists import cells

_MADE_A_TIME = re.compile(r"\d+:\d\d:\d\d")
_THOUSANDS_OR_PAIR = re.compile(r"[1-9]\d{0,2}[, ]\d{3}")


def cards_in(text: str, facility: str, in_hex: bool) -> list[str]:
    """`facility` is from a column of its own, and goes with each number that has none."""
    if cells.is_empty(text) or text == "0":
        return []
    separators = r"[;|\n,]" if text.count(":") > 1 else r"[;|\n]"
    parts = [part.strip() for part in re.split(separators, text)]
    return [_card(part, "" if cells.is_empty(facility) else facility, in_hex) for part in parts if part]


def _card(text: str, facility: str, in_hex: bool) -> str:
    if _MADE_A_TIME.fullmatch(text):
        raise BoothError(INVALID, f"A spreadsheet has made the time {text!r} of a card. Keep it as text.")
    if _THOUSANDS_OR_PAIR.fullmatch(text):
        raise BoothError(
            INVALID, f"{text!r} could be one card number, or facility and number. Write 123456 or 123:456."
        )
    number = cells.digits(text)
    if in_hex and number.isdigit():
        return parse("0x" + number)
    return parse(f"{cells.digits(facility)}:{number}" if facility and number.isdigit() else number)
