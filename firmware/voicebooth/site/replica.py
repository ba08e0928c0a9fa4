"""This booth's copy of the site's records, as backup, restore and sync see it."""

from binascii import a2b_base64, b2a_base64

from voicebooth.errors import INVALID, NEWER_FORMAT, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import Person, check_label, last_use, voice_digest
from voicebooth.rules.record_checks import check_record
from voicebooth.site.people import HIGHEST_NUMBER
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from voicebooth.rules.merge import Record
    from voicebooth.site.identity import Identity
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People
    from voicebooth.site.shared_tables import SharedTable
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.store import Batch

FORMAT = 1
KINDS = ("keys", "schedules", "holidays", "groups", "people")  # each may refer to those before it


def check_format(version: object) -> None:
    if version != FORMAT:
        raise BoothError(
            NEWER_FORMAT, "These records come from another version of voicebooth. Update both ends."
        )


def _outcome(before: "Record", incoming: "Record", after: "Record") -> str:
    was_live, is_live = merge.is_live(before), merge.is_live(after)
    if merge.is_live(incoming) and not is_live and not was_live:
        return "kept_erased"
    if was_live != is_live:
        return "added" if is_live else "erased"
    if merge.is_disabled(after) and merge.is_live(incoming) and not merge.is_disabled(incoming):
        return "kept_disabled"
    return "updated" if is_live and before != after else "unchanged"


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
        return self._people.slot(key).record if kind == "people" else self._shared[kind].record(key)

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

    def receive(self, batch: "Batch", entry: "dict[str, Any]", restoring: bool = True) -> str:
        """Merge an entry from `export`, or (not restoring) one from sync, whose voiceprint is raw bytes."""
        check_format(entry.get("format"))
        kind, key, record = entry.get("kind", ""), entry.get("key", ""), entry.get("record", {})
        if kind == "identity":
            return (
                "added" if self._identity.adopt_door(batch, check_label(entry.get("door"))) else "unchanged"
            )
        check_record(kind, key, record)
        if kind == "people":
            return self._receive_person(batch, entry, restoring)
        before, after = self._shared[kind].merge_in(batch, key, record)
        return _outcome(before, record, after)

    def committed(self) -> None:
        self._people.committed()

    def _receive_person(self, batch: "Batch", entry: "dict[str, Any]", restoring: bool) -> str:
        incoming = entry["record"]
        number = entry.get("number", 0)
        if type(number) is not int or not 0 <= number <= HIGHEST_NUMBER:
            raise BoothError(INVALID, f"The number of {entry['key']} is malformed.")
        try:
            person, damaged = self._people.slot(entry["key"], batch), False
        except DamagedRecord:
            person, damaged = self._people.salvage(entry["key"]), True
        before = person.record
        if merge.clash(before, incoming):
            return "clash"
        after = person.record = merge.merge(before, incoming)
        if (
            merge.is_live(before)
            and merge.is_live(after)
            and merge.tombstone(before) != merge.tombstone(after)
        ):
            # The ID was erased and given out again: its new owner must not inherit a number, and so a past.
            person.record = before = merge.tombstone(after)
            self._people.stage(batch, person)
            person = Person(person.id, 0, after)
        if last_use(after) > last_use(before):
            self._notices.withdraw(person.id, batch)
        if restoring and merge.is_live(after) and merge.tombstone(after) == merge.tombstone(incoming):
            if entry.get("home") and not self._identity.is_home_of(person):
                self._identity.author().mark(after, "added")
            if damaged:  # the lost record may have said so, and a backup must not undo that silently
                self._identity.author().mark(after, "disabled")

        voiceprint = _blob(entry, "voiceprint")
        missing = voiceprint is not None and merge.digest(voiceprint) == voice_digest(after)
        missing = missing and (
            person.voiceprint_digest != voice_digest(after) or not self._voiceprints.enrolled(person.number)
        )
        withdrawn = bool(entry.get("withdraw") and person.voiceprint_digest)
        if withdrawn:
            self._people.drop_voiceprint(batch, person)
        if before != after or missing or withdrawn:
            self._people.stage(batch, person, voiceprint if missing else None, number)
        adapted = _blob(entry, "adapted")
        if missing and adapted:
            self._voiceprints.stage_adapted(batch, person.number, adapted)

        outcome = (
            "kept_disabled" if damaged and merge.is_disabled(after) else _outcome(before, incoming, after)
        )
        return "updated" if outcome == "unchanged" and (missing or withdrawn) else outcome


def _blob(entry: "dict[str, Any]", name: str) -> "bytes | None":
    blob = entry.get(name)
    if blob is None or isinstance(blob, bytes):
        return blob
    try:
        return a2b_base64(blob)
    except (ValueError, TypeError):
        raise BoothError(INVALID, f"The voiceprint of {entry['key']} is malformed.") from None
