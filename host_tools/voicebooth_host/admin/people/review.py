"""The people who need an admin's attention, and why."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.listing import damage_warnings, everyone
from voicebooth_host.admin.people.poorly_recognised import PoorlyRecognised, poorly_recognised
from voicebooth_host.admin.people.states import SHUT_OUT
from voicebooth_host.client import Client
from voicebooth_host.client.operations import groups, people
from voicebooth_host.text.wording import counted


class ShutOut(TypedDict):
    id: str
    name: str
    state: str


class Review(TypedDict):
    shut_out: list[ShutOut]
    enroll_again: list[PoorlyRecognised]
    notices: list[people.RetentionNotice]


class Advice(TypedDict):
    id: str
    name: str
    label: str
    text: str


def review(client: Client) -> Outcome[Review]:
    damaged: list[str] = []
    found: Review = {
        "shut_out": _shut_out(client, list(SHUT_OUT), damaged),
        "enroll_again": poorly_recognised(client),
        "notices": people.retention_notices(client),
    }
    return Outcome(found, damage_warnings(damaged))


def count_shut_out(client: Client, states: Mapping[str, int]) -> dict[str, int]:
    """How many `review` would find in each state, given the counts in the booth's status."""
    counts = {state: states.get(state, 0) for state in SHUT_OUT}
    if counts["not_granted"] and _groups_of_other_doors(client):
        counts["not_granted"] = len(_shut_out(client, ["not_granted"], []))
    return {state: count for state, count in counts.items() if count}


def voice_advice(poor: list[PoorlyRecognised], notices: list[people.RetentionNotice]) -> list[Advice]:
    advice = [
        Advice(id=one["id"], name=one["name"], label="Enroll again", text=one["advice"]) for one in poor
    ]
    for notice in notices:
        text = f"Their unused voiceprint is erased in {counted(notice['days_left'], 'day')}."
        advice.append(Advice(id=notice["id"], name=notice["name"], label="Unused", text=text))
    return advice


def _shut_out(client: Client, states: Sequence[str], damaged: list[str]) -> list[ShutOut]:
    """Someone who was added here, and works behind another door, is not shut out."""
    elsewhere = _groups_of_other_doors(client)
    return [
        {"id": person["id"], "name": person["name"], "state": person["state"]}
        for person in everyone(client, damaged=damaged, states=states)
        if person["state"] != "not_granted" or elsewhere.isdisjoint(person["groups"])
    ]


def _groups_of_other_doors(client: Client) -> set[str]:
    others = {booth.name.lower() for booth in client.home.booths() if booth.name != client.name}
    return {group["name"] for group in groups.get_all(client)["groups"] if others & group["doors"].keys()}
