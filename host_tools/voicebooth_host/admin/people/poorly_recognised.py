"""Finds the people whom the booth has trouble recognising, who should enroll again."""

from collections import defaultdict
from statistics import median
from typing import TypedDict

from voicebooth import events
from voicebooth_host.admin.log.logbook import Event, Logbook
from voicebooth_host.client.operations import Booth

EVENTS_READ = 5000
RECENT_TRIES = 10
REFUSALS = 3  # among the recent tries
_TREND = 5  # admissions at each end of a person's history
_FALLEN = 0.5  # of their early scores


class PoorlyRecognised(TypedDict):
    id: str
    name: str
    number: int
    tries: int
    refused: int
    advice: str


def poorly_recognised(booth: Booth) -> list[PoorlyRecognised]:
    """From the latest tries at the door, and only those since each person's last enrollment. Worst first."""
    kinds = [events.ADMITTED, events.REFUSED, events.ENROLLED]
    tries: dict[int, list[Event]] = defaultdict(list)
    for event in Logbook(booth).latest({"kinds": kinds}, EVENTS_READ):
        number = event["person"] or events.NOBODY
        if event["kind"] == events.ENROLLED:
            tries.pop(number, None)
        elif event["id"] and _judged_by_voice(event):
            tries[number].append(event)
    found: list[PoorlyRecognised] = [
        {
            "id": history[-1]["id"],
            "name": history[-1]["name"],
            "number": number,
            "tries": len(history[-RECENT_TRIES:]),
            "refused": _refusals(history),
            "advice": why,
        }
        for number, history in tries.items()
        if (why := _advice(history))
    ]
    return sorted(found, key=lambda person: (-person["refused"], person["id"]))


def _advice(history: list[Event]) -> str:
    """Why someone with these tries, oldest first, should enroll again; "" if they need not."""
    if history[-1]["reason"] == "not_enrolled":
        return "They tried to enter, but have no voiceprint for the words in use."
    if (refused := _refusals(history)) >= REFUSALS:
        return f"Their voice did not match in {refused} of the last {len(history[-RECENT_TRIES:])} tries."
    scores = [event["score"] or 0 for event in history if event["kind"] == events.ADMITTED]
    if len(scores) >= 2 * _TREND and median(scores[-_TREND:]) < _FALLEN * median(scores[:_TREND]):
        return "Their scores have fallen by more than half."
    return ""


def _judged_by_voice(event: Event) -> bool:
    if event["kind"] == events.ADMITTED:
        return event["score"] is not None
    return event["reason"] in ("voice_mismatch", "not_enrolled")


def _refusals(history: list[Event]) -> int:
    return sum(event["kind"] == events.REFUSED for event in history[-RECENT_TRIES:])
