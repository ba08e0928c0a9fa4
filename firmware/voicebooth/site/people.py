"""Where people are stored. Each is read from the disk when needed, and written by `stage` alone."""

from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth.rules import merge
from voicebooth.rules.dates import is_digits
from voicebooth.rules.person import LONGEST_ID, Person, check_id
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from voicebooth.hardware import RandomBytes
    from voicebooth.site.notices import Notices
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.records import Records
    from voicebooth.storage.store import Batch, Store

PEOPLE = "people"  # by ID
ERASED = "erased"  # tombstones, by ID
# A second copy of each person and tombstone, by ID. A change that no other booth has heard of, such as a
# disabling, must outlive one damaged file.
SPARE = "people_spare"
NUMBERS = "numbers"  # IDs, by number

HIGHEST_NUMBER = 999_999_999  # a small integer on MicroPython


def row_of(person: Person) -> "dict[str, Any]":
    return {
        "number": person.number,
        "record": person.record,
        "voiceprint": person.voiceprint_digest,
        "undated": person.undated,
        "lapsed": person.lapsed,
    }


def _from_row(person_id: str, row: "dict[str, Any]") -> Person:
    return Person(person_id, row["number"], row["record"], row["voiceprint"], row["undated"], row["lapsed"])


class People:
    def __init__(
        self, store: "Store", voiceprints: "Voiceprints", notices: "Notices", random_bytes: "RandomBytes"
    ) -> None:
        self._store = store
        self._voiceprints = voiceprints
        self._notices = notices
        self._random_bytes = random_bytes
        self._watchers: list[Callable[[str], None]] = []

    def watch(self, on_change: "Callable[[str], None]") -> None:
        """It is called with the ID of each person staged, or with "" when anybody may have changed."""
        self._watchers.append(on_change)

    def committed(self) -> None:
        """Call after a batch that stayed open over an await: what was read meanwhile is out of date."""
        self._voiceprints.forget_numbers()
        self.tell_watchers("")

    def ids(self) -> "list[str]":
        return self._store.keys(PEOPLE)

    def erased_ids(self) -> "list[str]":
        return self._store.keys(ERASED)

    def everyone(self) -> "Iterator[Person]":
        """In ID order, passing over damaged records."""
        for person_id, row in self._store.items(PEOPLE):
            yield _from_row(person_id, row)

    def count(self) -> int:
        return self._store.count(PEOPLE)

    def find(self, person_id: str, tables: "Records | None" = None) -> "Person | None":
        """Raises DamagedRecord if their record cannot be read."""
        if not is_digits(person_id) or len(person_id) > LONGEST_ID:
            return None
        row = (tables or self._store).get(PEOPLE, person_id)
        return None if row is None else _from_row(person_id, row)

    def require(self, person_id: str) -> Person:
        person = self.find(check_id(person_id))
        if person is None:
            raise BoothError(NOT_FOUND, f"Nobody at this booth has the ID {person_id}.")
        return person

    def id_of(self, number: int) -> "str | None":
        try:
            person_id: str | None = self._store.get(NUMBERS, str(number))
        except DamagedRecord:
            return None
        return person_id

    def slot(self, person_id: str, tables: "Records | None" = None) -> Person:
        """Whatever is stored under an ID: a person, a tombstone or nothing. Only a person has a number."""
        tables = tables or self._store
        return self.find(person_id, tables) or Person(person_id, 0, tables.get(ERASED, person_id, {}))

    def recover(self, person_id: str, tables: "Records | None" = None) -> Person:
        """The slot, from its second copy if need be. Staging it mends the first. Raises if both are lost."""
        try:
            return self.slot(person_id, tables)
        except DamagedRecord:
            row = (tables or self._store).get(SPARE, person_id)
            if row is None:
                raise
            return _from_row(person_id, row)

    def require_to_change(self, person_id: str) -> Person:
        """As `require`, but one damaged copy does not stand in the way of a disabling."""
        person = self.recover(check_id(person_id))
        return person if person.number else self.require(person_id)

    def is_damaged(self, person: Person) -> bool:
        """Whether staging them would mend a file that has been found damaged."""
        files = ((PEOPLE, person.id), (ERASED, person.id), (SPARE, person.id), (NUMBERS, str(person.number)))
        return any(file in self._store.damaged for file in files)

    def is_listed(self, person_id: str) -> bool:
        """Whether a person has the ID, even if their record cannot be read."""
        return self._store.has(PEOPLE, person_id)

    def salvage(self, person_id: str) -> Person:
        """The slot of a lost record: empty, but for the number that leads to their voiceprint."""
        numbers = [int(number) for number, owner in self._store.items(NUMBERS) if owner == person_id]
        number = numbers[0] if numbers else 0
        return Person(person_id, number, {}, merge.digest(self._voiceprints.enrolled(number) or b""))

    def stage(
        self, batch: "Batch", person: Person, voiceprint: "bytes | None" = None, number: int = 0
    ) -> None:
        """Write a slot whose record has changed, and keep the other tables in step with it.

        `voiceprint` is stored if the record names it. A newcomer gets `number` if that is free.
        """
        self.tell_watchers(person.id)
        wanted = person.wanted_voiceprint()
        if person.voiceprint_digest and person.voiceprint_digest != wanted:
            self.drop_voiceprint(batch, person)
        if not merge.is_live(person.record):
            if person.number:
                batch.delete(NUMBERS, str(person.number))
            batch.delete(PEOPLE, person.id)
            batch.put(ERASED, person.id, person.record)
            batch.put(SPARE, person.id, row_of(Person(person.id, 0, person.record)))
            return
        if not person.number or self.is_damaged(person):
            person.number = person.number or self._free_number(batch, number)
            batch.put(NUMBERS, str(person.number), person.id)
        batch.delete(ERASED, person.id)
        if voiceprint is not None and merge.digest(voiceprint) == wanted:
            self._voiceprints.stage_enrolled(batch, person.number, voiceprint)
            person.voiceprint_digest = wanted
        batch.put(PEOPLE, person.id, row_of(person))
        batch.put(SPARE, person.id, row_of(person))

    def stage_dates(self, batch: "Batch", person: Person) -> None:
        """When only their days of use have changed. That happens daily, and is not worth a second copy."""
        self.tell_watchers(person.id)
        batch.put(PEOPLE, person.id, row_of(person))

    def drop_voiceprint(self, batch: "Batch", person: Person) -> None:
        """Drop this booth's copies of a voiceprint. The person must be staged as well."""
        self._voiceprints.stage_removal(batch, person.number)
        self._notices.withdraw(person.id, batch)
        person.voiceprint_digest = ""

    def save(self, person: Person, voiceprint: "bytes | None" = None) -> None:
        with self._store.batch() as batch:
            self.stage(batch, person, voiceprint)

    def tell_watchers(self, person_id: str) -> None:
        for on_change in self._watchers:
            on_change(person_id)

    def _free_number(self, batch: "Batch", wish: int) -> int:
        # Random, so that a number says nothing, and an erased person's is not handed to the next one.
        number = wish or int.from_bytes(self._random_bytes(4), "big") % HIGHEST_NUMBER + 1
        while batch.has(NUMBERS, str(number)):
            number = number % HIGHEST_NUMBER + 1
        return number
