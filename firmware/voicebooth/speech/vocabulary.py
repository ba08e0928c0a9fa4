"""What the booth says and asks people to say: vocabularies, phrases, and the names of spoken prompts."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

VERSION = 1
SHIPPED = ("digits", "sentences")
DATA = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/data"

PHRASE_WORDS = 4
MOST_ALTERNATIVES = 16
MOST_LETTERS = 32
# With fewer, a handful of recorded entries would soon hold the next prompt.
FEWEST_PHRASES = 256

PROMPT_RATE = 16000

# Each name has a recording in data/prompts, and a site may bring its own.
ANNOUNCEMENTS = {
    "verified": "Verified, thank you.",
    "not_verified": "Not verified, call for assistance.",
    "please_wait": "Please wait.",
    "locked_out": "Too many tries. Try again later.",
    "lockdown": "Entry is closed.",
    "microphone_fault": "The microphone is not working. Call for assistance.",
    "outer_door_open": "Please close the outer door.",
    "second_person": "One person at a time, please.",
    "enroll_agree": "To agree, press one.",
    "enroll_pin": "Choose a PIN.",
    "enroll_pin_again": "Once more.",
    "enroll_pin_refused": "Try another PIN.",
    "enroll_start": "Repeat each phrase after me.",
    "enroll_done": "Enrollment is complete. Thank you.",
    "enroll_failed": "Enrollment has stopped.",
    "pairing_open": "Ready to pair.",
    "pairing_code": "The pairing code is:",
    "paired": "Pairing is complete.",
    "silence": "I heard nothing.",
    "too_quiet": "Please speak up.",
    "clipped": "A little softer, please.",
    "too_noisy": "There is too much noise.",
    "too_short": "Please say all four words.",
    "too_long": "Please say only the four words.",
    "wrong_words": "Those were not the words.",
    "other_voice": "That sounded like another voice.",
}


class Vocabulary:
    """Four slots that each give a phrase one word, or a single slot that gives it four different ones."""

    def __init__(self, name: str, slots: "list[list[str]]") -> None:
        """Raises ValueError, with a sentence for the admin, unless these make a usable vocabulary."""
        _check_name(name, "vocabulary name")
        if not isinstance(slots, list) or len(slots) not in (1, PHRASE_WORDS):
            raise ValueError("A vocabulary has either one list of words, or four: one for each place.")
        self.name = name
        self.slots = slots
        self.words: list[str] = []
        for slot in slots:
            if not isinstance(slot, list) or not 2 <= len(slot) <= MOST_ALTERNATIVES:
                raise ValueError(f"Each list in a vocabulary has 2 to {MOST_ALTERNATIVES} words.")
            for word in slot:
                _check_name(word, "word")
                if word in ANNOUNCEMENTS:
                    raise ValueError(f"The word '{word}' is also the name of an announcement.")
                if word in self.words:
                    raise ValueError(f"The word '{word}' is in the vocabulary twice.")
                self.words.append(word)
        if self.phrase_count() < FEWEST_PHRASES:
            raise ValueError(
                f"These words make only {self.phrase_count()} phrases, and {FEWEST_PHRASES} are needed: "
                "give one list six words, or four lists four words each."
            )

    @classmethod
    def from_dict(cls, data: "Any") -> "Vocabulary":
        if not isinstance(data, dict) or "version" not in data:
            raise ValueError("This is not a vocabulary: it needs a version, a name and slots.")
        if data["version"] != VERSION:
            raise ValueError(f"This vocabulary is not in format {VERSION}. Update voicebooth to read it.")
        return cls(data.get("name", ""), data.get("slots", []))

    def to_dict(self) -> "dict[str, Any]":
        return {"version": VERSION, "name": self.name, "slots": self.slots}

    def phrase_count(self) -> int:
        count = 1
        for place in range(PHRASE_WORDS):
            count *= len(self.slots[place]) if len(self.slots) > 1 else max(len(self.words) - place, 0)
        return count

    def draw(self, random_bytes: "Callable[[int], bytes]") -> "list[str]":
        """A phrase, every one as likely as any other. Pass the board's secure randomness."""
        phrase: list[str] = []
        for place in range(PHRASE_WORDS):
            unused = [word for word in self.slots[place % len(self.slots)] if word not in phrase]
            phrase.append(unused[_random_below(len(unused), random_bytes)])
        return phrase

    def enrollment_script(self) -> "list[list[str]]":
        """Phrases that hold each word four times or more, beside different neighbours."""
        if len(self.slots) == 1:
            count = len(self.words)
            return [[self.words[(first + step) % count] for step in (0, 3, 1, 5)] for first in range(count)]
        return [
            [slot[(first + take * place) % len(slot)] for place, slot in enumerate(self.slots)]
            for take in range(4)
            for first in range(max(len(slot) for slot in self.slots))
        ]


def load(name: str = "digits") -> Vocabulary:
    """One of the SHIPPED vocabularies."""
    if name not in SHIPPED:
        raise ValueError(f"No vocabulary called '{name}' is shipped. There are: {', '.join(SHIPPED)}.")
    with open(f"{DATA}/vocabularies/{name}.json") as file:
        return Vocabulary.from_dict(json.load(file))


def prompt_path(name: str) -> str:
    """The shipped recording of a word or announcement: mono 16-bit WAV at PROMPT_RATE."""
    return f"{DATA}/prompts/{name}.wav"


def _random_below(limit: int, random_bytes: "Callable[[int], bytes]") -> int:
    while True:
        byte = random_bytes(1)[0]
        if byte < 256 - 256 % limit:  # the rest would favour the first words
            return byte % limit


def _check_name(text: object, what: str) -> None:
    """Words name recordings, so in any alphabet they must be harmless as file names."""
    if not isinstance(text, str) or not 1 <= len(text) <= MOST_LETTERS:
        raise ValueError(f"A {what} is text of 1 to {MOST_LETTERS} letters.")
    for letter in text:
        if letter <= "\xa0" and letter not in "abcdefghijklmnopqrstuvwxyz0123456789-_'":
            raise ValueError(f"The {what} {text!r} may hold only lower-case letters, digits, - _ and '.")
