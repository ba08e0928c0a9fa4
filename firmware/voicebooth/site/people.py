"""Where people are stored. Each is read from the disk when needed, and written by `stage` alone."""

from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth.rules import merge
from voicebooth.rules.dates import is_digits
from voicebooth.rules.person import LONGEST_ID, Person, check_id, voice_digest
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.storage.records import Records
    from voicebooth.storage.store import Batch, Store

# Tables, by ID.
PEOPLE = "people"
ERASED = "erased"  # tombstones
NOTICES = "notices"  # retention's
# Tables, by number.
NUMBERS = "numbers"
VOICEPRINTS = "voiceprints"
ADAPTED = "adapted"

HIGHEST_NUMBER = 999_999_999  # a small integer on MicroPython


def from_row(person_id: str, row: "dict[str, Any]") -> Person:
    return Person(person_id, row["number"], row["record"], row["held"], row["undated"])


class People:
    def __init__(self, store: "Store", random_bytes: "Callable[[int], bytes]") -> None:
        self._store = store
        self._random_bytes = random_bytes
        self.voice_revision = 0  # rises when a voiceprint comes or goes
        self.on_staged: Callable[[str], None] = lambda person_id: None

    def count(self) -> int:
        return self._store.count(PEOPLE)

    def find(self, person_id: str, tables: "Records | None" = None) -> "Person | None":
        """Raises DamagedRecord if their record cannot be read."""
        if not is_digits(person_id) or len(person_id) > LONGEST_ID:
            return None
        row = (tables or self._store).get(PEOPLE, person_id)
        return None if row is None else from_row(person_id, row)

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

    def slot(self, person_id: str, tables: "Records") -> Person:
        """Whatever is stored under an ID: a person, a tombstone or nothing. Only a person has a number."""
        return self.find(person_id, tables) or Person(person_id, 0, tables.get(ERASED, person_id, {}))

    def salvage(self, person_id: str) -> Person:
        """The slot of a damaged record: empty, but for the number that leads to their voiceprint."""
        numbers = [int(number) for number, owner in self._store.items(NUMBERS) if owner == person_id]
        number = numbers[0] if numbers else 0
        return Person(person_id, number, {}, held=merge.digest(self.blob(VOICEPRINTS, number) or b""))

    def blob(self, table: str, number: int) -> "bytes | None":
        try:
            return self._store.get_blob(table, str(number))
        except DamagedRecord:  # the store has reported it, and it must not spoil anyone else's cohort
            return None

    def stage(
        self, batch: "Batch", person: Person, voiceprint: "bytes | None" = None, number: int = 0
    ) -> None:
        """Write a slot whose record has changed, and keep the other tables in step with it.

        `voiceprint` is shelved if the record names it. A newcomer gets `number` if that is free.
        """
        self.on_staged(person.id)
        wanted = voice_digest(person.record)
        if person.held and person.held != wanted:
            self.unshelve(batch, person)
        if not merge.is_live(person.record):
            if person.number:
                batch.delete(NUMBERS, str(person.number))
            batch.delete(PEOPLE, person.id)
            batch.put(ERASED, person.id, person.record)
            return
        if not person.number:
            person.number = self._free_number(batch, number)
            batch.put(NUMBERS, str(person.number), person.id)
        batch.delete(ERASED, person.id)
        if voiceprint is not None and merge.digest(voiceprint) == wanted:
            batch.put_blob(VOICEPRINTS, str(person.number), voiceprint)
            person.held = wanted
            self.voice_revision += 1
        row = {
            "number": person.number,
            "record": person.record,
            "held": person.held,
            "undated": person.undated,
        }
        batch.put(PEOPLE, person.id, row)

    def unshelve(self, batch: "Batch", person: Person) -> None:
        """Drop this booth's copies of a voiceprint. The person must be staged as well."""
        batch.delete(VOICEPRINTS, str(person.number))
        batch.keep_absent(ADAPTED, str(person.number))  # they may come in while a long batch is open
        batch.delete(NOTICES, person.id)
        person.held = ""
        self.voice_revision += 1

    def save(self, person: Person, voiceprint: "bytes | None" = None) -> None:
        with self._store.batch() as batch:
            self.stage(batch, person, voiceprint)

    def _free_number(self, batch: "Batch", wish: int) -> int:
        # Random, so that a number says nothing, and an erased person's is not handed to the next one.
        number = wish or int.from_bytes(self._random_bytes(4), "big") % HIGHEST_NUMBER + 1
        while batch.has(NUMBERS, str(number)):
            number = number % HIGHEST_NUMBER + 1
        return number
