"""An admin's changes to people: checked, signed with this booth's mark, and stored."""

from voicebooth.errors import CONFLICT, INVALID, TOO_LARGE, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import MAX_PEOPLE, check_fields, check_id, check_validity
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

    def add(self, person_id: str, fields: "dict[str, Any]", pin: str = "") -> "list[str]":
        """Returns the names of what was set: none if exactly this person is there already."""
        person = self._people.slot(check_id(person_id))
        changed = self.apply(self._identity.author(), person, fields, pin)
        if person.number and changed:
            raise BoothError(CONFLICT, f"The ID {person_id} already belongs to {person.name or 'someone'}.")
        if not person.number:
            check_room(self._people.count() + 1)
            self._people.save(person)
        return changed

    def change(self, person_id: str, fields: "dict[str, Any]") -> "list[str]":
        person = self._people.require(person_id)
        author = self._identity.author()
        changed = self.apply(author, person, fields)
        if fields.get("enabled") is False:
            # Even if they are disabled here, it must beat an enabling that this booth has not heard of.
            author.mark(person.record, "disabled")
        self._people.save(person)
        return changed

    def apply(
        self, author: "Author", person: "Person", fields: "dict[str, Any]", pin: str = ""
    ) -> "list[str]":
        """Change a slot's record in memory, filling it if it is empty. Returns the names of what changed."""
        fields = check_fields(fields)
        check_validity(
            fields.get("valid_from", person.valid_from), fields.get("valid_until", person.valid_until)
        )
        record = person.record
        changed = [name for name in sorted(fields) if fields[name] != getattr(person, name)]
        if "schedule" in changed and fields["schedule"]:
            self._schedules.require(fields["schedule"])
        for group in fields.get("groups", []):
            if group not in person.groups:
                self._groups.require(group)
        for name in changed:
            if name != "enabled":
                author.set(record, name, fields[name])
            elif fields[name]:
                merge.raise_mark(record, "enabled", merge.mark(record, "disabled"))
            else:
                author.mark(record, "disabled")
        if not person.number:
            author.set(record, "name", fields.get("name", ""))
            author.mark(record, "added")
            changed.append("id")
        if pin != "" and not self._pin_hashes.matches(person.pin, person.id, check_pin(pin, person.id)):
            self._set_pin(author, person, pin, duress=False)
            changed.append("pin")
        return changed

    def set_pin(self, person_id: str, pin: str, duress: bool = False) -> None:
        """An empty PIN removes it."""
        person = self._people.require(person_id)
        self._set_pin(self._identity.author(), person, pin and check_pin(pin, person_id), duress)
        self._people.save(person)

    def _set_pin(self, author: "Author", person: "Person", pin: str, duress: bool) -> None:
        hashes = self._pin_hashes
        if pin and hashes.matches(person.pin if duress else person.duress_pin, person.id, pin):
            raise BoothError(INVALID, "The duress PIN must differ from the usual PIN.")
        author.set(person.record, "duress_pin" if duress else "pin", pin and hashes.hash(person.id, pin))

    def give_pass(self, person_id: str, hours: int) -> None:
        """Entry by PIN alone, from now. No hours ends the pass."""
        person = self._people.require(person_id)
        author = self._identity.author()
        if hours and not person.pin:
            raise BoothError(CONFLICT, f"A pass is used with a PIN, and {person_id} has none. Set one first.")
        if hours and not author.now:
            raise BoothError(
                CONFLICT, "A pass could not expire, because the booth's clock is not set. Set it first."
            )
        author.set(person.record, "pass_until", author.now + hours * 3600 if hours else 0)
        self._people.save(person)

    def erase(self, person_id: str) -> int:
        """Leaves only a tombstone. Returns the number that they had, or 0 if there was nobody."""
        people = self._people
        try:
            person = people.slot(check_id(person_id))
            if not person.number:
                return 0
        except DamagedRecord:  # theirs, or a tombstone that would block the ID for good
            person = people.salvage(person_id)
        person.record = self._identity.author().erased(person.record)
        people.save(person)
        return person.number
