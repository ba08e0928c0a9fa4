"""The booth's codes, in the words that an admin reads."""

import re

from voicebooth.settings import SETTINGS

_WORDS = {
    "valid_from": "first day",
    "valid_until": "last day",
    "extra_time": "extra door time",
    "pin_and_voice": "ID, PIN and voice",
    "id_and_voice": "ID and voice, with no PIN",
    "card_and_voice": "Card and voice, with no PIN",
    "card_pin_and_voice": "Card, PIN and voice",
    "adapt": "follow changing voices",
    "mode": "entry needs",
    "held_open": "open too long",
    "hold_open": "held by an admin",
    "outer_forced": "outer door forced",
    "sweep": "many failed tries",
    "link_refused": "laptop turned away",
}
_INITIALS = re.compile(r"\b(mqtt|tcp|pin|id|tls|ca|ntp|rtc)\b")
_SETTING_CODES = {code for setting in SETTINGS.values() for code in (setting.name, *setting.choices)}
_CODE = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b")


def in_words(code: str) -> str:
    """For the middle of a sentence: pin_only is "PIN only"."""
    return _WORDS.get(code) or _INITIALS.sub(lambda word: word[0].upper(), code.replace("_", " "))


def label(code: str) -> str:
    """To stand alone."""
    return capitalised(in_words(code))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_settings_labelled(sentence: str) -> str:
    """For a reader who sees settings by their labels, and never types their names."""
    return _CODE.sub(lambda code: f"“{label(code[0])}”" if code[0] in _SETTING_CODES else code[0], sentence)
