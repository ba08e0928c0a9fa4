"""An admin's changes to cards. Each counts as an act at the next sync, even if it was so already."""

from voicebooth.errors import CONFLICT, INVALID, NOT_FOUND, STALE, TOO_LARGE, BoothError
from voicebooth.rules import card_owners
from voicebooth.rules.card_owners import CONTESTED, DAMAGED, HELD, LOST, MAX_CARDS
from voicebooth.rules.cards import parse
from voicebooth.rules.person import check_id
from voicebooth.site.change_log import ChangeLog
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.cards import Cards
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.storage.store import Batch, Store


class CardEditor:
    def __init__(
        self, store: "Store", cards: "Cards", people: "People", identity: "Identity", audit: "Audit"
    ) -> None:
        self._store = store
        self._cards = cards
        self._people = people
        self._identity = identity
        self._audit = audit

    def give(self, person_id: str, printed: str, found: bool, by: str) -> "dict[str, Any]":
        """Only `found` lifts a report of loss."""
        person, card = self._people.require(person_id), parse(printed)
        standing, warnings = self._cards.standing(card), []
        state, is_theirs = standing.get("state"), card_owners.is_owner(person, standing)
        if state in (LOST, DAMAGED) and not found:
            doubt = "was" if state == LOST else "has a damaged record, and may have been"
            raise BoothError(CONFLICT, f"The card {card} {doubt} reported lost. Add it as found, if it is.")
        if state == CONTESTED:
            ids = " and ".join(card_owners.owner_ids(standing))
            warnings.append(f"The card {card} was claimed for {ids}. It now belongs to {person_id} alone.")
        elif not is_theirs:
            self._check_free(card, standing.get("owners", []))
        if not is_theirs:
            _check_room(person, len(self._cards.of(person)) + 1)
        fields: dict[str, object] = {"owner": card_owners.owner_marks(person)[0]}
        if found:
            fields["lost"] = False
        return dict(self._change(card, fields, by), warnings=warnings)

    def remove(self, person_id: str, printed: str, by: str) -> "dict[str, Any]":
        return dict(self._change(self._theirs(person_id, printed), {"owner": ""}, by), warnings=[])

    def mark_lost(self, person_id: str, printed: str, by: str) -> "dict[str, Any]":
        return dict(self._change(self._theirs(person_id, printed), {"lost": True}, by), warnings=[])

    def remove_all(self, person_id: str) -> None:
        """Before an erasure, so that no card's record names them any more."""
        try:
            person = self._people.recover(check_id(person_id))
        except DamagedRecord:
            return  # their cards admit nobody once they are erased
        with self._store.batch() as batch:
            for card, _ in self._cards.of(person):
                self._stage(batch, card, {"owner": ""}, None)

    def stage_listed(self, batch: "Batch", person: "Person", change: object, changes: ChangeLog) -> bool:
        """A staff list's row: the cards that its preview saw, and those wanted. False if they are so already.

        A list gives only cards that nobody ever had, for it may be older than a loss or a removal.
        """
        if not (isinstance(change, list) and len(change) == 2 and all(type(one) is list for one in change)):
            raise BoothError(INVALID, "Cards are two lists: those that were shown, and those wanted.")
        shown, wanted = ({parse(card) for card in cards} for cards in change)
        held = set(self._cards.held_by(person, batch))
        if held == wanted:
            return False
        if held != shown or any(self._cards.standing(card, batch) for card in wanted - held):
            raise BoothError(STALE, "A card was given, lost or removed after the preview. Preview it again.")
        _check_room(person, len(wanted))
        for card in sorted(held ^ wanted):
            owner = card_owners.owner_marks(person)[0] if card in wanted else ""
            self._stage(batch, card, {"owner": owner}, changes)
        return True

    def _check_free(self, card: str, owners: "list[str]") -> None:
        for mark in owners:
            slot = self._people.recover(mark.split("/")[0])
            if not card_owners.was_erased(mark, slot.record):
                name = slot.name if mark in card_owners.owner_marks(slot) else "at another booth"
                who = f"{slot.id} {name}".strip()
                raise BoothError(CONFLICT, f"The card {card} belongs to {who}. Remove it from them first.")

    def _theirs(self, person_id: str, printed: str) -> str:
        """With no number, their only card. With one, they need not be known at this booth."""
        if printed:
            card = parse(printed)
            if check_id(person_id) not in card_owners.owner_ids(self._cards.standing(card)):
                raise BoothError(NOT_FOUND, f"This booth knows of no card {card} of {person_id}.")
            return card
        cards = self._cards.of(self._people.require_to_change(person_id))
        numbers = [card for card, state in cards if state == HELD] or [card for card, _ in cards]
        if not numbers:
            raise BoothError(NOT_FOUND, f"This booth knows of no card of {person_id}.")
        if len(numbers) > 1:
            raise BoothError(INVALID, f"{person_id} has several cards. Say which: {', '.join(numbers)}.")
        return numbers[0]

    def _change(self, card: str, fields: "dict[str, object]", by: str) -> "dict[str, Any]":
        changes = ChangeLog(self._audit, by)
        with self._store.batch() as batch:
            self._stage(batch, card, fields, changes)
        changes.write()
        return self._cards.described(card)

    def _stage(
        self, batch: "Batch", card: str, fields: "dict[str, object]", changes: "ChangeLog | None"
    ) -> None:
        before = self._cards.standing(card, batch)
        try:
            record, author = self._cards.record(card, batch), self._identity.author()
        except DamagedRecord:
            record, author = {}, self._identity.new_author()
        for name, value in fields.items():
            author.set(record, name, value)
        self._cards.stage(batch, card, record)
        if changes:
            changes.note_card(card, before, self._cards.standing(card, batch), self._people, batch)


def _check_room(person: "Person", cards: int) -> None:
    if cards > MAX_CARDS:
        raise BoothError(TOO_LARGE, f"A person has at most {MAX_CARDS} cards. Remove one of {person.id}.")
