"""Who came in on a day, with their first and last entry."""

from collections.abc import Sequence
from typing import NamedTuple

from voicebooth.events import ADMITTED
from voicebooth.rules.roles import AUDITORS, demand
from voicebooth_host.admin.log.logbook import Event, Logbook, Search
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.reports.report import Report, Row, gather
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, groups, status
from voicebooth_host.text.wording import people_count

COLUMNS = {
    "id": "ID",
    "name": "Name",
    "first": "First entry",
    "first_door": "First door",
    "last": "Last entry",
    "last_door": "Last door",
    "entries": "Entries",
}


class _Entry(NamedTuple):
    event: Event
    door: str


def attendance(booths: Sequence[Client], day: str = "today") -> Outcome[Report]:
    answers, warnings = gather(booths, lambda booth: _entries(booth, day))
    by_person: dict[tuple[object, ...], list[_Entry]] = {}
    for entry in sorted((one for _, found in answers for one in found), key=lambda one: one.event["time"]):
        event = entry.event
        # Of someone who was erased, only each booth's number is left.
        who = (event["id"], event["name"]) if event["id"] else (event["booth"], event["person"])
        by_person.setdefault(who, []).append(entry)
    rows = list(map(_row, by_person.values()))
    summary = f"{people_count(len(rows))} came in on {answers[0][0]}."
    return Outcome({"summary": summary, "columns": COLUMNS, "rows": rows, "complete": not warnings}, warnings)


def _entries(booth: Booth, typed: str) -> tuple[str, list[_Entry]]:
    book = Logbook(booth)
    day = book.time.local(book.time.read(typed)).date().isoformat()
    if day < book.time.today:  # the booth would just leave those events out
        demand(status.get(booth)["role"], AUDITORS, "A report of an earlier day")
    door = groups.get_all(booth)["door"] or booth.name
    events = book.events(book.filters(Search(kinds=[ADMITTED], since=day, until=day)))
    return day, [_Entry(event, door) for event in events]


def _row(entries: list[_Entry]) -> Row:
    first, last = entries[0], entries[-1]
    return {
        "id": first.event["id"],
        "name": first.event["name"],
        "first": first.event["local"][:16],
        "first_door": first.door,
        "last": last.event["local"][:16],
        "last_door": last.door,
        "entries": len(entries),
    }
