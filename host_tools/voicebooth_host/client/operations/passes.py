"""Passes, and visitors. Times are Unix times, and a start of 0 is the booth's now."""

from typing import NamedTuple, cast

from voicebooth_host.client.operations import Booth
from voicebooth_host.client.operations.people import Changed, Fields


class Span(NamedTuple):
    start: int = 0
    until: int = 0
    hours: int = 0  # in place of `until`


def give(booth: Booth, person_id: str, span: Span) -> Changed:
    return cast(Changed, booth.call("people.pass", id=person_id, **span._asdict()))


def end(booth: Booth, person_id: str) -> Changed:
    return cast(Changed, booth.call("people.pass", id=person_id, hours=0))


def add_visitor(booth: Booth, person_id: str, fields: Fields, pin: str, span: Span) -> Changed:
    return cast(
        Changed, booth.call("people.add_visitor", id=person_id, fields=fields, pin=pin, **span._asdict())
    )
