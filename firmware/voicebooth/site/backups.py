"""The booth's side of backup and restore.

A backup is a set of items, each named `kind/key` and known by a digest. A restore's items wait in a table
until all have come, so that it can go on after a restart. Then they are merged in one commit.
"""

import asyncio
import json
from binascii import a2b_base64
from hashlib import sha256

from voicebooth import events
from voicebooth.errors import CONFLICT, INVALID, NEWER_FORMAT, BoothError
from voicebooth.rules.merge import digest
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.migrations import MIGRATIONS
from voicebooth.site.replica import FORMAT, KINDS
from voicebooth.site.vocabulary import checked_words
from voicebooth.site.voiceprints import ADAPTED, VOICEPRINTS
from voicebooth.storage.formats import to_json
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.people import People
    from voicebooth.site.replica import Replica
    from voicebooth.site.stored_settings import StoredSettings
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.store import Batch, Store
    from voicebooth.ticks import Uptime

    Entry = dict[str, Any]

UPLOAD = "restoring"
ABANDONED_SECONDS = 24 * 3600
MOST_LISTED = 1000
_TRIES = 3
_BLOBS = ("voiceprint", "adapted", "audio")
_COUNTED = ("added", "updated", "unchanged", "erased", "kept_erased")


def pack(entry: "Entry") -> bytes:
    """An item: one line of JSON in which each blob is just its length, and then the blobs."""
    blobs = [entry[name] for name in _BLOBS if name in entry]
    head = {name: len(value) if name in _BLOBS else value for name, value in entry.items()}
    return b"".join([to_json(head), b"\n"] + blobs)


def unpack(item: bytes) -> "Entry":
    try:
        at = item.index(b"\n") + 1
        entry: Entry = json.loads(item[:at].decode())
        for name in _BLOBS:
            if name in entry:
                entry[name], at = item[at : at + entry[name]], at + entry[name]
        if at == len(item) and isinstance(entry["kind"], str) and isinstance(entry["key"], str):
            return entry
    except (ValueError, TypeError, KeyError, RuntimeError):
        pass
    raise BoothError(INVALID, "An item of the backup is malformed.")


def checksum(digests: "Iterable[str]") -> str:
    """Of a whole set of items."""
    total = sha256()
    for one in sorted(digests):
        total.update(one.encode())
    return total.digest().hex()


class Backups:
    def __init__(
        self,
        store: "Store",
        replica: "Replica",
        people: "People",
        voiceprints: "Voiceprints",
        stored_settings: "StoredSettings",
        vocabulary: "SiteVocabulary",
        uptime: "Uptime",
        audit: "Audit",
    ) -> None:
        self._store = store
        self._replica = replica
        self._people = people
        self._voiceprints = voiceprints
        self._stored_settings = stored_settings
        self._vocabulary = vocabulary
        self._uptime = uptime
        self._audit = audit
        self._upload_used_at = uptime.seconds()

    def names(self) -> "list[str]":
        names = [kind + "/" + key for kind, key in self._replica.keys()]  # noqa: SIM118
        names += ["prompts/" + name for name in self._vocabulary.recording_names()]
        return sorted(names + ["settings/all", "vocabulary/current"])

    def item(self, name: str) -> "bytes | None":
        """None if it is damaged or gone."""
        kind, _, key = name.partition("/")
        entry: Entry = {"kind": kind, "key": key}
        try:
            if kind == "settings":
                entry["values"] = self._stored_settings.export()
            elif kind == "vocabulary":
                entry["definition"] = self._vocabulary.current.to_dict()
            elif kind == "prompts":
                entry["audio"] = self._vocabulary.recording(key)
            elif kind == "identity" or kind in KINDS:
                entry = self._replica.export(kind, key)
                entry.update({blob: a2b_base64(entry[blob]) for blob in _BLOBS if blob in entry})
            else:
                raise BoothError(INVALID, f"A backup has nothing called {name[:40]!r}.")
        except DamagedRecord:
            return None
        return pack(entry) if entry.get("record", True) and entry.get("audio", True) else None

    def finish(self, people: int, by: str) -> "list[str]":
        """Log a backup of this many people. Returns what is damaged, and so is not in it."""
        self._audit.write(events.BACKED_UP, detail=f"{by}: {people} people")
        damaged = []
        for table, key in sorted(self._store.damaged)[:MOST_LISTED]:
            owner = table in (VOICEPRINTS, ADAPTED) and self._people.id_of(int(key))
            damaged.append(f"{table}/{owner or key}")
        return damaged

    def uploaded(self) -> "list[str]":
        return self._store.keys(UPLOAD)

    def upload(self, items: "list[bytes]") -> None:
        self._upload_used_at = self._uptime.seconds()
        with self._store.batch() as batch:
            for item in items:
                batch.put_blob(UPLOAD, digest(item), item)

    async def drop_upload(self) -> None:
        for key in self.uploaded():
            self._store.delete(UPLOAD, key)
            await asyncio.sleep(0)

    async def drop_if_abandoned(self) -> None:
        """An upload may hold the voiceprints of people who have been erased, so it must not stay."""
        if self._uptime.seconds() - self._upload_used_at >= ABANDONED_SECONDS and not self._store.fault:
            await self.drop_upload()

    async def restore(self, count: int, expected: str, by: str) -> "dict[str, Any]":
        """Merge the upload, if it is exactly what the laptop means to restore."""
        self._upload_used_at = self._uptime.seconds()
        keys = self.uploaded()
        if len(keys) != count or checksum(keys) != expected:
            raise BoothError(CONFLICT, f"The booth holds {len(keys)} items, not the {count} that were sent.")
        for tries_left in range(_TRIES - 1, -1, -1):
            try:
                result = await self._merge(keys, ChangeLog(self._audit, by + ": restore"))
                break
            except BoothError as error:
                if error.code != CONFLICT:
                    await self.drop_upload()
                    raise BoothError(error.code, error.message + " Nothing was restored.") from None
                if not tries_left:  # each time, someone's entry at the door changed their record
                    raise
        self._replica.committed()
        self._vocabulary.reload()
        result["settings"] = self._stored_settings.reload()
        result["people"] = self._people.count()
        for name in result["settings"]:
            self._audit.write(events.SETTING_CHANGED, name, detail=by + ": restored")
        counts = ", ".join(f"{result[name]} {name}" for name in _COUNTED if result[name])
        self._audit.write(events.RESTORED, detail=f"{by}: {counts or 'no person changed'}")
        return result

    async def _merge(self, keys: "list[str]", changes: ChangeLog) -> "dict[str, Any]":
        replacing = not self._people.count()
        result: dict[str, Any] = {name: 0 for name in _COUNTED}  # noqa: C420
        result.update({"kept_erased_ids": [], "kept_disabled": [], "clash": [], "kept_vocabulary": False})
        batch = self._store.batch()
        try:
            prompts = []
            for key in keys:
                entry = self._uploaded_entry(key)
                if entry["kind"] == "prompts":
                    prompts.append(key)
                else:
                    self._stage(batch, entry, result, changes, replacing)
                batch.delete(UPLOAD, key)
                await asyncio.sleep(0)
            for key in [] if result["kept_vocabulary"] else prompts:
                entry = self._uploaded_entry(key)
                self._vocabulary.stage_recording(batch, entry["key"], entry.get("audio", b""))
                await asyncio.sleep(0)
            for _ in batch.commit_in_steps():
                await asyncio.sleep(0)
        finally:
            batch.discard()
        changes.write()
        return result

    def _uploaded_entry(self, key: str) -> "Entry":
        entry = unpack(self._store.get_blob(UPLOAD, key) or b"")
        if entry.get("format") == 1:
            for migration in MIGRATIONS:
                if migration.backup_item:
                    migration.backup_item(entry)
            entry["format"] = FORMAT
        return entry

    def _stage(
        self, batch: "Batch", entry: "Entry", result: "dict[str, Any]", changes: ChangeLog, replacing: bool
    ) -> None:
        kind = entry["kind"]
        if kind == "settings":
            self._stored_settings.stage(batch, entry.get("values"))
        elif kind == "vocabulary":
            result["kept_vocabulary"] = not self._stage_vocabulary(batch, entry.get("definition"))
        elif kind == "identity" or kind in KINDS:
            outcome = self._replica.receive(batch, entry, changes, replacing)
            if kind == "people":
                if outcome in _COUNTED:
                    result[outcome] += 1
                ids = result.get("kept_erased_ids" if outcome == "kept_erased" else outcome)
                if isinstance(ids, list) and len(ids) < MOST_LISTED:
                    ids.append(entry["key"])
        else:
            raise BoothError(NEWER_FORMAT, f"This booth does not know {kind[:40]!r} in a backup. Update it.")

    def _stage_vocabulary(self, batch: "Batch", definition: object) -> bool:
        """Not over other words that people here have enrolled with: that would shut them out."""
        words, vocabulary = checked_words(definition), self._vocabulary
        if words.to_dict() != vocabulary.current.to_dict():
            if self._voiceprints.numbers() and not vocabulary.is_damaged():
                return False
            vocabulary.drop_recordings(batch, keep=[])
        vocabulary.stage_words(batch, words)
        return True
