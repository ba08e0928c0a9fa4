"""Events in an admin's words, with none of the booth's codes."""

from voicebooth import events
from voicebooth.rules.person import FIELDS
from voicebooth.settings import SETTINGS
from voicebooth_host.text.labels import in_words

_CODES = {
    *FIELDS,
    "duress_pin",
    "pin",
    "pass_until",
    *(choice for setting in SETTINGS.values() for choice in setting.choices),
}
_VALUES = {code: in_words(code) for code in _CODES} | {"True": "yes", "False": "no"}
_LISTING_CODES = (events.PERSON_ADDED, events.PERSON_CHANGED, events.SETTING_CHANGED)


def sentence(kind: str, reason: str) -> str:
    text = events.explain(kind, reason)
    if reason and text == events.explain(kind, ""):
        return f"{text.removesuffix('.')} ({in_words(reason)}).".lstrip()
    return text


def detail_in_words(kind: str, detail: str) -> str:
    """The log keeps "reception: valid_until, pin_only", and always will for what is in it already."""
    if kind not in _LISTING_CODES:
        return detail
    laptop, colon, listed = detail.rpartition(": ")
    return laptop + colon + ", ".join(_VALUES.get(item, item) for item in listed.split(", "))
