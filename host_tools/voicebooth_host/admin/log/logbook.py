"""A booth's log as people read it: with names, the site's time, and a sentence for each event."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from voicebooth import events
from voicebooth.errors import INVALID, BoothError
from voicebooth_host.client import Client
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.spreadsheets import csv_lines

Entry = dict[str, Any]

COLUMNS = ("booth", "seq", "local", "kind", "person", "id", "name", "reason", "text", "score", "detail")
_PAGE = 100  # events; a longer page would hold a serial line for seconds, and the console with it


class Logbook:
    """Filters are those of the booth's log.page: `filters` makes them from what an admin types."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._people: dict[int, list[str]] = {events.NOBODY: ["", ""]}
        self.time = SiteTime(client.call("clock.get"))
        self.last_seq = 0  # of the whole log, when a page was last read

    def filters(
        self, person_id: str = "", kinds: Iterable[str] = (), since: str = "", until: str = ""
    ) -> dict[str, Any]:
        """A date given as `until` includes that day."""
        wanted: dict[str, Any] = {}
        if person_id:
            wanted["person"] = self._client.call("people.get", id=person_id)["number"]
        if named := [_known_kind(kind) for text in kinds for kind in text.split(",")]:
            wanted["kinds"] = named
        if since:
            wanted["since"] = self.time.read(since)
        if until:
            wanted["until"] = self.time.read(until, end_of_day=True)
        if since and until and wanted["until"] < wanted["since"]:
            raise BoothError(INVALID, f"The period ends ({until}) before it starts ({since}).")
        return wanted

    def page(self, **arguments: Any) -> tuple[list[Entry], int | None]:
        """Newest first, or oldest first if `after` is given; and where any next page starts."""
        page = self._client.call("log.page", **arguments)
        self._learn_names({event["person"] for event in page["events"]})
        self.last_seq = max([page["last_seq"], *(event["seq"] for event in page["events"])])
        return [self._entry(event) for event in page["events"]], page["next"]

    def entries(self, after: int = 0, **filters: Any) -> Iterator[Entry]:
        """All that match, oldest first, a page in memory at a time."""
        place: int | None = after
        while place is not None:
            entries, place = self.page(after=place, limit=_PAGE, **filters)
            yield from entries

    def latest(self, count: int, **filters: Any) -> list[Entry]:
        """The last `count` that match, oldest first."""
        found, place = self.page(limit=min(count, _PAGE), **filters)
        newest = self.last_seq
        while place is not None and len(found) < count:
            entries, place = self.page(before=place, limit=min(count - len(found), _PAGE), **filters)
            found += entries
        self.last_seq = newest
        return found[::-1]

    def news(self, **filters: Any) -> list[Entry]:
        """The next of those that have happened since the last reading."""
        self._people = {events.NOBODY: ["", ""]}  # meanwhile people may be renamed or erased
        entries, place = self.page(after=self.last_seq, limit=_PAGE, **filters)
        self.last_seq = place or self.last_seq
        return entries

    def _learn_names(self, numbers: set[int]) -> None:
        unknown = sorted(numbers - self._people.keys())
        for start in range(0, len(unknown), _PAGE):
            asked = unknown[start : start + _PAGE]
            names = self._client.call("people.names", numbers=asked)["people"]
            self._people |= {number: names.get(str(number), ["", "(erased)"]) for number in asked}

    def _entry(self, event: dict[str, Any]) -> Entry:
        person_id, name = self._people[event["person"]]
        return {
            "booth": self._client.name,
            "seq": event["seq"],
            "time": event["time"],
            "local": self.time.local(event["time"]).isoformat(" ") if event["time"] else "",
            "kind": event["kind"],
            "person": event["person"] or None,
            "id": person_id,
            "name": name,
            "reason": event["reason"],
            "text": _sentence(event["kind"], event["reason"]),
            "score": event["details"].get("score"),
            "detail": event["details"].get("detail", ""),
        }


def csv_of(entries: Iterable[Entry]) -> Iterator[str]:
    return csv_lines(chain([COLUMNS], ([entry[column] for column in COLUMNS] for entry in entries)))


def _sentence(kind: str, reason: str) -> str:
    text = events.explain(kind, reason)
    if reason and text == events.explain(kind, ""):
        return f"{text.removesuffix('.')} ({reason}).".lstrip()
    return text


def _known_kind(text: str) -> str:
    kind = text.strip().lower().replace("-", "_")
    if kind not in events.KINDS:
        raise BoothError(
            INVALID, f"No event is of the kind {text[:40]!r}. `voicebooth log kinds` lists them."
        )
    return kind
