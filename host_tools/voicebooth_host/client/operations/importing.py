"""Adding and changing many people at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Required, TypedDict, cast

from voicebooth_host.client.operations import Booth
from voicebooth_host.client.operations.people import Fields


class Row(Fields, total=False):
    id: Required[str]
    pin: str
    cards: list[list[str]]  # those that they hold, and those that they are to hold
    was: Mapping[str, object]  # the person as the admin saw them: see rules.previews


class Imported(TypedDict):
    added: int
    changed: int
    unchanged: int
    warnings: list[str]


class Stored(NamedTuple):
    id: str
    has_duress_pin: bool
    was: Mapping[str, object]  # `has_pin`, and the fields that differ from rules.previews.USUAL


def stored_people(booth: Booth) -> tuple[list[Stored], list[str]]:
    """Everyone, and the IDs of the records that are damaged."""
    people: list[Stored] = []
    damaged: list[str] = []
    after = ""
    while True:
        page = booth.call("people.previews", after=after)
        people += map(Stored._make, page["people"])
        damaged += page["damaged"]
        if not (after := page["next"]):
            return people, damaged


def stage(booth: Booth, token: str, offset: int, rows: Sequence[Row]) -> None:
    booth.call("people.stage", token=token, offset=offset, rows=list(rows))


def commit(booth: Booth, token: str, count: int) -> Imported:
    return cast(Imported, booth.call("people.import", token=token, count=count))


def refusals(booth: Booth, rows: Sequence[Row]) -> dict[str, str]:
    """Why an import would refuse each of these rows, by ID. Nothing changes."""
    return cast(dict[str, str], booth.call("people.try_rows", rows=list(rows))["refused"])


def erased_ids(booth: Booth) -> set[str]:
    found: list[str] = []
    while page := booth.call("people.erased", after=found[-1] if found else "")["ids"]:
        found += page
    return set(found)
