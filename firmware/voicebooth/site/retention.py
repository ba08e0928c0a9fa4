"""Erases voiceprints that nobody uses, after 30 days of notice.

The notice is counted in time that the booth has run, so no jump of the clock can shorten it.
"""

import asyncio

from voicebooth import events
from voicebooth.rules import merge
from voicebooth.rules.dates import DAY_SECONDS
from voicebooth.rules.person import last_use
from voicebooth.site.clock import EARLIEST
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People
    from voicebooth.storage.store import Store

NOTICE_DAYS = 30
_FIRST_DAY = EARLIEST // DAY_SECONDS - 1
_HOUR = 3600


class Retention:
    def __init__(
        self,
        store: "Store",
        people: "People",
        notices: "Notices",
        clock: "SiteClock",
        settings: "dict[str, Any]",
        audit: "Audit",
    ) -> None:
        self._store = store
        self._people = people
        self._notices = notices
        self._clock = clock
        self._settings = settings
        self._audit = audit
        self._seconds = 0
        self._hours_to_sweep = 0

    def note_entry(self, person: "Person") -> None:
        """Writes at most once a day for each person."""
        current = self._people.find(person.id)
        if current is None or current.number != person.number:
            return
        today = self._clock.today()
        if today is None:
            changed, current.undated = not current.undated, True
        else:
            before = merge.fingerprint(current.record)
            merge.raise_mark(current.record, "entered", {"day": today})
            self._mark_used(current, today)
            changed = before != merge.fingerprint(current.record)
        if changed:
            self._save_without_notice(current)

    def notices(self) -> "list[dict[str, Any]]":
        found = []
        hours, today = self._notices.hours(), self._clock.today() or 0
        for person_id in self._notices.ids():
            person, notice = self._read(person_id), self._notices.get(person_id)
            if person and notice and notice["used"] == last_use(person.record):
                days = NOTICE_DAYS - (hours - notice["hours"]) // 24
                days = max(days, self._due(person) - today if today else 0, 0)
                found.append({"id": person.id, "name": person.name, "days_left": days})
        return found

    async def run_for(self, seconds: int) -> None:
        self._seconds += int(seconds)
        hours, self._seconds = divmod(self._seconds, _HOUR)
        if not hours:
            return
        self._notices.count_hours(hours)
        self._hours_to_sweep -= hours
        if self._hours_to_sweep <= 0 and self._clock.today() is not None:
            self._hours_to_sweep = 24
            for person_id in self._people.ids():
                person, today = self._read(person_id), self._clock.today()
                if person and person.voiceprint_digest and today is not None:
                    self._review(person, today)
                await asyncio.sleep(0)

    def _review(self, person: "Person", today: int) -> None:
        hours = self._notices.hours()
        # A use of unknown date, here or at the booth that sent the voiceprint, counts as today's.
        if person.undated or last_use(person.record) < _FIRST_DAY:
            self._mark_used(person, today)
            self._save_without_notice(person)
            return
        notice = self._notices.get(person.id)
        if today < self._due(person) - min(NOTICE_DAYS, self._settings["retention_days"] // 2):
            if notice:
                self._notices.withdraw(person.id)
        elif not notice or notice["used"] != last_use(person.record):
            self._notices.give(person.id, last_use(person.record))
            self._audit.write(events.RETENTION_NOTICE, person=person.number)
        elif today >= self._due(person) and (hours - notice["hours"]) * _HOUR >= NOTICE_DAYS * DAY_SECONDS:
            # This booth's setting and clock decide only for its own copy, and a later use brings that back.
            person.lapsed = last_use(person.record)
            self._people.save(person)
            self._audit.write(events.VOICEPRINT_ERASED, reason="retention", person=person.number)

    def _due(self, person: "Person") -> int:
        days: int = self._settings["retention_days"]
        return last_use(person.record) + days

    def _mark_used(self, person: "Person", today: int) -> None:
        person.undated = False
        if person.wanted_voiceprint():
            merge.raise_mark(person.record["voice"], "used", {"day": today})

    def _save_without_notice(self, person: "Person") -> None:
        with self._store.batch() as batch:
            self._notices.withdraw(person.id, batch)
            self._people.stage_dates(batch, person)

    def _read(self, person_id: str) -> "Person | None":
        try:
            return self._people.find(person_id)
        except DamagedRecord:
            return None
