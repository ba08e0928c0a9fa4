"""Where cards are stored: a shared record for each, and this booth's own list of them by ID."""

from voicebooth.rules.card_owners import CONTESTED, DAMAGED, HELD, LOST, is_owner, owner_ids
from voicebooth.rules.shared_rules import settled
from voicebooth.site.shared_tables import SharedTable
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.card_owners import Standing
    from voicebooth.rules.merge import Record
    from voicebooth.rules.person import Person
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.storage.store import Batch, Store

CARDS = "cards"
BY_ID = "cards_by_id"  # only says where to look, so it gives nobody a right
_OBJECTIONS = {HELD: "", LOST: "lost_card", CONTESTED: "contested_card"}


class Cards(SharedTable):
    def __init__(self, store: "Store", identity: "Identity", people: "People") -> None:
        super().__init__(store, identity, "card")
        self._people = people

    def standing(self, card: str, batch: "Batch | None" = None) -> "Standing":
        """Damage is a state here, and such a card has no owner."""
        try:
            return settled(CARDS, self.record(card, batch))
        except DamagedRecord:
            return {"state": DAMAGED, "owners": []}

    def examine(self, card: str) -> "tuple[Person | None, str]":
        """Whose it is, and what speaks against it: a key of events.REASONS, or nothing."""
        standing = self.standing(card)
        if standing.get("state") == DAMAGED:
            return None, "damaged_record"
        objection = _OBJECTIONS.get(standing.get("state", ""), "unknown_card")
        ids = owner_ids(standing)
        try:
            person = self._people.find(ids[0]) if len(ids) == 1 else None
        except DamagedRecord:
            return None, objection or "damaged_record"
        if person and is_owner(person, standing):
            return person, objection
        return None, objection or "unknown_card"

    def of(self, person: "Person", batch: "Batch | None" = None) -> "list[tuple[str, str]]":
        """Each of their cards with its state, in the order in which this booth heard of them."""
        found = [(card, self.standing(card, batch)) for card in self._listed(person.id, batch)]
        return [(card, one["state"]) for card, one in found if is_owner(person, one)]

    def held_by(self, person: "Person", batch: "Batch | None" = None) -> "list[str]":
        """Those that work."""
        return [card for card, state in self.of(person, batch) if state == HELD]

    def described(self, card: str) -> "dict[str, Any]":
        standing = self.standing(card)
        return {"card": card, "state": standing.get("state", "unknown"), "ids": owner_ids(standing)}

    def stage(self, batch: "Batch", name: str, record: "Record") -> None:
        before, after = owner_ids(self.standing(name, batch)), owner_ids(settled(CARDS, record))
        super().stage(batch, name, record)
        for person_id in set(before + after):
            listed = self._listed(person_id, batch)
            if person_id not in after:
                listed = [card for card in listed if card != name]
            elif name not in listed:
                listed.append(name)
            self._stage_list(batch, person_id, listed)
            self._people.tell_watchers(person_id)

    def mend_list(self, person_id: str) -> None:
        with self._store.batch() as batch:
            self._stage_list(batch, person_id, self._listed(person_id, batch))

    def _listed(self, person_id: str, batch: "Batch | None") -> "list[str]":
        tables = batch or self._store
        try:
            listed: list[str] = tables.get(BY_ID, person_id, [])
        except DamagedRecord:
            every = tables.keys(CARDS)
            return [card for card in every if person_id in owner_ids(self.standing(card, batch))]
        return listed

    def _stage_list(self, batch: "Batch", person_id: str, listed: "list[str]") -> None:
        if listed:
            batch.put(BY_ID, person_id, listed)
        else:
            batch.delete(BY_ID, person_id)
