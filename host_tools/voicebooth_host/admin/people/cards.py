"""Giving cards, taking them away, and learning one at the reader."""

import secrets
import time
from collections.abc import Iterable

from voicebooth.errors import FORBIDDEN, NOT_FOUND, BoothError
from voicebooth.rules.card_owners import CONTESTED, DAMAGED, HELD, LOST
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, cards
from voicebooth_host.client.operations.cards import Changed, Listed

LEARN_SECONDS = 60
_POLL_SECONDS = 0.2
_STATES = {
    HELD: "in use",
    LOST: "reported lost",
    CONTESTED: "given to two people, so it admits neither",
    "unknown": "never given to anybody",
    DAMAGED: "damaged record: add the card again",
}


def state_text(state: str) -> str:
    return _STATES.get(state, state)


def give(client: Client, person_id: str, printed: str, ask: Ask) -> Outcome[Changed]:
    before = cards.get(client, printed)
    found = before["state"] in (LOST, DAMAGED)
    if found:
        doubt = "was" if before["state"] == LOST else "has a damaged record, and may have been"
        ask(f"The card {before['card']} {doubt} reported lost. Whoever had it meanwhile may have copied it.")
    card = cards.give(client, person_id, before["card"], found)
    return Outcome(card, card["warnings"])


def remove(client: Client, person_id: str, printed: str) -> Outcome[Changed]:
    return Outcome(cards.remove(client, person_id, printed))


def mark_lost(client: Client, person_id: str, printed: str) -> Outcome[Changed]:
    return Outcome(cards.mark_lost(client, person_id, printed))


def learn(booth: Booth, seconds: float = LEARN_SECONDS) -> str:
    """The number of the next card that is shown to the booth's reader."""
    token, give_up_at = secrets.token_hex(8), time.monotonic() + seconds
    while not (card := cards.listen(booth, token)):
        if time.monotonic() >= give_up_at:
            raise BoothError(
                NOT_FOUND, f"No card was shown in {seconds:g} s. `voicebooth-pi doctor` checks the reader."
            )
        time.sleep(_POLL_SECONDS)
    return card


def for_export(booth: Booth) -> dict[str, list[str]]:
    """None for a role that may list people but not their cards."""
    try:
        return held_by_id(cards.get_all(booth))
    except BoothError as error:
        if error.code != FORBIDDEN:
            raise
        return {}


def held_by_id(every_card: Iterable[Listed]) -> dict[str, list[str]]:
    """The cards that work, of the people at the booth."""
    held: dict[str, list[str]] = {}
    for card in every_card:
        if card["state"] == HELD and card["here"]:
            held.setdefault(card["ids"][0], []).append(card["card"])
    return held
