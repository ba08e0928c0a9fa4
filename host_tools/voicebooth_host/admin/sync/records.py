"""The site's records as the laptop has joined them, and what each booth was last seen to hold."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from voicebooth.rules import merge
from voicebooth.rules.person import Person, voice_digest
from voicebooth.rules.shared_rules import doors_of, settled
from voicebooth_host.admin.sync import revocations
from voicebooth_host.admin.sync.copies import Copies, join, owners_of
from voicebooth_host.admin.sync.database import Database
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.operations.sync import Holding, Record

_REVIEW = " ON CONFLICT DO UPDATE SET action = NULL"
_RECORD = "kind = ? AND key = ?"


class SiteRecords:
    """Call what writes within a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, kind: str, key: str) -> list[Record]:
        """One record, if it is known. Several only for people who were added apart under one ID."""
        stored = self._database.value(f"SELECT records FROM records WHERE {_RECORD}", kind, key)
        found: list[Record] = json.loads(stored or "[]")
        return found

    def all(self, kind: str) -> Iterator[tuple[str, Record]]:
        for key, stored in self._database.run("SELECT key, records FROM records WHERE kind = ?", kind):
            for record in json.loads(stored):
                yield key, record

    def rules(self, kind: str) -> dict[str, dict[str, Any]]:
        """Each one's fields, which are none if it was removed."""
        return {key: settled(kind, record) for key, record in self.all(kind)}

    def doors(self) -> dict[str, set[str]]:
        """By group, without removed ones."""
        return {name: set(doors_of(fields)) for name, fields in self.rules("groups").items() if fields}

    def count_members(self, group: str) -> int:
        count: int = self._database.value("SELECT count(*) FROM memberships WHERE name = ?", group)
        return count

    def absorb(self, kind: str, key: str, incoming: Sequence[Record]) -> bool:
        """Merge other copies of a record into the laptop's. False if they held nothing new."""
        before = self.get(kind, key)
        if all(record in before for record in incoming):
            return False
        if kind == "people":
            owners, erased = owners_of([*before, *incoming])
            after = sorted(owners, key=lambda record: sorted(record["added"].items())) or [erased]
        else:
            after = [join([*before, *incoming])]
        if after == before:
            return False
        run = self._database.run
        run("REPLACE INTO records VALUES (?, ?, ?)", kind, key, json.dumps(after))
        self._mark_due(kind, key, revocations.between(kind, key, before, after))
        if kind == "people":
            self._index_person(key, before, after)
        elif kind == "groups" and _doors(before) != _doors(after):
            run(
                "INSERT INTO due (booth, kind, key, since) SELECT id, 'people', key, ?"
                " FROM booths, memberships WHERE memberships.name = ?" + _REVIEW,
                *(int(time.time()), key),
            )
        return True

    def _mark_due(self, kind: str, key: str, revocation: str) -> None:
        run, now = self._database.run, int(time.time())
        unsure = "booth IN (SELECT id FROM booths WHERE cursor = '') OR action = 'add'"
        if revocation:
            # Such a booth seems not to have the record, but another laptop may have brought it there.
            run(
                "INSERT OR IGNORE INTO due (booth, kind, key) SELECT id, ?, ? FROM booths WHERE cursor = ''",
                *(kind, key),
            )
            run(
                f"UPDATE due SET feared = ?, since = ? WHERE {_RECORD} AND ({unsure})",
                *(revocation, now, kind, key),
            )
        run(
            "INSERT INTO due (booth, kind, key, since) SELECT id, ?, ?, ? FROM booths WHERE true" + _REVIEW,
            *(kind, key, now),
        )

    def _index_person(self, key: str, before: list[Record], after: list[Record]) -> None:
        run = self._database.run
        if before:
            run("DELETE FROM memberships WHERE key = ?", key)
        for group in {group for record in after for group in Person(key, 0, record).groups}:
            run("INSERT INTO memberships VALUES (?, ?)", key, group)
        if any(merge.is_live(old) and not merge.survives(old, after[0]) for old in before):
            self._database.scrub()

    def holdings_of(self, booth: SiteBooth) -> dict[tuple[str, str], Holding]:
        rows = self._database.run("SELECT kind, key, holding FROM holdings WHERE booth = ?", booth.id)
        return {(kind, key): Holding(*json.loads(holding)) for kind, key, holding in rows}

    def version(self, kind: str, key: str, fingerprint: str) -> Record | None:
        stored = self._database.value(
            f"SELECT record FROM versions WHERE {_RECORD} AND fingerprint = ?", kind, key, fingerprint
        )
        return json.loads(stored) if stored else None

    def copies(self, kind: str, key: str, booths: Iterable[SiteBooth]) -> Copies:
        """Each booth's version, with equal ones as one object. Also fills in the booths' `holdings`."""
        copies: Copies = {}
        versions: dict[str, Record | None] = {}
        for booth in booths:
            query = f"SELECT holding FROM holdings WHERE booth = ? AND {_RECORD}"
            if stored := self._database.value(query, booth.id, kind, key):
                holding = booth.holdings[kind, key] = Holding(*json.loads(stored))
                if holding.fingerprint not in versions:
                    versions[holding.fingerprint] = self.version(kind, key, holding.fingerprint)
                if record := versions[holding.fingerprint]:
                    copies[booth] = record
        return copies

    def note_holding(
        self, booth: SiteBooth, kind: str, key: str, holding: Holding | None, record: Record | None
    ) -> None:
        """The booth has been seen to hold this version, or one that cannot be read, or nothing."""
        run, place = self._database.run, (booth.id, kind, key)
        old = self._database.value(f"SELECT fingerprint FROM holdings WHERE booth = ? AND {_RECORD}", *place)
        if holding:
            voice = voice_digest(record) if record and holding.voice == "held" else ""
            run(
                "REPLACE INTO holdings VALUES (?, ?, ?, ?, ?, ?)",
                *(*place, holding.fingerprint, voice, json.dumps(holding)),
            )
            if record:
                version = kind, key, holding.fingerprint, json.dumps(record)
                run("INSERT OR IGNORE INTO versions VALUES (?, ?, ?, ?)", *version)
        else:
            run(f"DELETE FROM holdings WHERE booth = ? AND {_RECORD}", *place)
        if old and not run(
            f"SELECT 1 FROM holdings WHERE {_RECORD} AND fingerprint = ? LIMIT 1", kind, key, old
        ):
            run(f"DELETE FROM versions WHERE {_RECORD} AND fingerprint = ?", kind, key, old)
            if record and merge.tombstone(record):
                self._database.scrub()
        run(
            "INSERT INTO due (booth, kind, key, since) VALUES (?, ?, ?, ?)" + _REVIEW,
            *place,
            int(time.time()),
        )


def _doors(records: list[Record]) -> set[str]:
    return {door for record in records for door in doors_of(settled("groups", record))}
