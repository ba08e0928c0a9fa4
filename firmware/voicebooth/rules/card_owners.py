"""Whose a card is. Each card has a record of its own at every booth, so two claims to it always meet.

Of values in conflict the narrower holds: lost beats found, a removal beats a gift, and two owners are none.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.merge import Record
    from voicebooth.rules.person import Person

    Standing = dict[str, Any]  # "state" and "owners". Empty for a card that was never given.

MAX_CARDS = 8  # of one person
HELD, LOST, REMOVED, CONTESTED = "held", "lost", "removed", "contested"
DAMAGED = "damaged"  # a booth has lost both copies of its record


def standing(versions: "dict[str, list[Any]]") -> "Standing":
    if not versions:
        return {}
    named = versions.get("owner", [])
    owners = sorted(named) if all(named) else []
    if any(versions.get("lost", [])):
        return {"state": LOST, "owners": owners}
    return {"state": CONTESTED if len(owners) > 1 else HELD if owners else REMOVED, "owners": owners}


def owner_marks(person: "Person") -> "list[str]":
    """These name the person and not just their ID, whose next owner must not inherit a card."""
    return sorted([f"{person.id}/{author}/{tick}" for author, tick in person.record.get("added", {}).items()])


def is_owner(person: "Person", card: "Standing") -> bool:
    return any(mark in card.get("owners", ()) for mark in owner_marks(person))


def owner_ids(card: "Standing") -> "list[str]":
    return sorted({mark.split("/")[0] for mark in card.get("owners", ())})


def was_erased(mark: str, record: "Record") -> bool:
    """`record` is whatever is stored under the mark's ID."""
    _, author, tick = mark.split("/")
    return bool(int(tick) <= record.get("gone", {}).get(author, -1))
