"""Giving a person a voiceprint, with the note of their consent, and erasing both."""

from voicebooth.errors import DENIED, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import check_line, day_mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.rules.person import Person
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.storage.store import Store


class VoiceEditor:
    def __init__(self, store: "Store", people: "People", identity: "Identity", clock: "SiteClock") -> None:
        self._store = store
        self._people = people
        self._identity = identity
        self._clock = clock

    def enroll(self, person_id: str, voiceprint: bytes, consent: str) -> None:
        """`consent` says how the person gave it."""
        consent = check_line(consent, "The note of consent")
        if not consent:
            raise BoothError(DENIED, "A voice is enrolled only with the person's consent.")
        person = self._people.require(person_id)
        author, today = self._identity.author(), self._clock.today()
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
        person.record["voice"] = self._identity.author().erased(person.record.get("voice", {}))
        self._people.save(person)
