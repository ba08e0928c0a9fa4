"""This booth's copy of the site's records, as backup, restore and sync see it."""

from binascii import a2b_base64, b2a_base64

from voicebooth.errors import INVALID, NEWER_FORMAT, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import Person, check_label, last_use, voice_digest
from voicebooth.rules.record_checks import check_record
from voicebooth.rules.shared_rules import REMOVED, settled
from voicebooth.site.people import HIGHEST_NUMBER
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from voicebooth.rules.merge import Record
    from voicebooth.site.change_log import ChangeLog
    from voicebooth.site.identity import Identity
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People
    from voicebooth.site.shared_tables import SharedTable
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.store import Batch

FORMAT = 2
# Each may refer to those before it.
KINDS = ("keys", "schedules", "holidays", "groups", "people", "cards")


def check_format(version: object) -> None:
    if version != FORMAT:
        raise BoothError(
            NEWER_FORMAT, "These records come from another version of voicebooth. Update both ends."
        )


def mends_lost(kind: str, incoming: "Record", was_person: bool) -> bool:
    """Whether another copy may stand in for a record of which this booth has lost both.

    The lost one may have taken a right away. So a person comes back disabled, a day as a holiday, and a
    group, schedule or card not at all, for closing it would shut its people out of the whole site.
    """
    if kind == "people":
        return merge.is_live(incoming) or (bool(incoming) and not was_person)
    return bool(incoming) and kind in ("keys", "holidays")


def _outcome(before: Person, incoming: "Record", after: Person) -> str:
    if merge.is_live(incoming) and not merge.same_person(incoming, after.record):
        return "erased" if before.exists and not after.exists else "kept_erased"
    if not merge.same_person(before.record, after.record) and (before.exists or after.exists):
        return "added" if after.exists else "erased"
    if not after.enabled and merge.is_live(incoming) and Person(after.id, 0, incoming).enabled:
        return "kept_disabled"
    return "updated" if after.exists and before.record != after.record else "unchanged"


class Replica:
    def __init__(
        self,
        people: "People",
        voiceprints: "Voiceprints",
        notices: "Notices",
        shared: "dict[str, SharedTable]",
        identity: "Identity",
    ) -> None:
        """`shared` has a table for each kind but people."""
        self._people = people
        self._voiceprints = voiceprints
        self._notices = notices
        self._shared = shared
        self._identity = identity

    def names(self, kind: str) -> "list[str]":
        """Tombstones too."""
        if kind == "people":
            return sorted(self._people.ids() + self._people.erased_ids())
        return self._shared[kind].names()

    def record(self, kind: str, key: str) -> "Record":
        return self._people.recover(key).record if kind == "people" else self._shared[kind].record(key)

    def is_damaged(self, kind: str, key: str) -> bool:
        """Of a rule that has just been read."""
        return self._shared[kind].is_damaged(key)

    def keys(self) -> "Iterator[tuple[str, str]]":
        if self._identity.door():
            yield "identity", "door"
        for kind in KINDS:
            for key in self.names(kind):
                yield kind, key

    def export(self, kind: str, key: str) -> "dict[str, Any]":
        """For a backup: the shared record, and what is this booth's own about it."""
        entry: dict[str, Any] = {"format": FORMAT, "kind": kind, "key": key}
        if kind == "identity":
            entry["door"] = self._identity.door()
            return entry
        entry["record"] = self.record(kind, key)
        person = self._people.find(key) if kind == "people" else None
        if person:
            entry.update({"number": person.number, "home": self._identity.is_home_of(person)})
            entry.update(self.voiceprints(person))
        return entry

    def voiceprints(self, person: "Person") -> "dict[str, str]":
        stored = self._voiceprints
        blobs = (("voiceprint", stored.enrolled(person.number)), ("adapted", stored.adapted(person.number)))
        return {name: b2a_base64(blob).decode().strip() for name, blob in blobs if blob}

    def receive(
        self, batch: "Batch", entry: "dict[str, Any]", changes: "ChangeLog", replacing: bool = False
    ) -> str:
        """Merge an entry from `export` or from sync. Write `changes` to the log once the batch is committed.

        Only a booth that is `replacing` the backup's takes over its door, and the people added there.
        """
        check_format(entry.get("format"))
        kind, key, record = entry.get("kind", ""), entry.get("key", ""), entry.get("record", {})
        if kind == "identity":
            door = check_label(entry.get("door"))
            return "added" if replacing and self._identity.adopt_door(batch, door) else "unchanged"
        check_record(kind, key, record)
        if kind == "people":
            return self._receive_person(batch, entry, changes, replacing)
        return self._receive_rule(batch, kind, key, record, changes)

    def committed(self) -> None:
        self._people.committed()

    def _receive_rule(
        self, batch: "Batch", kind: str, key: str, incoming: "Record", changes: "ChangeLog"
    ) -> str:
        table = self._shared[kind]
        try:
            old = table.record(key, batch)
            new = merge.merge(old, incoming)
        except DamagedRecord:
            if not mends_lost(kind, incoming, was_person=False):
                return "kept_damaged"
            old, new = {}, merge.merge({}, incoming)
            if kind == "holidays":
                author = self._identity.new_author()
                author.set(new, "name", merge.latest(new, "name") or "")
                author.set(new, REMOVED, False)
        table.stage(batch, key, new)
        before, after = settled(kind, old), settled(kind, new)
        if kind == "cards":
            changes.note_card(key, before, after, self._people, batch)
        else:
            changes.note_rule(kind, key, before, after)
        if bool(before) != bool(after):
            return "added" if after else "erased"
        return "unchanged" if before == after else "updated"

    def _receive_person(
        self, batch: "Batch", entry: "dict[str, Any]", changes: "ChangeLog", replacing: bool
    ) -> str:
        person_id, incoming, number = entry["key"], entry["record"], entry.get("number", 0)
        if type(number) is not int or not 0 <= number <= HIGHEST_NUMBER:
            raise BoothError(INVALID, f"The number of {person_id} is malformed.")
        try:
            before = self._people.recover(person_id, batch)
        except DamagedRecord:
            return self._receive_for_lost(batch, entry, changes, replacing)
        if merge.clash(before.record, incoming):
            return "clash"
        record = merge.merge(before.record, incoming)
        after = self._successor(batch, before, record, merge.same_person(before.record, record))
        written = self._stage(batch, before, after, entry, replacing)
        changes.note(before, after)
        outcome = _outcome(before, incoming, after)
        return "updated" if outcome == "unchanged" and written and after.exists else outcome

    def _receive_for_lost(
        self, batch: "Batch", entry: "dict[str, Any]", changes: "ChangeLog", replacing: bool
    ) -> str:
        record = merge.merge({}, entry["record"])
        if not mends_lost("people", record, self._people.is_listed(entry["key"])):
            return "kept_damaged"
        before, author = self._people.salvage(entry["key"]), self._identity.new_author()
        if merge.is_live(record):
            author.set(record, "enabled", False)
        # Only these two can still show that it is the same person.
        is_same = before.number == entry.get("number") or before.voiceprint_digest == voice_digest(record)
        after = self._successor(batch, before, record, is_same)
        self._stage(batch, before, after, entry, replacing)
        changes.note(before, after)
        return "kept_disabled" if after.exists else "unchanged"

    def _successor(self, batch: "Batch", before: Person, record: "Record", is_same: bool) -> Person:
        """The ID's new owner must not inherit a number, and so a past."""
        number, voiceprint = before.number, before.voiceprint_digest
        if is_same:
            return Person(before.id, number, record, voiceprint, before.undated, before.lapsed)
        if number:
            self._people.stage(batch, Person(before.id, number, merge.tombstone(record), voiceprint))
        return Person(before.id, 0, record)

    def _stage(
        self, batch: "Batch", before: Person, person: Person, entry: "dict[str, Any]", replacing: bool
    ) -> bool:
        """The person, with what the entry says of their home and voiceprint. False if nothing was written."""
        if replacing and entry.get("home") and merge.same_person(entry["record"], person.record):
            merge.raise_mark(person.record, "home", {self._identity.ensure_booth(): 1})
        if last_use(person.record) > last_use(before.record):
            self._notices.withdraw(person.id, batch)
        changed = before.record != person.record or self._people.is_damaged(before)
        voiceprint, wanted = _blob(entry, "voiceprint"), person.wanted_voiceprint()
        missing = voiceprint is not None and merge.digest(voiceprint) == wanted
        missing = missing and (
            person.voiceprint_digest != wanted or not self._voiceprints.enrolled(person.number)
        )
        withdrawn = bool(entry.get("withdraw") and person.voiceprint_digest)
        if not (changed or missing or withdrawn):
            return False
        if withdrawn:
            self._people.drop_voiceprint(batch, person)
        self._people.stage(batch, person, voiceprint if missing else None, entry.get("number", 0))
        adapted = _blob(entry, "adapted")
        if missing and adapted:
            self._voiceprints.stage_adapted(batch, person.number, adapted)
        return True


def _blob(entry: "dict[str, Any]", name: str) -> "bytes | None":
    blob = entry.get(name)
    if blob is None or isinstance(blob, bytes):
        return blob
    try:
        return a2b_base64(blob)
    except (ValueError, TypeError):
        raise BoothError(INVALID, f"The voiceprint of {entry['key']} is malformed.") from None
