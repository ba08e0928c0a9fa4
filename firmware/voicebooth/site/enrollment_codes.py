"""One-time codes, with which people enroll themselves.

A code is a field of the person's record, so it travels with them and is spent wherever the record goes.
It is spent in the commit that stores the voiceprint and the PIN: an enrollment that fails can be tried again.
"""

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import BY_CODE, voice_digest
from voicebooth.rules.pin_codes import check_pin
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.voice_editor import end_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.pin_hashes import PinHashes
    from voicebooth.site.voice_editor import VoiceEditor
    from voicebooth.storage.store import Store

LONGEST_DAYS = 90
_SALT = "code "  # so that the hash of a code is never that of a PIN


def has_way_in(person: "Person") -> bool:
    """A code would hand it to whoever holds the sheet, or outlast the pass. So that takes a manager."""
    return bool(voice_digest(person.record) or person.pin_only or person.pass_until)


class EnrollmentCodes:
    def __init__(
        self,
        store: "Store",
        people: "People",
        pin_hashes: "PinHashes",
        voice_editor: "VoiceEditor",
        identity: "Identity",
        clock: "SiteClock",
        settings: "dict[str, Any]",
        audit: "Audit",
        random_bytes: "Callable[[int], bytes]",
    ) -> None:
        self._store = store
        self._people = people
        self._pin_hashes = pin_hashes
        self._voice_editor = voice_editor
        self._identity = identity
        self._clock = clock
        self._settings = settings
        self._audit = audit
        self._random_bytes = random_bytes

    def issue(self, ids: "list[str]", hours: int, replace: bool, renew: bool, by: str) -> "dict[str, Any]":
        """Without `renew`, someone whose code still works keeps it."""
        now = self._clock.now()
        if now is None:
            raise BoothError(CONFLICT, "A code could not expire, because the booth's clock is not set.")
        until, consent = now + hours * 3600, self._settings["consent_text"]
        mark, author = merge.digest(consent.encode())[:8], self._identity.author()
        changed, codes, skipped = [], [], {}
        for person in self._named(ids):
            reason = self._bar(person, replace)
            if reason or not (renew or self.refusal(person)):
                skipped[person.id] = reason or "has_code"
                continue
            code = str(10_000_000 + int.from_bytes(self._random_bytes(8), "big") % 90_000_000)
            hashed = self._pin_hashes.hash(person.id, _SALT + code)
            author.set(person.record, "code", [hashed, until, replace and has_way_in(person), mark])
            changed.append(person)
            codes.append({"id": person.id, "name": person.name, "code": code})
        self._save(changed, by)
        return {"codes": codes, "skipped": skipped, "until": until, "consent": consent, "consent_mark": mark}

    def cancel(self, ids: "list[str]", by: str) -> "list[str]":
        """Returns those who had a code here. It also meets one that this booth has yet to hear of."""
        people, author = self._named(ids), self._identity.author()
        for person in people:
            end_code(author, person)
        self._save(people, by)
        return [person.id for person in people if person.code_until]

    def is_code(self, person: "Person | None", typed: str) -> bool:
        """Even one that is spent. The same hashing is done for anybody and for nobody."""
        hashed, person_id = (person.code, person.id) if person else ("", "")
        try:
            return self._pin_hashes.matches(hashed, person_id, _SALT + typed)
        except BoothError:
            return False

    def refusal(self, person: "Person") -> str:
        """Why their code does not work now: a key of events.REASONS, or nothing."""
        now, bar = self._clock.now(), self._bar(person, person.code_replaces)
        if not person.code_until or bar == "has_way_in":
            return "code_spent"
        if now is None:
            return "clock_untrusted"
        return "code_expired" if now >= person.code_until else bar

    def may_choose(self, person: "Person", pin: str) -> bool:
        try:
            check_pin(pin, person.id)
        except BoothError:
            return False
        return not (self.is_code(person, pin) or self._pin_hashes.matches(person.duress_pin, person.id, pin))

    def redeem(self, holder: "Person", pin: str, voiceprint: bytes, consent: str) -> None:
        """`holder` is the person as they were when the code was typed."""
        person = self._people.require(holder.id)
        if person.code != holder.code or self.refusal(person):
            raise BoothError(CONFLICT, "The code stopped working during the enrollment.")
        self._identity.author().set(person.record, "pin", self._pin_hashes.hash(person.id, pin) + BY_CODE)
        self._voice_editor.give(person, voiceprint, consent)

    def _bar(self, person: "Person", replace: bool) -> str:
        local = self._clock.local()
        if not person.enabled:
            return "disabled"
        if person.valid_until and (local is None or person.validity(local) == "expired"):
            return "expired"
        return "has_way_in" if has_way_in(person) and not replace else ""

    def _named(self, ids: "list[str]") -> "list[Person]":
        return [self._people.require_to_change(person_id) for person_id in sorted(set(ids))]

    def _save(self, people: "list[Person]", by: str) -> None:
        changes = ChangeLog(self._audit, by)
        with self._store.batch() as batch:
            for person in people:
                self._people.stage(batch, person)
                changes.note(person, person.reread())
        changes.write()
