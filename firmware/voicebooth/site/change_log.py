"""Puts each change of a person's rights in the log: whose, what, and by which laptop."""

from voicebooth import events
from voicebooth.rules import differences
from voicebooth.rules.person import Person
from voicebooth.site.audit import LONGEST_DETAIL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.differences import Difference
    from voicebooth.site.audit import Audit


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
