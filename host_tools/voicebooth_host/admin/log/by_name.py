"""Whose events an admin means."""

from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth.rules.dates import is_digits
from voicebooth.rules.search import folded
from voicebooth_host.client.operations import Booth, people
from voicebooth_host.client.operations.people import Summary
from voicebooth_host.text.wording import some_of, who


def find_person(booth: Booth, typed: str) -> Summary:
    """By ID, or by as much of a name as fits one person alone."""
    wanted = " ".join(typed.split())
    if is_digits(wanted):
        return people.get(booth, wanted)
    words = folded(wanted).split()
    # The booth's search also looks at groups, which are nobody's name.
    named = [(person, folded(person["name"])) for person in people.page(booth, wanted)["people"]]
    exact = [person for person, name in named if sorted(name.split()) == sorted(words)]
    found = exact or [person for person, name in named if all(word in name for word in words)]
    if not found:
        raise BoothError(NOT_FOUND, f"Nobody is called {wanted[:80]!r}.")
    if len(found) > 1:
        fitting = some_of(list(map(who, found)), most=5)
        raise BoothError(INVALID, f"{wanted[:80]!r} fits {fitting}. Give more of the name, or the ID.")
    return found[0]
