"""The booth's half of `voicebooth sync`. The laptop compares and carries; the booth merges."""

import asyncio
import json

from voicebooth import events
from voicebooth.rules import merge
from voicebooth.rules.person import check_id, voice_digest
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.replica import Replica
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.store import Store

PAGE_BYTES = 48_000


class Sync:
    def __init__(
        self,
        store: "Store",
        replica: "Replica",
        people: "People",
        voiceprints: "Voiceprints",
        identity: "Identity",
        audit: "Audit",
    ) -> None:
        self._store = store
        self._replica = replica
        self._people = people
        self._voiceprints = voiceprints
        self._identity = identity
        self._audit = audit

    async def inventory(self, kind: str, after: str) -> "dict[str, object]":
        keys = [key for key in self._replica.names(kind) if key > after]
        rows = await _page(keys, lambda key: self._row(kind, key))
        return {"rows": rows, "next": keys[len(rows) - 1] if len(rows) < len(keys) else ""}

    async def fetch(self, kind: str, keys: "list[str]") -> "list[object]":
        return await _page(keys, lambda key: self._value(kind, key))

    async def apply(self, entries: "list[dict[str, Any]]", total: int, by: str) -> "list[str]":
        people = [self._person(entry) for entry in entries]
        batch = self._store.batch()
        try:
            # No await before the commit, so an entry at the door cannot spoil the batch.
            outcomes = [self._replica.receive(batch, entry, restoring=False) for entry in entries]
            for _ in batch.commit_in_steps():
                await asyncio.sleep(0)
        finally:
            batch.discard()
        if total:
            self._audit.write(events.SYNCED, detail=f"{by}: {total} changes planned")
        for before, entry in zip(people, entries):
            if before:
                self._log_loss(before, self._person(entry), by + ": sync")
        return outcomes

    def _row(self, kind: str, key: str) -> "list[object]":
        try:
            person = self._people.find(key) if kind == "people" else None
            if person is None:
                return [key, merge.fingerprint(self._replica.record(kind, key))]
        except DamagedRecord:
            return [key, ""]
        held = person.voiceprint_digest and not self._voiceprints.is_damaged(person.number)
        voice = "held" if held else "lacking" if voice_digest(person.record) else "none"
        return [
            key,
            merge.fingerprint(person.record),
            person.groups,
            self._identity.is_home_of(person),
            voice,
        ]

    def _value(self, kind: str, key: str) -> object:
        try:
            if kind != "voiceprints":
                return self._replica.record(kind, key) or None
            person = self._people.find(check_id(key))
        except DamagedRecord:
            return None  # the store has raised its alarm
        return self._voiceprints.enrolled(person.number) if person else None

    def _person(self, entry: "dict[str, Any]") -> "Person | None":
        try:
            return self._people.find(str(entry.get("key"))) if entry.get("kind") == "people" else None
        except DamagedRecord:
            return None

    def _log_loss(self, before: "Person", after: "Person | None", by: str) -> None:
        if after is None or after.number != before.number:
            self._audit.write(events.PERSON_ERASED, person=before.number, detail=by)
            return
        if before.enabled != after.enabled:
            detail = by + (", enabled" if after.enabled else ", disabled")
            self._audit.write(events.PERSON_CHANGED, person=after.number, detail=detail)
        if before.voiceprint_digest and not after.voiceprint_digest:
            self._audit.write(events.VOICEPRINT_ERASED, person=after.number, detail=by)


async def _page(keys: "list[str]", read: "Callable[[str], object]") -> "list[object]":
    """A value for each of the first keys, as many as fit."""
    values: list[object] = []
    size = 0
    while len(values) < len(keys) and size < PAGE_BYTES:
        value = read(keys[len(values)])
        values.append(value)
        size += len(value if isinstance(value, bytes) else json.dumps(value))
        if len(values) % 32 == 0:
            await asyncio.sleep(0)
    return values
