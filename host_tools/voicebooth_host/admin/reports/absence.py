"""Who has not come for a month. It reads people's records, so it does not depend on how much log is kept."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from voicebooth.errors import INVALID, BoothError
from voicebooth.events import ADMITTING_STATES
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.listing import damage_warnings, everyone
from voicebooth_host.admin.people.states import wording
from voicebooth_host.admin.reports.report import Report, Row, gather
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, clock
from voicebooth_host.client.operations.people import Summary
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import counted, people_count

A_MONTH = 30
MOST_DAYS = 3660
COLUMNS = {"id": "ID", "name": "Name", "last_entry": "Last entry", "state": "State", "groups": "Groups"}


class _Listing(NamedTuple):
    today: str
    people: list[Summary]
    damaged: list[str]


def absence(booths: Sequence[Client], days: int = A_MONTH) -> Outcome[Report]:
    """Those who can still get in come first, and among them the longest away."""
    if not 1 <= days <= MOST_DAYS:
        raise BoothError(INVALID, f"Give a number of days from 1 to {MOST_DAYS:,}.")
    listings, warnings = gather(booths, _listing)
    latest_allowed = str(date.fromisoformat(listings[0].today) - timedelta(days))
    last_entries: dict[str, str] = {}
    shown: dict[str, Summary] = {}
    for listing in listings:
        warnings += damage_warnings(listing.damaged)
        for person in listing.people:
            last_entries[person["id"]] = max(last_entries.get(person["id"], ""), person["last_entry"])
            shown[person["id"]] = min(shown.get(person["id"], person), person, key=_narrowness)
    away = [person for person in shown.values() if last_entries[person["id"]] <= latest_allowed]
    away.sort(key=lambda one: (one["state"] not in ADMITTING_STATES, last_entries[one["id"]], one["id"]))
    rows: list[Row] = [
        {
            "id": person["id"],
            "name": person["name"],
            "last_entry": last_entries[person["id"]] or "never",
            "state": wording(person["state"])["label"],
            "groups": ", ".join(person["groups"]),
        }
        for person in away
    ]
    admitted = sum(person["state"] in ADMITTING_STATES for person in away)
    have = "has" if len(rows) == 1 else "have"
    summary = f"{people_count(len(rows))} {have} not come for {counted(days, 'day')}"
    summary += f", and {admitted:,} of them can still get in." if rows else "."
    return Outcome({"summary": summary, "columns": COLUMNS, "rows": rows, "complete": not warnings}, warnings)


def _listing(booth: Booth) -> _Listing:
    damaged: list[str] = []
    return _Listing(SiteTime(clock.get(booth)).today, list(everyone(booth, damaged=damaged)), damaged)


def _narrowness(person: Summary) -> tuple[bool, bool]:
    """A person is shown as they stand at the booth that is most open to them."""
    return person["state"] not in ADMITTING_STATES, person["state"] == "not_granted"
