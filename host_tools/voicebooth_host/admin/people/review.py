"""The people who need an admin's attention, and why."""

from typing import TypedDict

from voicebooth_host.admin.people.poorly_recognised import PoorlyRecognised, poorly_recognised
from voicebooth_host.client.operations import Booth, people
from voicebooth_host.text.wording import counted


class Review(TypedDict):
    enroll_again: list[PoorlyRecognised]
    notices: list[people.RetentionNotice]


class Advice(TypedDict):
    id: str
    name: str
    label: str
    text: str


def review(booth: Booth) -> Review:
    return {"enroll_again": poorly_recognised(booth), "notices": people.retention_notices(booth)}


def voice_advice(poor: list[PoorlyRecognised], notices: list[people.RetentionNotice]) -> list[Advice]:
    advice = [
        Advice(id=one["id"], name=one["name"], label="Enroll again", text=one["advice"]) for one in poor
    ]
    for notice in notices:
        text = f"Their unused voiceprint is erased in {counted(notice['days_left'], 'day')}."
        advice.append(Advice(id=notice["id"], name=notice["name"], label="Unused", text=text))
    return advice
