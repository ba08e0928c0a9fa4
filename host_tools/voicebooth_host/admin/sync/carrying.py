"""The voiceprints that the laptop carries, each only until every booth that needs it has it.

One that is withdrawn from a booth is `guarded`: kept until a booth that should have it shows a good copy.
"""

from collections.abc import Sequence

from voicebooth.rules import merge
from voicebooth.rules.person import voice_digest
from voicebooth_host.admin.sync.database import Database
from voicebooth_host.admin.sync.records import SiteRecords
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.operations import sync

_HOLDERS = (
    "SELECT 1 FROM holdings h INDEXED BY holders WHERE h.kind = 'people' AND h.key = {} AND h.voice = {}"
)
_IS_KEEPER = (
    " AND NOT EXISTS (SELECT 1 FROM due d WHERE d.booth = h.booth AND d.kind = h.kind AND d.key = h.key"
    " AND d.voice = 'withdraw')"
)
# Of a row of `due`: whether the voiceprint that it needs is to be had anywhere.
HAS_SOURCE = (
    f"(EXISTS ({_HOLDERS.format('due.key', 'due.voice')})"
    " OR EXISTS (SELECT 1 FROM voiceprints v WHERE v.key = due.key AND v.digest = due.voice))"
)


class Carried:
    def __init__(self, database: Database, records: SiteRecords) -> None:
        self._database = database
        self._records = records

    def get(self, key: str, digest: str) -> bytes | None:
        query = "SELECT voiceprint FROM voiceprints WHERE key = ? AND digest = ?"
        found: bytes | None = self._database.value(query, key, digest)
        return found

    def has_source(self, key: str, digest: str) -> bool:
        query = f"SELECT {HAS_SOURCE} FROM (SELECT ? AS key, ? AS voice) AS due"
        return bool(self._database.value(query, key, digest))

    def has_keeper(self, key: str, digest: str) -> bool:
        """Whether a booth that should have it was last seen to."""
        return bool(self._database.run(_HOLDERS.format("?", "?") + _IS_KEEPER + " LIMIT 1", key, digest))

    def collect(self, booth: SiteBooth) -> tuple[int, list[str]]:
        """Take those that another booth needs. Gives how many, and the IDs of those that were unreadable."""
        run = self._database.run
        mark = self._database.value("SELECT to_collect FROM booths WHERE id = ?", booth.id)
        if not mark:
            return 0, []
        wanted = run(
            "SELECT DISTINCT h.key, h.voice FROM due CROSS JOIN holdings h"
            " ON h.booth = ? AND h.kind = due.kind AND h.key = due.key AND h.voice = due.voice"
            " WHERE due.voice != '' AND (h.key, h.voice) NOT IN (SELECT key, digest FROM voiceprints)",
            booth.id,
        )
        missed = self._take(booth, dict(wanted), guarded=False)
        run("UPDATE booths SET to_collect = 0 WHERE id = ? AND to_collect = ?", booth.id, mark)
        return len(wanted) - len(missed), missed

    def guard(self, booth: SiteBooth, digests: dict[str, str]) -> None:
        """Before these are withdrawn from the booth."""
        self._take(booth, digests, guarded=True)

    def confirm(self, booth: SiteBooth) -> bool:
        """Let go of the guarded ones of which this booth shows a good copy. False if one was not good."""
        held = dict(
            self._database.run(
                "SELECT v.key, v.digest FROM voiceprints v INDEXED BY guarded WHERE guarded AND EXISTS"
                f" ({_HOLDERS.format('v.key', 'v.digest')} AND h.booth = ?{_IS_KEEPER})",
                booth.id,
            )
        )
        good = [
            key for key, blob in sync.voiceprints(booth.client, list(held)) if merge.digest(blob) == held[key]
        ]
        if good:
            with self._database.transaction():
                for key in good:
                    self._database.run("UPDATE voiceprints SET guarded = 0 WHERE key = ?", key)
                self.drop_spare(good)
        return len(good) == len(held)

    def drop_spare(self, keys: Sequence[str]) -> None:
        """Within a transaction."""
        run = self._database.run
        for key in keys:
            for digest, guarded in run("SELECT digest, guarded FROM voiceprints WHERE key = ?", key):
                is_current = digest in map(voice_digest, self._records.get("people", key))
                is_needed = run(
                    "SELECT 1 FROM due WHERE kind = 'people' AND key = ? AND (voice = ? OR action IS NULL)",
                    *(key, digest),
                )
                if not (is_current and (is_needed or (guarded and self.has_keeper(key, digest)))):
                    run("DELETE FROM voiceprints WHERE key = ?", key)
                    self._database.scrub()

    def keys(self) -> list[str]:
        return [key for (key,) in self._database.run("SELECT key FROM voiceprints")]

    def _take(self, booth: SiteBooth, digests: dict[str, str], guarded: bool) -> list[str]:
        missed = set(digests)
        for page in sync.voiceprint_pages(booth.client, list(digests)):
            good = {key: blob for key, blob in page if merge.digest(blob) == digests[key]}
            missed -= good.keys()
            with self._database.transaction():
                for key, blob in good.items():
                    self._database.run(
                        "REPLACE INTO voiceprints VALUES (?, ?, ?, ?)", key, digests[key], guarded, blob
                    )
                self.drop_spare(list(good))  # the person may have been erased meanwhile
        return sorted(missed)
