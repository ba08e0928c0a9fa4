"""How the service stands, read from its files by a command."""

from typing import TypedDict

import filelock

from voicebooth_host.admin import sync
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client import Home, KnownBooth
from voicebooth_host.service.alerts.alert import ARCHIVE_FAILED, BACKUP_FAILED
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts
from voicebooth_host.text.wording import counted, some_of


class BoothStanding(TypedDict):
    booth: str
    address: str
    silent: bool
    sealed: str  # the night, or ""
    backed_up: str


class ReceiverStanding(TypedDict):
    number: int
    service: str
    waiting: int
    fault: str


class Standing(TypedDict):
    running: bool
    booths: list[BoothStanding]
    receivers: list[ReceiverStanding]


def running_lock(home: Home) -> filelock.BaseFileLock:
    return filelock.FileLock(home.folder / "service.lock", thread_local=False)


def is_running(home: Home) -> bool:
    try:
        with running_lock(home).acquire(timeout=0):
            return False
    except filelock.Timeout:
        return True


def shortcomings(booths: list[KnownBooth], receivers: int) -> list[str]:
    warnings = ["This computer knows no booths yet. Run `voicebooth pair`."] * (not booths)
    if offline := [booth.name for booth in booths if not booth.address]:
        warnings.append(
            f"Not watched, for lack of a network address: {some_of(offline)}. See `voicebooth booths --help`."
        )
    return warnings + ["Nobody gets the alerts yet. Run `voicebooth alerts add`."] * (not receivers)


def receivers(database: Database) -> list[ReceiverStanding]:
    outbox = Outbox(database)
    return [
        {
            "number": one.number,
            "service": one.service,
            "waiting": sum(alert.times for alert in outbox.waiting(one)),
            "fault": one.fault,
        }
        for one in outbox.receivers()
    ]


def standing(home: Home, database: Database) -> Outcome[Standing]:
    result: Standing = {"running": is_running(home), "booths": [], "receivers": receivers(database)}
    booths = home.real_booths()
    warnings = ["`voicebooth serve` is not running."] * (not result["running"])
    warnings += shortcomings(booths, len(result["receivers"]))
    for booth in booths:
        facts = Facts(database, booth)
        one: BoothStanding = {
            "booth": booth.name,
            "address": booth.address,
            "silent": facts.get("silent", False),
            "sealed": facts.get("sealed", ""),
            "backed_up": facts.get("backed up", ""),
        }
        result["booths"].append(one)
        warnings += [f"{booth.name} has gone silent."] * one["silent"]
        for failure, done, work in (
            (BACKUP_FAILED, "backed up", "backup"),
            (ARCHIVE_FAILED, "sealed", "seal"),
        ):
            if (night := facts.get(failure, "")) > facts.get(done, ""):
                warnings.append(
                    f"The {work} of {booth.name} for {night} failed. {facts.get(f'why not {done}')}"
                )
    warnings += [
        f"Receiver {one['number']} has not had {counted(one['waiting'], 'alert')}. {one['fault']}"
        for one in result["receivers"]
        if one["fault"]
    ]
    with sync.open_copy(home) as copy:
        warnings += [text for one in sync.pending(copy) for text in (one["alarm"], one["note"]) if text]
    return Outcome(result, warnings)
