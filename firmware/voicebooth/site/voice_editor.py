"""Giving a person a voiceprint, with the note of their consent, and erasing both."""

from voicebooth.errors import DENIED, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import check_line, day_mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.rules.merge import Author
    from voicebooth.rules.person import Person
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.storage.store import Store


def end_code(author: "Author", person: "Person") -> None:
    """In memory. The hash stays, so that the log can tell a spent code from a wrong PIN."""
    author.set(person.record, "code", [person.code, 0, False, ""])


class VoiceEditor:
    def __init__(self, store: "Store", people: "People", identity: "Identity", clock: "SiteClock") -> None:
        self._store = store
        self._people = people
        self._identity = identity
        self._clock = clock

    def enroll(self, person_id: str, voiceprint: bytes, consent: str) -> None:
        """`consent` says how the person gave it."""
        self.give(self._people.require(person_id), voiceprint, consent)

    def give(self, person: "Person", voiceprint: bytes, consent: str) -> None:
        """Stores any other change to their record with it, and ends their enrollment code."""
        consent = check_line(consent, "The note of consent")
        if not consent:
            raise BoothError(DENIED, "A voice is enrolled only with the person's consent.")
        author, today = self._identity.author(), self._clock.today()
        if person.code_until:
            end_code(author, person)
        voice = person.record.setdefault("voice", {})
        author.set(voice, "print", [merge.digest(voiceprint), consent, author.now])
        # Later than any use that retention may have judged, here or elsewhere.
        merge.raise_mark(voice, "used", {"day": max(today or 0, day_mark(voice, "used") + 1)})
        person.undated, person.lapsed = today is None, 0
        with self._store.batch() as batch:
            self._people.drop_voiceprint(batch, person)
            self._people.stage(batch, person, voiceprint)

    def erase(self, person: "Person") -> None:
        """Erases the note of consent too. Sync carries the erasure to every booth."""
        author = self._identity.author()
        person.record["voice"] = author.erased(person.record.get("voice", {}))
        if person.code_until:
            end_code(author, person)
        self._people.save(person)
