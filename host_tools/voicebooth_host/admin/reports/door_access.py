"""Who may open a door, and why. It asks that door's own booth, which is what decides."""

from collections.abc import Sequence

from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth.events import ADMITTING_STATES
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.access import Grants, pass_text
from voicebooth_host.admin.people.listing import damage_warnings, everyone
from voicebooth_host.admin.people.states import wording
from voicebooth_host.admin.reports.report import Report, Row, gather
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, clock, people
from voicebooth_host.client.operations.people import Summary
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import people_count, some_of

COLUMNS = {"id": "ID", "name": "Name", "state": "State", "why": "Why, and when", "limits": "Limits"}
_WITHOUT_THE_RIGHT = ("disabled", "not_granted", "expired", "pass_ended")


def door_access(booths: Sequence[Client], door: str = "") -> Outcome[Report]:
    """With those who have the right but cannot use it yet. `door` is a door's name or its booth's."""
    booth, grants = _find(booths, door)
    time = SiteTime(clock.get(booth))
    damaged: list[str] = []
    entitled = [one for one in everyone(booth, damaged=damaged) if one["state"] not in _WITHOUT_THE_RIGHT]
    entitled.sort(key=lambda person: person["state"] not in ADMITTING_STATES)
    rows = [_row(booth, person, grants, time) for person in entitled]
    admitted = sum(person["state"] in ADMITTING_STATES for person in entitled)
    summary = f"{people_count(admitted)} may open {grants.door}."
    if waiting := len(rows) - admitted:
        summary += f" {waiting:,} more {'has' if waiting == 1 else 'have'} the right, but cannot use it yet."
    report: Report = {"summary": summary, "columns": COLUMNS, "rows": rows, "complete": not damaged}
    return Outcome(report, damage_warnings(damaged))


def _find(booths: Sequence[Client], door: str) -> tuple[Booth, Grants]:
    wanted = door.strip().casefold()
    called_so = [booth for booth in booths if booth.name.casefold() == wanted]
    found, silent = gather(called_so or booths, lambda booth: (booth, Grants(booth)))
    fitting = [one for one in found if called_so or wanted in ("", one[1].door.casefold())]
    if len(fitting) > 1:
        raise BoothError(
            INVALID, f"Say which door, by its booth: {some_of([one.name for one, _ in fitting])}."
        )
    if not fitting:
        known = some_of([grants.door for _, grants in found])
        lacking = " A booth that is out of reach may have it." * bool(silent)
        raise BoothError(NOT_FOUND, f"No door is called {door[:40]!r}. The doors are: {known}.{lacking}")
    return fitting[0]


def _row(booth: Booth, person: Summary, grants: Grants, time: SiteTime) -> Row:
    reasons = [
        f"{'As one of ' + grant['group'] if grant['group'] else 'Added at this door'}: {grant['hours']}."
        for grant in grants.of(person, _own_schedules(booth, person))
        if grant["door"] == grants.door
    ]
    limits = {"from": person["valid_from"], "until": person["valid_until"], "pass": pass_text(person, time)}
    return {
        "id": person["id"],
        "name": person["name"],
        "state": wording(person["state"])["label"],
        "why": " ".join(reasons),
        "limits": ", ".join(f"{name} {limit}" for name, limit in limits.items() if limit),
    }


def _own_schedules(booth: Booth, person: Summary) -> list[str]:
    """A listing names only one, and after a conflict there are two."""
    return people.get(booth, person["id"])["schedules"] if person["schedule"] else []
