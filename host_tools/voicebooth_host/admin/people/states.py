"""A person's state, which the booth decides, in an admin's words."""

from typing import NamedTuple, TypedDict

from voicebooth.events import ADMITTING_STATES, STATES
from voicebooth_host.admin.outcome import Tone
from voicebooth_host.text.labels import in_words

_LABELS = {
    "ready": "enrolled",
    "on_pass": "on a pass",
    "not_granted": "no door here",
    "clock_untrusted": "waiting for the clock",
    "no_hours": "schedule missing",
    "other_words": "must enroll again",
}
# The states that keep someone out without any admin having meant it, each with why, for a count of people.
SHUT_OUT = {
    "damaged_record": "a record is damaged",
    "not_granted": "no group of theirs may use this door",
    "other_words": "enrolled with other words than those now in use",
    "no_hours": "a schedule of theirs is missing",
    "clock_untrusted": "limited by time, and the clock is not set",
    "no_card": "no card, and this door needs one",
    "no_pin": "no PIN yet",
    "not_enrolled": "voice not enrolled",
}
# Usual for a while after an import, and no fault of the booth's.
NOT_SET_UP = ("no_card", "no_pin", "not_enrolled")


class Wording(TypedDict):
    label: str
    tone: Tone
    reason: str  # why they cannot get in, or ""


class Filter(NamedTuple):
    label: str
    states: list[str]


def wording(state: str) -> Wording:
    label = _LABELS.get(state) or in_words(state)
    if state in ADMITTING_STATES:
        return {"label": label, "tone": "good", "reason": ""}
    bad = state == "disabled" or (state in SHUT_OUT and state not in NOT_SET_UP)
    return {"label": label, "tone": "bad" if bad else "warn", "reason": STATES.get(state, "")}


def _filters() -> dict[str, Filter]:
    outside = [state for state in STATES if state not in ADMITTING_STATES]
    filters = [Filter("can get in", list(ADMITTING_STATES)), Filter("cannot get in", outside)]
    filters += [Filter(wording(state)["label"], [state]) for state in (*ADMITTING_STATES, *outside)]
    return {filter_name(one.label): one for one in filters}


def filter_name(label: str) -> str:
    return label.lower().replace(" ", "-")


FILTERS = _filters()  # for a list of people, by the name that is typed
