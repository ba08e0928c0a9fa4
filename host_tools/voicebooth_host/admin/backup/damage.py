"""Damaged and missing records, in an admin's words."""

_THINGS = {
    "people": "the record of ID {}",
    "erased": "the erasure of ID {}",
    "voiceprints": "the voiceprint of ID {}",
    "adapted": "the adapted voiceprint of ID {}",
    "numbers": "a person's number in the log",
    "keys": "the key that checks PINs",
    "schedules": "the schedule {}",
    "holidays": "the holiday {}",
    "groups": "the group {}",
    "cards": "the card {}",
    "cards_by_id": "the list of the cards of ID {}",
    "settings": "the setting {}",
    "vocabulary": "the vocabulary",
    "prompts": "the recording of {!r}",
    "identity": "the booth's identity ({})",
    "laptops": "a laptop's pairing",
    "index": "part of the list of records ({})",
}


def thing(table: str, key: str) -> str:
    original = table.removesuffix("_spare")
    name = _THINGS[original].format(key) if original in _THINGS else f"the booth's record {table}/{key}"
    return name if original == table else "the second copy of " + name


def sentence(table: str, key: str, mended: bool) -> str:
    name = thing(table, key)
    state = "was damaged or missing, and has been made again" if mended else "is damaged or missing"
    if mended and table == "laptops":
        state = "was damaged or missing, so that laptop must be paired again"
    return f"{name[0].upper()}{name[1:]} {state}."
