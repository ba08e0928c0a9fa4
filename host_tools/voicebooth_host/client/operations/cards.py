"""Cards. A number may be given as it is printed, and comes back in its stored form."""

from collections.abc import Iterator
from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Card(TypedDict):
    card: str
    state: str  # held, lost, removed, contested, damaged or unknown
    ids: list[str]  # of those who claim it


class Listed(Card):
    here: bool  # its owner is one of this booth's people


class Changed(Card):
    warnings: list[str]


def get(booth: Booth, card: str) -> Card:
    return cast(Card, booth.call("cards.get", card=card))


def get_all(booth: Booth) -> Iterator[Listed]:
    after = ""
    while True:
        page = booth.call("cards.list", after=after)
        yield from cast(list[Listed], page["cards"])
        if not (after := page["next"]):
            return


def give(booth: Booth, person_id: str, card: str, found: bool) -> Changed:
    return cast(Changed, booth.call("cards.give", id=person_id, card=card, found=found))


def remove(booth: Booth, person_id: str, card: str) -> Changed:
    """With no number, their only card. So too for `mark_lost`."""
    return cast(Changed, booth.call("cards.remove", id=person_id, card=card))


def mark_lost(booth: Booth, person_id: str, card: str) -> Changed:
    return cast(Changed, booth.call("cards.mark_lost", id=person_id, card=card))


def listen(booth: Booth, token: str) -> str:
    """The card shown since the first call with this token, or nothing yet. Call it every second or sooner."""
    return cast(str, booth.call("cards.listen", token=token)["card"])
