"""The door's state in an admin's words, and holding it open."""

from typing import TypedDict

from voicebooth.doors.operator import LONGEST_HOLD_SECONDS
from voicebooth.errors import INVALID, BoothError
from voicebooth_host.admin.outcome import Tone
from voicebooth_host.client.operations import Booth, door
from voicebooth_host.client.operations.alarms import Alarm
from voicebooth_host.client.operations.door import Door
from voicebooth_host.text.labels import in_words
from voicebooth_host.text.wording import duration


class Wording(TypedDict):
    title: str  # the one thing that matters most
    tone: Tone
    text: str  # everything that holds
    besides: str  # the same, less what the title says
    secure: bool  # shut and locked


def hold_open(booth: Booth, seconds: int) -> Door:
    if seconds % 60 or not 0 < seconds <= LONGEST_HOLD_SECONDS:
        longest = duration(LONGEST_HOLD_SECONDS)
        raise BoothError(INVALID, f"A hold lasts whole minutes, from 1 minute to {longest}.")
    return door.hold_open(booth, seconds // 60)


def wording(state: Door, alarms: list[Alarm]) -> Wording:
    active = {alarm["name"] for alarm in alarms if alarm["active"]}
    was_forced = bool({"forced", "outer_forced"} & {alarm["name"] for alarm in alarms} - active)
    titles: list[tuple[bool, str, Tone]] = [
        ("fire" in active, "Released for fire", "bad"),
        ("forced" in active, "Forced open", "bad"),
        ("outer_forced" in active, "Outer door forced", "bad"),
        ("held_open" in active, "Open too long", "bad"),
        (state["open"], "Open", "warn"),
        (state["released"], "Unlocked", "warn"),
        (state["lockdown"], "Lockdown", "bad"),
        (was_forced, "Shut after being forced", "warn"),
        (state["siren"], "Locked", "warn"),
        (True, "Locked", "good"),
    ]
    title, tone = next((title, tone) for holds, title, tone in titles if holds)
    facts = {
        "forced open": "forced" in active,
        "open too long": "held_open" in active,
        "open": state["open"] and not active & {"forced", "held_open"},
        f"released ({in_words(state['cause'])})": state["released"],
        "the lock is not released" if state["open"] else "locked": not state["released"],
        "forced earlier": was_forced,
        "outer door open": state["outer_open"],
        "a second person is inside": state["second_person"],
        f"held unlocked for {duration(state['hold_seconds'])} more": state["hold_seconds"],
        "office hours are ended for today": state["office_hours"] == "ended",
        "in lockdown": state["lockdown"],
        "siren on": state["siren"],
    }
    return {
        "title": title,
        "tone": tone,
        "text": ", ".join(fact for fact, holds in facts.items() if holds),
        "besides": ", ".join(fact for fact, holds in facts.items() if holds and fact != title.lower()),
        "secure": not (state["open"] or state["released"]),
    }
