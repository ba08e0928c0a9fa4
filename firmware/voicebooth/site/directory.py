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
    from voicebooth.site.standings import Standings

PAGE_BYTES = 32_000
# Above this many people, what a search has read is kept for the next. A small board never has so many.
REMEMBER_ABOVE = 500


class Directory:
    def __init__(self, people: "People", notices: "Notices", standings: "Standings") -> None:
        self._people = people
        self._notices = notices
        self._standings = standings
        self._texts: dict[str, str] = {}
        people.watch(self._forget)

    def _forget(self, person_id: str) -> None:
        """One person, or everyone."""
        if person_id:
            self._texts.pop(person_id, None)
        else:
            self._texts = {}

    async def page(
        self, search: str = "", after: str = "", limit: int = 200, states: "list[str] | None" = None
    ) -> "dict[str, Any]":
        """Those in whose ID, name or groups every word of `search` is found, in any of `states`."""
        everyone = self._people.ids()
        self._standings.refresh()
        ids, damaged = await self._matching(everyone, folded(search).split(), states)
        notices = set(self._notices.ids())
        rows: list[dict[str, Any]] = []
        size, last = 0, ""
        for person_id in ids:
            if person_id <= after:
                continue
            if len(rows) == limit or size > PAGE_BYTES:
                last = rows[-1]["id"]
                break
            try:
                person = self._people.find(person_id)
            except DamagedRecord:
                damaged.append(person_id)
                continue
            if person:
                summary = person.summary(person_id in notices)
                summary["state"] = self._standings.of(person_id, person)
                rows.append(pack(summary))
                size += len(json.dumps(rows[-1]))
                if len(rows) % 32 == 0:
                    await asyncio.sleep(0)
        damaged = sorted(one for one in damaged if after < one and (not last or one <= last))
        return {"people": rows, "damaged": damaged, "next": last, "total": len(everyone), "matches": len(ids)}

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

    async def _matching(
        self, ids: "list[str]", words: "list[str]", states: "list[str] | None"
    ) -> "tuple[list[str], list[str]]":
        """The IDs that match, and those that are too damaged to tell."""
        if not (words or states):
            return ids, []
        found, damaged = [], []
        for index, person_id in enumerate(ids):
            if index % 32 == 0:
                await asyncio.sleep(0)
            try:
                text = self._text(person_id, remember=len(ids) > REMEMBER_ABOVE) if words else ""
            except DamagedRecord:
                damaged.append(person_id)
                continue
            if all(word in text for word in words) and (
                not states or self._standings.of(person_id) in states
            ):
                found.append(person_id)
        return found, damaged

    def _text(self, person_id: str, remember: bool) -> str:
        text = self._texts.get(person_id)
        if text is None:
            person = self._people.find(person_id)
            text = folded(" ".join([person_id, person.name] + person.groups)) if person else ""
            if remember:
                self._texts[person_id] = text
        return text
