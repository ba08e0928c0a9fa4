"""A booth's log as people read it: with names, the site's time, and a sentence for each event."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypedDict

from voicebooth.errors import INVALID, BoothError
from voicebooth.events import KINDS, NOBODY
from voicebooth_host.admin.log.by_name import find_person
from voicebooth_host.admin.log.sentences import sentence
from voicebooth_host.client.operations import Booth, clock, log, people
from voicebooth_host.client.operations.log import Filters
from voicebooth_host.client.operations.people import Named
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.spreadsheets import csv_lines

COLUMNS = ("booth", "seq", "local", "kind", "person", "id", "name", "reason", "text", "score", "detail")
_PAGE = 100  # events; a longer page would hold a serial line for seconds, and the console with it


class Event(TypedDict):
    booth: str
    seq: int
    time: int
    local: str
    kind: str
    person: int | None
    id: str
    name: str
    reason: str
    text: str
    score: float | None
    detail: str


class Search(NamedTuple):
    """Which events are wanted, as an admin types it."""

    person: str = ""  # an ID or a name
    kinds: Sequence[str] = ()
    since: str = ""
    until: str = ""  # a date includes its day


class Logbook:
    def __init__(self, booth: Booth) -> None:
        self._booth = booth
        self._people = {NOBODY: Named("", "")}
        self.time = SiteTime(clock.get(booth))
        self.last_seq = 0  # of the whole log, when a page was last read

    def filters(self, search: Search) -> Filters:
        wanted: Filters = {}
        if search.person.strip():
            wanted["person"] = find_person(self._booth, search.person)["number"]
        if named := [_known_kind(kind) for text in search.kinds for kind in text.split(",")]:
            wanted["kinds"] = named
        if search.since:
            wanted["since"] = self.time.read(search.since)
        if search.until:
            wanted["until"] = self.time.read(search.until, end_of_day=True)
        if search.since and search.until and wanted["until"] <= wanted["since"]:
            raise BoothError(INVALID, f"The period ends ({search.until}) before it starts ({search.since}).")
        return wanted

    def page(
        self, filters: Filters, limit: int = _PAGE, before: int | None = None, after: int | None = None
    ) -> tuple[list[Event], int | None]:
        """Newest first, or oldest first if `after` is given; and where any next page starts."""
        page = log.page(self._booth, filters, limit, before, after)
        self.last_seq = max([page["last_seq"], *(event["seq"] for event in page["events"])])
        return self.in_words(page["events"]), page["next"]

    def in_words(self, events: Sequence[log.StoredEvent]) -> list[Event]:
        self._learn_names({event["person"] for event in events})
        return [in_words(one, self._booth.name, self._people[one["person"]], self.time) for one in events]

    def events(self, filters: Filters, after: int = 0) -> Iterator[Event]:
        """All that match, oldest first, a page in memory at a time."""
        place: int | None = after
        while place is not None:
            found, place = self.page(filters, after=place)
            yield from found

    def latest(self, filters: Filters, count: int) -> list[Event]:
        """The last `count` that match, oldest first."""
        found, place = self.page(filters, min(count, _PAGE))
        newest = self.last_seq
        while place is not None and len(found) < count:
            older, place = self.page(filters, min(count - len(found), _PAGE), before=place)
            found += older
        self.last_seq = newest
        return found[::-1]

    def news(self, filters: Filters) -> list[Event]:
        """The next of those that have happened since the last reading."""
        self._people = {NOBODY: Named("", "")}  # meanwhile people may be renamed or erased
        found, place = self.page(filters, after=self.last_seq)
        self.last_seq = place or self.last_seq
        return found

    def _learn_names(self, numbers: set[int]) -> None:
        unknown = sorted(numbers - self._people.keys())
        for start in range(0, len(unknown), _PAGE):
            asked = unknown[start : start + _PAGE]
            self._people |= dict.fromkeys(asked, Named("", "(erased)")) | people.names(self._booth, asked)


def in_words(event: log.StoredEvent, booth: str, person: Named, time: SiteTime) -> Event:
    return {
        "booth": booth,
        "seq": event["seq"],
        "time": event["time"],
        "local": time.local(event["time"]).isoformat(" ") if event["time"] else "",
        "kind": event["kind"],
        "person": event["person"] or None,
        "id": person.id,
        "name": person.name,
        "reason": event["reason"],
        "text": sentence(event["kind"], event["reason"]),
        "score": event["details"].get("score"),
        "detail": event["details"].get("detail", ""),
    }


def csv_of(events: Iterable[Mapping[str, object]]) -> Iterator[str]:
    return csv_lines(chain([COLUMNS], ([event[column] for column in COLUMNS] for event in events)))


def _known_kind(text: str) -> str:
    kind = text.strip().lower().replace("-", "_")
    if kind not in KINDS:
        raise BoothError(
            INVALID, f"No event is of the kind {text[:40]!r}. `voicebooth log kinds` lists them."
        )
    return kind
