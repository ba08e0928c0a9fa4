"""The booth's half of `voicebooth sync`. The laptop compares and carries; the booth merges."""

import asyncio
import json

from voicebooth import events
from voicebooth.rules import merge
from voicebooth.rules.person import check_id
from voicebooth.site.change_log import ChangeLog
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.identity import Identity
    from voicebooth.site.journal import Journal
    from voicebooth.site.people import People
    from voicebooth.site.replica import Replica
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.store import Store

PAGE_BYTES = 48_000
_NO_RECORD = merge.fingerprint({})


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
        self._journal: Journal | None = None  # made when a laptop first asks
        self._store = store
        self._replica = replica
        self._people = people
        self._voiceprints = voiceprints
        self._identity = identity
        self._audit = audit

    async def changes(self, since: str, unique: object) -> "tuple[str, list[object] | None]":
        """A new cursor, and the kind and inventory row of each record that changed since the old one."""
        from voicebooth.site.journal import Journal

        self._journal = self._journal or Journal(self._store, merge.fingerprint(unique))
        cursor, changed = self._journal.cursor(), self._journal.since(since)
        booth = self._identity.booth_if_known()
        rows: list[object] = []
        for kind, key in changed or ():
            row = self._row(kind, key, booth)
            rows.append([kind, key] if row[1] == _NO_RECORD else [kind] + row)
            if len(rows) % 32 == 0:
                await asyncio.sleep(0)
        return cursor, None if changed is None else rows

    async def inventory(self, kind: str, after: str) -> "dict[str, object]":
        keys = [key for key in self._replica.names(kind) if key > after]
        booth = self._identity.booth_if_known()
        rows = await _page(keys, lambda key: self._row(kind, key, booth))
        return {"rows": rows, "next": keys[len(rows) - 1] if len(rows) < len(keys) else ""}

    async def fetch(self, kind: str, keys: "list[str]") -> "list[object]":
        return await _page(keys, lambda key: self._value(kind, key))

    async def apply(self, entries: "list[dict[str, Any]]", total: int, by: str) -> "list[str]":
        changes = ChangeLog(self._audit, by + ": sync")
        batch = self._store.batch()
        try:
            # No await before the commit, so an entry at the door cannot spoil the batch.
            outcomes = [self._replica.receive(batch, entry, changes) for entry in entries]
            for _ in batch.commit_in_steps():
                await asyncio.sleep(0)
        finally:
            batch.discard()
        if total:
            self._audit.write(events.SYNCED, detail=f"{by}: {total} changes planned")
        changes.write()
        return outcomes

    def _row(self, kind: str, key: str, booth: str) -> "list[object]":
        try:
            if kind != "people":
                fingerprint = merge.fingerprint(self._replica.record(kind, key))
                return [key, fingerprint, self._replica.is_damaged(kind, key)]
            person = self._people.recover(key)
        except DamagedRecord:
            return [key, "", True, [] if kind == "people" and self._people.is_listed(key) else None]
        row: list[object] = [key, merge.fingerprint(person.record), self._people.is_damaged(person)]
        if not person.exists:
            return row
        held = person.voiceprint_digest and not self._voiceprints.is_damaged(person.number)
        voice = "held" if held else "lacking" if person.wanted_voiceprint() else "none"
        reused = bool(merge.tombstone(person.record))
        return row + [person.groups, person.is_home(booth), voice, person.lapsed, reused]

    def _value(self, kind: str, key: str) -> object:
        try:
            if kind != "voiceprints":
                return self._replica.record(kind, key) or None
            person = self._people.recover(check_id(key))
        except DamagedRecord:
            return None  # the store has raised its alarm
        return self._voiceprints.enrolled(person.number) if person.exists else None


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
