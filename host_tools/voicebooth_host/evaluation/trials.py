"""Reads a folder of trials: enroll.csv, entries.csv, and key.csv for the report alone."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth.speech.vocabulary import PHRASE_WORDS
from voicebooth_host.text.sheets import sheets

KINDS = ("genuine", "stranger", "insider", "replay", "misspoken")

_HEADER_WITHIN = 20  # rows


@dataclass(frozen=True)
class Phrase:
    path: Path
    words: list[str]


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


def read_enrollments(folder: Path) -> Enrollments:
    sites: Enrollments = defaultdict(lambda: defaultdict(list))
    for where, (site, person, file, words) in _rows(folder / "enroll.csv", "site person file words"):
        sites[site][person].append(_phrase(folder, file, words, where, whole=False))
    return {site: dict(people) for site, people in sites.items()}


def read_entries(folder: Path) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for where, (name, site, person, file, words) in _rows(
        folder / "entries.csv", "entry site person file words"
    ):
        entry = entries.setdefault(name, Entry(name, site, person))
        if (entry.site, entry.person) != (site, person):
            raise BoothError(INVALID, f"{where}: entry {name} began as {entry.person} at {entry.site}.")
        entry.phrases.append(_phrase(folder, file, words, where, whole=True))
    return list(entries.values())


def read_key(folder: Path, entries: list[Entry]) -> dict[str, Truth]:
    key = {}
    for where, (name, kind, speaker) in _rows(folder / "key.csv", "entry kind speaker"):
        if kind.casefold() not in KINDS:
            raise BoothError(INVALID, f"{where}: '{kind}' is not one of {', '.join(KINDS)}.")
        key[name] = Truth(kind.casefold(), speaker)
    if missing := [entry.name for entry in entries if entry.name not in key]:
        raise BoothError(INVALID, f"{folder / 'key.csv'} does not have entry {missing[0]}.")
    return key


def _phrase(folder: Path, file: str, text: str, where: str, whole: bool) -> Phrase:
    """An enrollment may end on a shorter phrase, since its words need not be a multiple of four."""
    words = text.casefold().split()
    if len(words) > PHRASE_WORDS or (whole and len(words) < PHRASE_WORDS):
        raise BoothError(INVALID, f"{where}: '{text}' is not {PHRASE_WORDS} words.")
    return Phrase(folder / file.replace("\\", "/"), words)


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
