"""Runs a folder of trials. Every entry starts from the state just after enrollment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from voicebooth.speech.evidence import MOST_PHRASES
from voicebooth_host.audio.files import read_audio
from voicebooth_host.evaluation.site import Site, answer
from voicebooth_host.evaluation.trials import Enrollments, Entry

UNSCORED = -1e9


@dataclass(frozen=True)
class Result:
    entry: str
    accepted: bool
    phrases: int
    first_score: float


def enroll_sites(
    enrollments: Enrollments, new_site: Callable[[], Site], show: Callable[[int, int], None]
) -> dict[str, Site]:
    sites = {name: new_site() for name in enrollments}
    people = [(name, person) for name in enrollments for person in sorted(enrollments[name])]
    for done, (name, person) in enumerate(people, 1):
        phrases = enrollments[name][person]
        sites[name].enroll(
            person, ((phrase.words, read_audio(phrase.path, sites[name].rate)) for phrase in phrases)
        )
        show(done, len(people))
    return sites


def run_entries(
    entries: list[Entry], sites: dict[str, Site], show: Callable[[int, int], None]
) -> list[Result]:
    # One visit's recordings serve many claims, so those run together and the files are read once.
    read = lru_cache(2 * MOST_PHRASES)(read_audio)
    results = {}
    for done, entry in enumerate(sorted(entries, key=lambda entry: entry.phrases[0].path), 1):
        site = sites[entry.site]
        attempt, first_score, heard = site.attempt(entry.person), UNSCORED, 0
        for phrase in entry.phrases[:MOST_PHRASES]:
            answer(attempt, phrase.words, read(phrase.path, site.rate), site.rate)
            heard += 1
            if heard == 1 and attempt.scores and attempt.number is not None:
                first_score = attempt.scores[0]
            if attempt.over:
                break
        results[entry.name] = Result(entry.name, attempt.accepted, heard, first_score)
        show(done, len(entries))
    return [results[entry.name] for entry in entries]
