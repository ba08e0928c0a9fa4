"""Pages of people in ID order, with search."""

import asyncio
import json

from voicebooth.rules.person import pack
from voicebooth.rules.search import folded
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People

PAGE_BYTES = 32_000
# Above this many people, what a search has read is kept for the next. A small board never has so many.
REMEMBER_ABOVE = 500


class Directory:
    def __init__(self, people: "People", notices: "Notices") -> None:
        self._people = people
        self._notices = notices
        self._texts: dict[str, str] = {}
        people.watch(self._forget)

    def _forget(self, person_id: str) -> None:
        """One person, or everyone."""
        if person_id:
            self._texts.pop(person_id, None)
        else:
            self._texts = {}

    async def page(self, search: str = "", after: str = "", limit: int = 200) -> "dict[str, Any]":
        """People in whose ID, name or groups every word of `search` is found."""
        ids = self._people.ids()
        words = folded(search).split()
        notices = set(self._notices.ids())
        rows: list[dict[str, Any]] = []
        damaged: list[str] = []
        size = 0
        for index, person_id in enumerate(ids):
            if person_id <= after:
                continue
            if len(rows) == limit or size > PAGE_BYTES:
                return {"people": rows, "damaged": damaged, "next": rows[-1]["id"], "total": len(ids)}
            if index % 32 == 0:
                await asyncio.sleep(0)
            try:
                person = self._match(person_id, words, len(ids) > REMEMBER_ABOVE)
            except DamagedRecord:
                damaged.append(person_id)
                continue
            if person:
                rows.append(pack(person.summary(person_id in notices)))
                size += len(json.dumps(rows[-1]))
        return {"people": rows, "damaged": damaged, "next": "", "total": len(ids)}

    async def some_ids(self, test: "Callable[[Person], bool]") -> "list[str]":
        """The first few people who pass a test."""
        found = []
        for person in self._people.everyone():
            if test(person):
                found.append(person.id)
                if len(found) == 4:
                    break
            await asyncio.sleep(0)
        return found

    async def names(self, numbers: "list[int]") -> "dict[str, list[str]]":
        """The ID and name behind each of the log's numbers, without those who were erased."""
        found = {}
        for number in numbers:
            person_id = self._people.id_of(number)
            try:
                person = self._people.find(person_id or "")
            except DamagedRecord:
                person = None
            if person_id:
                found[str(number)] = [person_id, person.name if person else ""]
                if len(found) % 32 == 0:
                    await asyncio.sleep(0)
        return found

    def _match(self, person_id: str, words: "list[str]", remember: bool) -> "Person | None":
        text = self._texts.get(person_id)
        if text is not None and not all(word in text for word in words):
            return None
        person = self._people.find(person_id)
        if person and text is None and (words or remember):
            text = folded(" ".join([person_id, person.name] + person.groups))
            if remember:
                self._texts[person_id] = text
            if not all(word in text for word in words):
                return None
        return person
