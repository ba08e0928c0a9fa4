"""The words and recordings that the booth speaks."""

from collections.abc import Mapping
from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Definition(TypedDict):
    slots: list[list[str]]


class InUse(TypedDict):
    name: str
    definition: Definition
    recordings: list[str]


class Affected(TypedDict):
    enroll_again: list[str]  # the first of them
    enroll_again_count: int


class Proposal(Affected):
    missing: list[str]  # recordings still to be sent


def get(booth: Booth) -> InUse:
    return cast(InUse, booth.call("vocabulary.get"))


def propose(booth: Booth, definition: Mapping[str, object], digests: Mapping[str, str]) -> Proposal:
    return cast(Proposal, booth.call("vocabulary.begin", definition=definition, recordings=digests))


def put_recording(booth: Booth, name: str, audio: bytes) -> None:
    booth.call("vocabulary.put", name=name, audio=audio)


def install(booth: Booth) -> Affected:
    return cast(Affected, booth.call("vocabulary.install"))
