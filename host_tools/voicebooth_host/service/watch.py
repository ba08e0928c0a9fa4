"""Follows one booth's log, and raises an alert for each alarm in it, and when the booth goes silent.

The booth's log is the queue: the place in it is stored with the alerts, so a restart loses and repeats none.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from voicebooth import events
from voicebooth.errors import BoothError
from voicebooth_host.admin import alarms
from voicebooth_host.admin.log.logbook import Logbook
from voicebooth_host.client.operations import Booth, log
from voicebooth_host.client.operations.log import StoredEvent
from voicebooth_host.service.alerts.alert import BACK, SILENT, Alert, noticed_now
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts

SILENT_SECONDS = 60  # longer than a restart takes
_PAGE = 500


class Place(NamedTuple):
    """The last event that was read. Its time tells it from that number in a log that began again."""

    seq: int = 0
    time: int = 0


class Watch:
    def __init__(
        self, booth: Booth, facts: Facts, database: Database, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._booth = booth
        self._facts = facts
        self._database = database
        self._outbox = Outbox(database)
        self._now = now
        self._heard_at = now()
        self._is_silent = bool(facts.get("silent"))
        self.place = Place()
        self.answers = False

    def step(self) -> bool:
        """Returns whether anything has happened at the booth, or may have while it was out of reach."""
        answered, before = self.answers, self.place
        try:
            if not answered:
                self.place = self._find_place()
            self._read_news()
        except BoothError as error:
            self.answers = False
            if not self._is_silent and self._now() - self._heard_at >= SILENT_SECONDS:
                self._note_silence(SILENT, f"Its alarms cannot be heard. {error.message}")
            return False
        self.answers, self._heard_at = True, self._now()
        if self._is_silent:
            self._note_silence(BACK, "The booth answers again.")
        return not answered or self.place != before

    def _find_place(self) -> Place:
        if (stored := self._facts.get("place")) is None:
            return self._begin()
        place = Place(*stored)
        page = log.page(self._booth, {}, 1, after=max(place.seq - 1, 0))
        replaced = any(event["seq"] == place.seq and event["time"] != place.time for event in page["events"])
        return self._begin() if replaced or page["last_seq"] < place.seq else place

    def _begin(self) -> Place:
        """In a log that is new to the service, only alarms that nobody has seen to are news."""
        newest = log.page(self._booth, {}, 1)["events"]
        place = Place(newest[0]["seq"], newest[0]["time"]) if newest else Place()
        alerts = [
            _alert(
                self._booth,
                one["name"],
                one["id"],
                one["person_name"],
                one["text"],
                one["detail"],
                one["when"],
            )
            for one in alarms.listing(self._booth)
            if not one["acknowledged"]
        ]
        self._store(place, alerts)
        return place

    def _read_news(self) -> None:
        while True:
            page = log.page(self._booth, {}, _PAGE, after=self.place.seq)
            if page["last_seq"] < self.place.seq:
                self.place = self._begin()
            elif news := page["events"]:
                place = Place(news[-1]["seq"], news[-1]["time"])
                self._store(place, self._alerts_in(news))
                self.place = place
            if page["next"] is None:
                return

    def _alerts_in(self, news: list[StoredEvent]) -> list[Alert]:
        raised = [
            one for one in news if one["kind"] == events.ALARM and events.INHERITED not in one["details"]
        ]
        if not raised:
            return []
        book = Logbook(self._booth)
        return [
            _alert(
                self._booth,
                one["reason"],
                one["id"],
                one["name"],
                one["text"],
                one["detail"],
                one["local"][:16],
            )
            for one in book.in_words(raised)
        ]

    def _store(self, place: Place, alerts: list[Alert]) -> None:
        with self._database.together():
            for alert in alerts:
                self._outbox.post(alert)
            self._facts.set("place", place)

    def _note_silence(self, kind: str, text: str) -> None:
        with self._database.together():
            self._outbox.post(noticed_now(self._booth.name, kind, text))
            self._facts.set("silent", kind == SILENT)
        self._is_silent = kind == SILENT


def _alert(booth: Booth, kind: str, person_id: str, name: str, text: str, detail: str, when: str) -> Alert:
    person = ", ".join(filter(None, (name, person_id and f"ID {person_id}")))
    when = when or "Time unknown"
    return Alert(booth.name, kind, person, f"{text} {detail}".strip(), when, when)
