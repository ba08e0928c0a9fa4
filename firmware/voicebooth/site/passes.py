"""Passes: entry by PIN alone between two moments. A visitor is a person who has nothing else."""

import asyncio

from voicebooth.errors import CONFLICT, INVALID, BoothError
from voicebooth.rules import merge
from voicebooth.rules.dates import DAY_SECONDS
from voicebooth.rules.person import ENDED_PASS, LONGEST_PASS_DAYS, check_id, voice_digest
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.clock import FREELY_BACK_SECONDS
from voicebooth.site.editor import check_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.editor import Editor
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People

FARTHEST_START_DAYS = 366


class Passes:
    def __init__(
        self, people: "People", editor: "Editor", identity: "Identity", clock: "SiteClock", audit: "Audit"
    ) -> None:
        self._people = people
        self._editor = editor
        self._identity = identity
        self._clock = clock
        self._audit = audit

    def span(self, start: int, until: int, hours: int) -> "list[int]":
        """From `start`, or else now, to `until` or for some hours. All are Unix times."""
        now = self._clock.now()
        if now is None:
            raise BoothError(
                CONFLICT, "A pass could not expire, because the booth's clock is not set. Set it first."
            )
        if bool(until) == bool(hours):
            raise BoothError(INVALID, "A pass needs either a length or an end.")
        start = start or now
        until = until or start + hours * 3600
        if until <= max(start, now):
            raise BoothError(INVALID, "That pass would end before it begins, or has ended already.")
        if until - start > LONGEST_PASS_DAYS * DAY_SECONDS or start - now > FARTHEST_START_DAYS * DAY_SECONDS:
            raise BoothError(
                INVALID, f"A pass begins within a year, and lasts {LONGEST_PASS_DAYS} days at most."
            )
        return [start, until]

    def is_visitor(self, person_id: str) -> bool:
        """Not once a manager has given them a lasting way in."""
        person = self._people.require_to_change(person_id)
        return person.visitor and not (person.pin_only or voice_digest(person.record))

    def was_erased(self, person_id: str) -> bool:
        person = self._people.recover(check_id(person_id))
        return bool(person.record) and not person.exists

    def give(self, person_id: str, span: "list[int]") -> "Person":
        """Like the rest, returns them as they were."""
        person = self._people.require_to_change(person_id)
        if not person.pin:
            raise BoothError(CONFLICT, f"A pass is used with a PIN, and {person_id} has none. Set one first.")
        self._write(person, span)
        return person

    def end(self, person_id: str) -> "Person":
        person = self._people.require_to_change(person_id)
        self._write(person, list(ENDED_PASS) if person.pass_until else [0, 0])
        return person

    def add_visitor(self, person_id: str, fields: "dict[str, Any]", pin: str, span: "list[int]") -> "Person":
        """In one commit, so that nobody is left without the end."""
        person = self._people.recover(check_id(person_id))
        if person.number:
            raise BoothError(CONFLICT, f"The ID {person_id} already belongs to {person.name or 'someone'}.")
        if not pin or fields.get("pin_only"):
            raise BoothError(INVALID, "A visitor needs a PIN, and cannot be PIN-only for good.")
        check_room(self._people.count() + 1)
        author = self._identity.author()
        self._editor.apply(author, person, fields, pin)
        author.set(person.record, "visitor", True)
        self._write(person, span)
        return person

    async def end_those_given_after(self, now: int, by: str) -> "list[str]":
        """For a clock that was ahead: they would come to life when their day came. Returns the IDs."""
        ended = []
        for person in self._people.everyone():
            is_to_come = person.pass_until > max(now, person.pass_from)
            if is_to_come and merge.written_at(person.record, "pass") > now + FREELY_BACK_SECONDS:
                self._write(person, list(ENDED_PASS))
                changes = ChangeLog(self._audit, by + ": clock turned back")
                changes.note(person, person.reread())
                changes.write()
                ended.append(person.id)
            await asyncio.sleep(0)
        return ended

    def _write(self, person: "Person", span: "list[int]") -> None:
        author = self._identity.author()
        author.set(person.record, "pass", span)
        if person.pin_only and span[1]:
            author.set(person.record, "pin_only", False)
        self._people.save(person)
