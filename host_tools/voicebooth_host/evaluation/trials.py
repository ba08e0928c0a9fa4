"""Reads a folder of trials: enroll.csv, entries.csv, and key.csv for the report alone."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth.speech.vocabulary import PHRASE_WORDS
from voicebooth_host.text.sheets import sheets

KINDS = ("genuine", "stranger", "insider", "replay", "misspoken")

_HEADER_WITHIN = 20  # rows


@dataclass(frozen=True)
class Phrase:
    path: Path
    words: list[str]
    where: str


@dataclass
class Entry:
    name: str
    site: str
    person: str
    phrases: list[Phrase] = field(default_factory=list)


@dataclass(frozen=True)
class Truth:
    kind: str
    speaker: str


Enrollments = dict[str, dict[str, list[Phrase]]]  # by site, then by person


def read_trials(folder: Path) -> tuple[Enrollments, list[Entry]]:
    """Sites and people keep the spelling that they first have, whatever their letter case is later."""
    spellings: dict[str, str] = {}

    def name(text: str) -> str:
        return spellings.setdefault(_folded(text), text)

    sites: Enrollments = {}
    for where, (site, person, file, words) in _rows(folder / "enroll.csv", "site person file words"):
        phrase = _phrase(folder, file, words, where, whole=False)
        sites.setdefault(name(site), {}).setdefault(name(person), []).append(phrase)
    enrolled = [phrase for people in sites.values() for phrases in people.values() for phrase in phrases]
    known = Counter(word for phrase in enrolled for word in phrase.words)
    entries: dict[str, Entry] = {}
    for where, (label, site, person, file, words) in _rows(
        folder / "entries.csv", "entry site person file words"
    ):
        if name(site) not in sites:
            raise BoothError(INVALID, f"{where} names the site '{site}', which enroll.csv does not.")
        entry = entries.setdefault(label, Entry(label, name(site), name(person)))
        if (entry.site, entry.person) != (name(site), name(person)):
            raise BoothError(INVALID, f"{where}: entry {label} began as {entry.person} at {entry.site}.")
        entry.phrases.append(_phrase(folder, file, words, where, whole=True))
    if not entries:
        raise BoothError(INVALID, f"{folder / 'entries.csv'} has no entries.")
    _check_spelling(enrolled + [phrase for entry in entries.values() for phrase in entry.phrases], known)
    return sites, list(entries.values())


def _check_spelling(phrases: list[Phrase], known: Counter[str]) -> None:
    """A misspelled word would be taken for another word, and count as the matcher's error."""
    usual = [word for word, count in known.items() if count > 1]
    for phrase in phrases:
        for word in phrase.words:
            close = get_close_matches(word, usual, 1, 0.7) if known[word] < 2 else []
            if close or not known[word]:
                problem = "is enrolled only here" if known[word] else "is not a word in enroll.csv"
                guess = f" Is it '{close[0]}'?" if close else ""
                raise BoothError(INVALID, f"{phrase.where}: '{word}' {problem}.{guess}")


def read_key(folder: Path, entries: list[Entry]) -> dict[str, Truth]:
    key, spellings = {}, {_folded(entry.person): entry.person for entry in entries}
    for where, (name, kind, speaker) in _rows(folder / "key.csv", "entry kind speaker"):
        if kind.casefold() not in KINDS:
            raise BoothError(INVALID, f"{where}: '{kind}' is not one of {', '.join(KINDS)}.")
        key[name] = Truth(kind.casefold(), spellings.setdefault(_folded(speaker), speaker))
    if missing := [entry.name for entry in entries if entry.name not in key]:
        raise BoothError(INVALID, f"{folder / 'key.csv'} does not have entry {missing[0]}.")
    return key


def _folded(text: str) -> str:
    return normalize("NFC", text.casefold())


def _phrase(folder: Path, file: str, text: str, where: str, whole: bool) -> Phrase:
    """An enrollment may end on a shorter phrase, since its words need not be a multiple of four."""
    words = _folded(text).split()
    if len(words) > PHRASE_WORDS or (whole and len(words) < PHRASE_WORDS):
        raise BoothError(INVALID, f"{where}: '{text}' is not {PHRASE_WORDS} words.")
    return Phrase(folder / file.replace("\\", "/"), words, where)


def _rows(path: Path, headings: str) -> list[tuple[str, list[str]]]:
    """Where each row is, and its cells in the order of `headings`."""
    wanted = headings.split()
    if not path.is_file():
        raise BoothError(NOT_FOUND, f"There is no {path.name} in {path.parent}.")
    for _, sheet in sheets(path.read_bytes())[0]:
        try:
            top = ([cell.casefold() for cell in cells] for _, cells in islice(sheet, _HEADER_WITHIN))
            names = next((row for row in top if set(wanted) <= set(row)), None)
        except BoothError:
            continue  # split at the wrong separator
        if names:
            places = [names.index(name) for name in wanted]
            rows = [(f"{path.name}, line {line}", cells) for line, cells in sheet]
            return [(where, _filled(cells, places, wanted, where)) for where, cells in rows]
    raise BoothError(INVALID, f"{path} needs a header row with the columns {', '.join(wanted)}.")


def _filled(cells: list[str], places: list[int], wanted: list[str], where: str) -> list[str]:
    for place, name in zip(places, wanted):
        if place >= len(cells) or not cells[place]:
            raise BoothError(INVALID, f"{where}: the {name} is missing.")
    return [cells[place] for place in places]
