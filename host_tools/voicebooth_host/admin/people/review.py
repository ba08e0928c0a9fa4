"""Finds the people whom the booth has trouble recognising, who should enroll again."""

from collections import defaultdict
from statistics import median
from typing import Any

from voicebooth import events
from voicebooth_host.admin.log.logbook import Entry, Logbook
from voicebooth_host.client import Client

EVENTS_READ = 5000
RECENT_TRIES = 10
REFUSALS = 3  # among the recent tries
_TREND = 5  # entries at each end of a person's history
_FALLEN = 0.5  # of their early scores


def struggling(client: Client, **filters: Any) -> list[dict[str, Any]]:
    """From the latest tries at the door, and only those since each person's last enrollment. Worst first."""
    kinds = [events.ADMITTED, events.REFUSED, events.ENROLLED]
    tries: dict[int, list[Entry]] = defaultdict(list)
    for entry in Logbook(client).latest(EVENTS_READ, kinds=kinds, **filters):
        if entry["kind"] == events.ENROLLED:
            tries.pop(entry["person"], None)
        elif entry["id"] and _judged_by_voice(entry):
            tries[entry["person"]].append(entry)
    found = [
        {
            "id": history[-1]["id"],
            "name": history[-1]["name"],
            "number": number,
            "tries": len(history[-RECENT_TRIES:]),
            "refused": _refusals(history),
            "advice": why,
        }
        for number, history in tries.items()
        if (why := advice(history))
    ]
    return sorted(found, key=lambda person: (-person["refused"], person["id"]))


def advice(history: list[Entry]) -> str:
    """Why someone with these tries, oldest first, should enroll again; "" if they need not."""
    if history[-1]["reason"] == "not_enrolled":
        return "They tried to enter, but have no voiceprint for the words in use."
    if (refused := _refusals(history)) >= REFUSALS:
        return f"Their voice did not match in {refused} of the last {len(history[-RECENT_TRIES:])} tries."
    scores = [entry["score"] for entry in history if entry["kind"] == events.ADMITTED]
    if len(scores) >= 2 * _TREND and median(scores[-_TREND:]) < _FALLEN * median(scores[:_TREND]):
        return "Their scores have fallen by more than half."
    return ""


def _judged_by_voice(entry: Entry) -> bool:
    if entry["kind"] == events.ADMITTED:
        return entry["score"] is not None
    return entry["reason"] in ("voice_mismatch", "not_enrolled")


def _refusals(history: list[Entry]) -> int:
    return sum(entry["kind"] == events.REFUSED for entry in history[-RECENT_TRIES:])
