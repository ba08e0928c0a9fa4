"""What sync does and says about records that are damaged at a booth."""

from voicebooth.rules import merge
from voicebooth.site.replica import mends_lost
from voicebooth_host.admin.sync.disagreements import NOUNS
from voicebooth_host.admin.sync.plan import Plan
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.operations.sync import Record


def or_repair(action: str, damaged: bool, old: Record) -> str:
    """A repair is the action's name if the booth has nothing to compare with, or nothing else changes."""
    return "repair" if damaged and (not old or action in ("date", "tombstone")) else action


def stays_lost(plan: Plan, booth: SiteBooth, kind: str, key: str, offered: Record) -> bool:
    """Also tells the admin of a record of which the booth can read neither copy."""
    holding = booth.holding(kind, key)
    if holding.fingerprint or not holding.damaged:
        return False
    if not mends_lost(kind, offered, was_person=holding.groups is not None):
        plan.conflicts.append(still_lost(booth.name, kind, key))
        return True
    if kind != "keys":
        plan.warnings.append(_mended(booth.name, kind, key, offered))
    return False


def _lost(booth: str, kind: str, key: str) -> str:
    return f"{booth} has lost its record of the {NOUNS[kind]} {key}, with any change that was not yet synced."


def still_lost(booth: str, kind: str, key: str) -> str:
    cure = {
        "people": "No other booth has that person: restore a backup, or remove the ID there.",
        "keys": "No other booth has it: restore a backup.",
    }
    return (
        f"{_lost(booth, kind, key)} {cure.get(kind, 'It admits nobody there until you set it again there.')}"
    )


def _mended(booth: str, kind: str, key: str, record: Record) -> str:
    if kind == "holidays":
        return f"{_lost(booth, kind, key)} The day counts as a holiday until you remove it."
    if not merge.is_live(record):
        return f"{_lost(booth, kind, key)} It noted an erasure: check that nobody who was erased comes back."
    return f"{_lost(booth, kind, key)} They come back disabled: check their rights, and enable them there."
