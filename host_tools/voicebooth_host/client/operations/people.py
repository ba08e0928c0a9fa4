"""People, their PINs and their voiceprints."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict, cast

from voicebooth.rules.person import unpack
from voicebooth_host.client.operations import Booth


class Fields(TypedDict, total=False):
    """What an admin can set."""

    name: str
    enabled: bool
    valid_from: str
    valid_until: str
    schedule: str
    groups: list[str]
    extra_time: bool
    pin_only: bool


class Summary(TypedDict):
    id: str
    number: int
    state: str  # a key of events.STATES
    name: str
    enabled: bool
    valid_from: str
    valid_until: str
    schedule: str
    groups: list[str]
    extra_time: bool
    pin_only: bool
    has_pin: bool
    has_duress_pin: bool
    enrolled: bool
    pass_from: int
    pass_until: int
    last_entry: str
    retention_notice: bool


class OwnCard(TypedDict):
    card: str
    state: str  # held, lost or contested


class Person(Summary):
    cards: NotRequired[list[OwnCard]]  # only from `get` and `export`, and for a manager
    refusal: str  # why they would be refused at this moment, or ""
    schedules: list[str]  # their own, which must all be open
    visitor: bool  # they were added together with a pass
    code_until: int  # when their enrollment code expires, or 0 if they have none
    has_way_in: bool  # a voiceprint at any booth, a pass, or PIN-only
    consent: str
    enrolled_at: int
    adapted: bool
    enrolled_elsewhere: bool
    identity: str  # no other owner of the ID has it
    conflicts: list[str]  # fields that were set differently at two booths


class Changed(Person):
    warnings: list[str]
    pin: NotRequired[str]  # never from the booth: one that the laptop made up, to be shown once


class Exported(Person):
    voiceprint: str | None
    adapted_voiceprint: str | None


class Page(TypedDict):
    people: list[Summary]
    damaged: list[str]
    next: str
    total: int
    matches: int  # on all pages


class Erased(TypedDict):
    erased: bool


class RetentionNotice(TypedDict):
    id: str
    name: str
    days_left: int


class Named(NamedTuple):
    id: str
    name: str


def get(booth: Booth, person_id: str) -> Person:
    return cast(Person, booth.call("people.get", id=person_id))


def page(
    booth: Booth, search: str = "", after: str = "", limit: int = 500, states: Sequence[str] = ()
) -> Page:
    packed = booth.call("people.list", search=search, after=after, limit=limit, states=list(states))
    return cast(Page, packed | {"people": unpack(packed)})


def names(booth: Booth, numbers: Sequence[int]) -> dict[int, Named]:
    """Whom the log's numbers stand for, without those who were erased."""
    found = booth.call("people.names", numbers=list(numbers))["people"]
    return {int(number): Named(*named) for number, named in found.items()}


def add(booth: Booth, person_id: str, fields: Fields, pin: str) -> Changed:
    return cast(Changed, booth.call("people.add", id=person_id, fields=fields, pin=pin))


def change(booth: Booth, person_id: str, fields: Fields) -> Changed:
    return cast(Changed, booth.call("people.change", id=person_id, fields=fields))


def set_pin(booth: Booth, person_id: str, pin: str, duress: bool = False) -> Changed:
    """An empty one removes it."""
    return cast(Changed, booth.call("people.set_pin", id=person_id, pin=pin, duress=duress))


def reset_voice(booth: Booth, person_id: str) -> Changed:
    return cast(Changed, booth.call("people.reset_voice", id=person_id))


def erase_voice(booth: Booth, person_id: str) -> Changed:
    return cast(Changed, booth.call("people.erase_voice", id=person_id))


def erase(booth: Booth, person_id: str) -> Erased:
    return cast(Erased, booth.call("people.remove", id=person_id))


def export(booth: Booth, person_id: str) -> Exported:
    return cast(Exported, booth.call("people.export", id=person_id))


def retention_notices(booth: Booth) -> list[RetentionNotice]:
    return cast(list[RetentionNotice], booth.call("retention.list")["notices"])
