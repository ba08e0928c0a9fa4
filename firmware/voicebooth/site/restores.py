"""Previews a restore, and then makes exactly those changes in one commit, or none."""

import asyncio

from voicebooth import events
from voicebooth.errors import CONFLICT, IN_DOUBT, STALE, BoothError
from voicebooth.site.backup_items import checksum, unpack
from voicebooth.storage.rehearsal import Rehearsal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.audit import Audit
    from voicebooth.site.restore_steps import Effect, RestoreSteps
    from voicebooth.site.uploads import Uploads
    from voicebooth.storage.store import Store

_TRIES = 3


class Restores:
    def __init__(self, store: "Store", uploads: "Uploads", steps: "RestoreSteps", audit: "Audit") -> None:
        self._store = store
        self._uploads = uploads
        self._steps = steps
        self._audit = audit

    async def preview(self, lines: "list[bytes]", same_door: bool) -> "list[Effect]":
        """From the items' lines alone, so no voiceprint reaches the booth before the admin agrees."""
        effects = []
        for line in lines:
            item, changes = unpack(line, with_blobs=False), self._steps.new_change_log("")
            effects.append(self._steps.take(Rehearsal(self._store), item, same_door, changes))
            await asyncio.sleep(0)
        return effects

    async def commit(self, expected: str, shown: str, same_door: bool, by: str) -> "dict[str, int]":
        """Merge the uploads, if their checksum is `expected` and that of their effects is `shown`.

        Returns how many people had each outcome.
        """
        names = self._uploads.digests()
        if checksum(names) != expected:
            raise BoothError(CONFLICT, "The booth does not hold exactly the items that were sent.")
        tries = 0
        while True:
            tries += 1
            try:
                counts = await self._merge(names, shown, same_door, by)
                break
            except BoothError as error:
                if error.code not in (CONFLICT, STALE):
                    await self._uploads.drop()
                    ending = "" if error.code == IN_DOUBT else " Nothing was restored."
                    raise BoothError(error.code, error.message + ending) from None
                await self._uploads.drop_damaged()
                # Any other conflict is someone's entry meanwhile.
                if error.code == STALE or tries == _TRIES or self._uploads.digests() != names:
                    raise
        await self._uploads.drop()
        return counts

    async def _merge(self, names: "list[str]", shown: str, same_door: bool, by: str) -> "dict[str, int]":
        counts: dict[str, int] = {}
        tokens, recordings = [], []
        changes, batch = self._steps.new_change_log(by), self._store.batch()
        try:
            kept_vocabulary = False
            for name in names:
                item = unpack(self._uploads.read(name))
                if item["kind"] == "prompts":  # after the words, which drop the recordings of others
                    recordings.append(name)
                    continue
                effect = self._steps.take(batch, item, same_door, changes)
                tokens.append(effect.token())
                kept_vocabulary = kept_vocabulary or effect.outcome == "kept_vocabulary"
                if item["kind"] == "people":
                    counts[effect.outcome] = counts.get(effect.outcome, 0) + 1
                await asyncio.sleep(0)
            for name in [] if kept_vocabulary else recordings:
                self._steps.take(batch, unpack(self._uploads.read(name)), same_door, changes)
                await asyncio.sleep(0)
            if checksum(tokens) != shown:
                raise BoothError(STALE, "The booth has changed since the preview, so nothing was restored.")
            for _ in batch.commit_in_steps():
                await asyncio.sleep(0)
        finally:
            batch.discard()
        if same_door:
            self._store.accept_losses()
        changed_settings = self._steps.committed()
        changes.write()
        for name in changed_settings:
            self._audit.write(events.SETTING_CHANGED, name, detail=by + ": restored")
        tally = ", ".join(f"{counts[outcome]} {outcome.replace('_', ' ')}" for outcome in sorted(counts))
        self._audit.write(events.RESTORED, detail=f"{by}: {tally or 'no person changed'}")
        return counts
