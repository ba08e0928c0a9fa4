"""A staff list arrives in pages and is applied all at once, or not at all. PINs are hashed as they arrive."""

import asyncio

from voicebooth import events
from voicebooth.errors import CONFLICT, INVALID, STALE, BoothError
from voicebooth.rules.person import TIME_LIMITS, check_id
from voicebooth.rules.previews import ERASED, NOBODY, as_previewed
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.editor import check_room
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.merge import Author
    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.card_editor import CardEditor
    from voicebooth.site.editor import Editor
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.storage.store import Batch, Store

_PAGE_PEOPLE = 100
_MOST_ON_A_SMALL_BOARD = 500


class Import:
    def __init__(
        self,
        token: str,
        batch: "Batch",
        author: "Author",
        people: "People",
        editor: "Editor",
        card_editor: "CardEditor",
        changes: ChangeLog,
    ) -> None:
        self.token = token
        self.counts = {"added": 0, "changed": 0, "unchanged": 0}
        self.limits_time = False
        self._batch = batch
        self._author = author
        self._people = people
        self._editor = editor
        self._card_editor = card_editor
        self._changes = changes
        self._people_before = people.count()
        self._seen: set[str] = set()

    async def stage(self, offset: int, rows: "list[dict[str, Any]]") -> None:
        self._expect(offset)
        for row in rows:
            person_id = check_id(row.get("id"))
            try:
                self._stage(row)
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
        self._changes.write()

    def discard(self) -> None:
        self._batch.discard()

    def _expect(self, count: int) -> None:
        if count != len(self._seen):
            raise BoothError(CONFLICT, "Part of the list did not arrive, so nothing was imported.")

    def _stage(self, row: "dict[str, Any]") -> None:
        if row["id"] in self._seen:
            raise BoothError(INVALID, "It is in the list twice.")
        self._seen.add(row["id"])
        check_room(len(self._seen))
        person = self._people.slot(row["id"], self._batch)
        changed = _apply(self._editor, self._author, person, row)
        is_new = not person.number
        self.limits_time = self.limits_time or any(name in TIME_LIMITS for name in changed)
        check_room(self._people_before + self.counts["added"] + is_new)
        if changed:
            self._people.stage(self._batch, person)
            self._changes.note(person, person.reread())
        if "cards" in row and self._card_editor.stage_listed(
            self._batch, person, row["cards"], self._changes
        ):
            if not changed:
                _check_as_previewed(person, row)
            changed.append("cards")
        self.counts["added" if is_new else "changed" if changed else "unchanged"] += 1


def _apply(editor: "Editor", author: "Author", person: "Person", row: "dict[str, Any]") -> "list[str]":
    """In memory. Returns the names of what changed."""
    was_erased = bool(person.record)
    fields = {name: row[name] for name in row if name not in ("id", "pin", "cards", "was")}
    changed = editor.apply(author, person, fields, row.get("pin", ""))
    # A row that changes nothing is let through, so that an import whose answer was lost can be sent again.
    if changed:
        _check_as_previewed(person, row, was_erased)
    return changed


def _check_as_previewed(person: "Person", row: "dict[str, Any]", was_erased: bool = False) -> None:
    now = as_previewed(person) if person.number else ERASED if was_erased else NOBODY
    if row.get("was", now) != now:
        raise BoothError(STALE, "They were changed, added or erased after the preview. Preview it again.")


class Importer:
    """Holds the one import that is under way. It lives in memory, so a restart drops it."""

    def __init__(
        self,
        store: "Store",
        people: "People",
        editor: "Editor",
        card_editor: "CardEditor",
        identity: "Identity",
        audit: "Audit",
    ) -> None:
        self._card_editor = card_editor
        self._store = store
        self._people = people
        self._editor = editor
        self._identity = identity
        self._audit = audit
        self._current: Import | None = None

    async def stage(self, token: str, offset: int, rows: "list[dict[str, Any]]", by: str) -> None:
        if offset == 0:
            if self._current:
                self._current.discard()
            author, changes = self._identity.author(), ChangeLog(self._audit, by)
            self._current = Import(
                token, self._store.batch(), author, self._people, self._editor, self._card_editor, changes
            )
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

    async def previews(self, after: str) -> "dict[str, Any]":
        """A page of people, with only what a preview compares: far less work than their states."""
        everyone = self._people.ids()
        size = _PAGE_PEOPLE * (10 if len(everyone) > _MOST_ON_A_SMALL_BOARD else 1)
        ids = [person_id for person_id in everyone if person_id > after][:size]
        found, damaged = [], []
        for count, person_id in enumerate(ids):
            try:
                person = self._people.find(person_id)
            except DamagedRecord:
                damaged.append(person_id)
                continue
            if person:
                found.append([person_id, bool(person.duress_pin), as_previewed(person)])
            if count % 32 == 0:
                await asyncio.sleep(0)
        return {"people": found, "damaged": damaged, "next": ids[-1] if len(ids) == size else ""}

    def refusals(self, rows: "list[dict[str, Any]]") -> "dict[str, str]":
        """Why each row would be refused, by ID. Nothing is stored."""
        refused = {}
        for row in rows:
            person_id = check_id(row.get("id"))
            try:
                _apply(self._editor, self._identity.author(), self._people.slot(person_id), row)
            except BoothError as error:
                refused[person_id] = error.message
        return refused

    def _take(self, token: str) -> Import:
        current = self._current
        if current is None or current.token != token:
            raise BoothError(
                CONFLICT, "The import was cut short by a restart or by another import. Run it again."
            )
        self._current = None
        return current
