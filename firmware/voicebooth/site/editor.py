"""An admin's changes to people: checked, signed with this booth's mark, and stored."""

from voicebooth.errors import CONFLICT, INVALID, TOO_LARGE, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import GROUP, MAX_GROUPS, MAX_PEOPLE, check_fields, check_id, check_validity
from voicebooth.rules.pin_codes import check_pin
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.merge import Author
    from voicebooth.rules.person import Person
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.pin_hashes import PinHashes
    from voicebooth.site.shared_tables import SharedTable


def check_room(people: int) -> None:
    if people > MAX_PEOPLE:
        raise BoothError(TOO_LARGE, f"A booth holds at most {MAX_PEOPLE} people.")


def _forget_ended_pass(author: "Author", person: "Person") -> None:
    """A pass limits entry by PIN alone, even once it has ended, until an admin allows that anew."""
    if 0 < person.pass_until <= max(author.now, person.pass_from):
        author.set(person.record, "pass", [0, 0])


class Editor:
    def __init__(
        self,
        people: "People",
        pin_hashes: "PinHashes",
        schedules: "SharedTable",
        groups: "SharedTable",
        identity: "Identity",
    ) -> None:
        self._people = people
        self._pin_hashes = pin_hashes
        self._schedules = schedules
        self._groups = groups
        self._identity = identity

    def add(self, person_id: str, fields: "dict[str, Any]", pin: str = "") -> "Person":
        """Does nothing if exactly this person is there already. Like the rest, returns them as they were."""
        person = self._people.recover(check_id(person_id))
        changed = self.apply(self._identity.author(), person, fields, pin)
        if person.number and changed:
            raise BoothError(CONFLICT, f"The ID {person_id} already belongs to {person.name or 'someone'}.")
        if not person.number:
            check_room(self._people.count() + 1)
            self._people.save(person)
        return person

    def change(self, person_id: str, fields: "dict[str, Any]") -> "Person":
        person = self._people.require_to_change(person_id)
        author = self._identity.author()
        changed = self.apply(author, person, fields)
        # A value that this booth has already must still meet any other that it has not heard of.
        for name, value in check_fields(fields).items():
            if name not in changed and name != "groups":
                author.set(person.record, name, value)
        if fields.get("pin_only") and "pin_only" not in changed:
            _forget_ended_pass(author, person)
        self._people.save(person)
        return person

    def apply(
        self, author: "Author", person: "Person", fields: "dict[str, Any]", pin: str = ""
    ) -> "list[str]":
        """Change a slot's record in memory, filling it if it is empty. Returns the names of what changed.

        Only what differs is written. The person's attributes stay as they were read.
        """
        fields = check_fields(fields)
        record = person.record
        changed = [name for name in sorted(fields) if fields[name] != getattr(person, name)]
        if "valid_from" in changed or "valid_until" in changed:
            check_validity(
                fields.get("valid_from", person.valid_from), fields.get("valid_until", person.valid_until)
            )
        if "schedule" in changed and fields["schedule"]:
            self._schedules.require(fields["schedule"])
        for name in changed:
            if name == "groups":
                for group in set(fields[name]) ^ set(person.groups):
                    self._set_member(author, person, group, group in fields[name])
            else:
                author.set(record, name, fields[name])
        if "pin_only" in changed and fields["pin_only"]:
            _forget_ended_pass(author, person)
        if not person.exists:
            author.add(record)
            author.set(record, "name", fields.get("name", ""))
            merge.raise_mark(record, "home", {self._identity.booth(): 1})
            changed.append("id")
        if pin != "" and not self._pin_hashes.matches(person.pin, person.id, check_pin(pin, person.id)):
            self._set_pin(author, person, pin, duress=False)
            changed.append("pin")
        return changed

    def apply_membership(self, author: "Author", person: "Person", group: str, member: bool) -> None:
        """In memory, as `apply`. It is written even if it is so already."""
        if member and group not in person.groups and len(person.groups) >= MAX_GROUPS:
            raise BoothError(TOO_LARGE, f"{person.id} is in {MAX_GROUPS} groups already, which is the most.")
        self._set_member(author, person, group, member)

    def _set_member(self, author: "Author", person: "Person", group: str, member: bool) -> None:
        if member:
            self._groups.require(group)
            if not person.grouped:
                author.set(person.record, "grouped", True)
        author.set(person.record, GROUP + group, member)

    def set_pin(self, person_id: str, pin: str, duress: bool = False) -> "Person":
        """An empty PIN removes it."""
        person = self._people.require_to_change(person_id)
        self._set_pin(self._identity.author(), person, pin and check_pin(pin, person_id), duress)
        self._people.save(person)
        return person

    def _set_pin(self, author: "Author", person: "Person", pin: str, duress: bool) -> None:
        hashes = self._pin_hashes
        if pin and hashes.matches(person.pin if duress else person.duress_pin, person.id, pin):
            raise BoothError(INVALID, "The duress PIN must differ from the usual PIN.")
        author.set(person.record, "duress_pin" if duress else "pin", pin and hashes.hash(person.id, pin))

    def erase(self, person_id: str) -> int:
        """Leaves only a tombstone. Returns the number that they had, or 0 if there was nobody."""
        people = self._people
        try:
            person, author = people.recover(check_id(person_id)), self._identity.author()
            if not person.number:
                return 0
        except DamagedRecord:  # theirs, or a tombstone that would block the ID for good
            person, author = people.salvage(person_id), self._identity.new_author()
        person.record = author.erased(person.record)
        people.save(person)
        return person.number
