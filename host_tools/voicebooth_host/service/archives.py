"""Checking and reading the archived logs, which needs no booth."""

from contextlib import suppress
from typing import TypedDict

from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth.site.backup_items import unpack
from voicebooth_host.admin.log.logbook import Event, Logbook, in_words
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client import Client, Home, KnownBooth
from voicebooth_host.client.operations import backup
from voicebooth_host.client.operations.people import Named
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts
from voicebooth_host.service.sealed_log import SealedLog
from voicebooth_host.text.site_time import SiteTime


class Checked(TypedDict):
    booth: str
    file: str
    events: int
    seals: int
    seal: str  # the latest, for `voicebooth log verify --seal`
    sha256: str  # of the archive as it was then
    intact: bool


def check(home: Home, database: Database, booths: list[KnownBooth]) -> Outcome[list[Checked]]:
    checked: list[Checked] = []
    warnings = []
    for booth in booths:
        if not (mark := Facts(database, booth).get("mark")):
            continue
        archive = SealedLog(home.folder, mark)
        seals, problems = archive.seals(), archive.check_copy()
        warnings += [f"{booth.name}: {problem}" for problem in problems]
        checked.append(
            {
                "booth": booth.name,
                "file": str(archive.copy.path),
                "events": sum(len(unpack(page)["events"]) for page in archive.copy.items()),
                "seals": len(seals),
                "seal": seals[-1]["seal"] if seals else "",
                "sha256": seals[-1]["sha256"] if seals else "",
                "intact": not problems,
            }
        )
    return Outcome(checked, warnings)


def events(home: Home, database: Database, booth: KnownBooth) -> Outcome[list[Event]]:
    """The archive has people only as numbers. Their names and the time zone come from the booth."""
    if not (mark := Facts(database, booth).get("mark")):
        raise BoothError(NOT_FOUND, f"The log of {booth.name} has not been archived yet.")
    pages = [unpack(page)["events"] for page in SealedLog(home.folder, mark).copy.items()]
    with suppress(BoothError), Client(home, booth.name, booth.address) as client:
        if backup.target(client)["mark"] == mark:
            book = Logbook(client)
            return Outcome([event for page in pages for event in book.in_words(page)])
    utc = SiteTime({"time": 0, "time_zone": "UTC0"})
    return Outcome(
        [in_words(event, booth.name, Named("", ""), utc) for page in pages for event in page],
        [f"{booth.name} cannot give the names, so people are only numbers, and times are in UTC."],
    )
