"""A roster arrives in pages and is applied all at once, or not at all. PINs are hashed as they arrive."""

import asyncio

from voicebooth import events
from voicebooth.errors import CONFLICT, INVALID, BoothError
from voicebooth.rules.person import TIME_LIMITS, check_id
from voicebooth.site.editor import check_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.merge import Author
    from voicebooth.site.audit import Audit
    from voicebooth.site.editor import Editor
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.storage.store import Batch, Store


class Import:
    def __init__(
        self, token: str, batch: "Batch", author: "Author", people: "People", editor: "Editor"
    ) -> None:
        self.token = token
        self.counts = {"added": 0, "changed": 0, "unchanged": 0}
        self.limits_time = False
        self._batch = batch
        self._author = author
        self._people = people
        self._editor = editor
        self._people_before = people.count()
        self._seen: set[str] = set()

    async def stage(self, offset: int, rows: "list[dict[str, Any]]") -> None:
        self._expect(offset)
        for row in rows:
            fields = dict(row)
            person_id = check_id(fields.pop("id", None))
            try:
                self._stage(person_id, fields.pop("pin", ""), fields)
            except BoothError as error:
                raise BoothError(
                    error.code, f"ID {person_id}: {error.message} Nothing was imported."
                ) from None
            await asyncio.sleep(0)

    async def commit(self, count: int) -> None:
        self._expect(count)
        for _ in self._batch.commit_in_steps():
            await asyncio.sleep(0)
        self._people.committed()

    def discard(self) -> None:
        self._batch.discard()

    def _expect(self, count: int) -> None:
        if count != len(self._seen):
            raise BoothError(CONFLICT, "Part of the roster did not arrive, so nothing was imported.")

    def _stage(self, person_id: str, pin: str, fields: "dict[str, Any]") -> None:
        if person_id in self._seen:
            raise BoothError(INVALID, "It is in the roster twice.")
        self._seen.add(person_id)
        check_room(len(self._seen))
        person = self._people.slot(person_id, self._batch)
        changed = self._editor.apply(self._author, person, fields, pin)
        self.counts["added" if not person.number else "changed" if changed else "unchanged"] += 1
        self.limits_time = self.limits_time or any(name in TIME_LIMITS for name in changed)
        check_room(self._people_before + self.counts["added"])
        if changed:
            self._people.stage(self._batch, person)


class Importer:
    """Holds the one import that is under way. It lives in memory, so a restart drops it."""

    def __init__(
        self, store: "Store", people: "People", editor: "Editor", identity: "Identity", audit: "Audit"
    ) -> None:
        self._store = store
        self._people = people
        self._editor = editor
        self._identity = identity
        self._audit = audit
        self._current: Import | None = None

    async def stage(self, token: str, offset: int, rows: "list[dict[str, Any]]") -> None:
        if offset == 0:
            if self._current:
                self._current.discard()
            author = self._identity.author()
            self._current = Import(token, self._store.batch(), author, self._people, self._editor)
        current = self._take(token)
        try:
            await current.stage(offset, rows)
        except BoothError:
            current.discard()
            raise
        self._current = current

    async def commit(self, token: str, count: int, by: str) -> Import:
        current = self._take(token)
        try:
            await current.commit(count)
        except BoothError:
            current.discard()
            raise
        detail = f"{by}: {current.counts['added']} added, {current.counts['changed']} changed"
        self._audit.write(events.PEOPLE_IMPORTED, detail=detail)
        return current

    def _take(self, token: str) -> Import:
        current = self._current
        if current is None or current.token != token:
            raise BoothError(
                CONFLICT, "The import was cut short by a restart or by another import. Run it again."
            )
        self._current = None
        return current
