"""Puts each change of a person's rights in the log: whose, what, and by which laptop."""

from voicebooth import events
from voicebooth.rules import card_owners, differences
from voicebooth.rules.person import Person
from voicebooth.site.audit import LONGEST_DETAIL
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.card_owners import Standing
    from voicebooth.rules.differences import Difference
    from voicebooth.site.audit import Audit
    from voicebooth.site.people import People
    from voicebooth.storage.store import Batch

_CARD_CHANGES = {"held": "given", "lost": "reported lost", "contested": "also claimed for someone else"}


class ChangeLog:
    """`note` each change after staging it, and `write` them all once they are committed."""

    def __init__(self, audit: "Audit", by: str) -> None:
        self._audit = audit
        self._by = by
        self._lines: list[tuple[str, int, str]] = []  # kind, person and detail

    def note(self, before: Person, after: Person) -> None:
        stays = after.exists and after.number == before.number
        if before.number and not stays:
            self._lines.append((events.PERSON_ERASED, before.number, self._by))
        if not after.exists:
            return
        if not (stays and before.exists):
            found = differences.of_person(Person(after.id, 0, {}), after)
            self._add(events.PERSON_ADDED, after.number, self._by, found)
            return
        found = differences.of_person(before, after)
        if found:
            self._add(events.PERSON_CHANGED, after.number, self._by, found)
        if before.voiceprint_digest and not after.voiceprint_digest:
            self._lines.append((events.VOICEPRINT_ERASED, after.number, self._by))

    def note_rule(self, kind: str, key: str, before: "dict[str, Any]", after: "dict[str, Any]") -> None:
        found = differences.of_rule(kind, before, after)
        if found:
            self._add(events.RULES_CHANGED, events.NOBODY, f"{self._by}: {kind[:-1]} {key}", found)

    def note_card(
        self, card: str, before: "Standing", after: "Standing", people: "People", batch: "Batch"
    ) -> None:
        """The whole number would be enough to copy the card, so only its end is logged."""
        if before == after:
            return
        ending = card.split(":")[-1][-3:]
        start, lines = f"{self._by}: card ending {ending} ", []
        change = _CARD_CHANGES.get(after["state"], "removed")
        for person_id in sorted(set(card_owners.owner_ids(before) + card_owners.owner_ids(after))):
            try:
                person = people.recover(person_id, batch)
            except DamagedRecord:
                continue
            if card_owners.is_owner(person, after):
                lines.append((events.PERSON_CHANGED, person.number, start + change))
            elif card_owners.is_owner(person, before):
                lines.append((events.PERSON_CHANGED, person.number, start + "removed"))
        self._lines += lines or [(events.RULES_CHANGED, events.NOBODY, start + change)]

    def write(self) -> None:
        lines, self._lines = self._lines, []
        for count, (kind, person, detail) in enumerate(lines, 1):
            self._audit.write(kind, person=person, detail=detail, durable=count == len(lines))

    def _add(self, kind: str, person: int, start: str, found: "list[Difference]") -> None:
        """What does not fit one event goes on in another."""
        detail, separator = start, ": "
        for difference in found:
            if detail != start and len(detail) + 2 + len(difference.text) > LONGEST_DETAIL:
                self._lines.append((kind, person, detail))
                kind = events.PERSON_CHANGED if person else kind
                detail, separator = start, ": "
            detail, separator = detail + separator + difference.text, ", "
        self._lines.append((kind, person, detail))
