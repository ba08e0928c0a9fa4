"""The audit log."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Details(TypedDict, total=False):
    detail: str
    score: float


class StoredEvent(TypedDict):
    seq: int
    time: int
    kind: str
    person: int
    reason: str
    details: Details


class Filters(TypedDict, total=False):
    person: int
    kinds: list[str]
    since: int
    until: int  # exclusive


class Page(TypedDict):
    events: list[StoredEvent]
    last_seq: int
    next: int | None


class Problem(TypedDict):
    kind: str
    message: str


class Verification(TypedDict):
    events: int
    seal: str
    problems: list[Problem]  # the first of them
    problem_count: int


def page(
    booth: Booth, filters: Filters, limit: int, before: int | None = None, after: int | None = None
) -> Page:
    """Newest first, or oldest first if `after` is given."""
    return cast(Page, booth.call("log.page", limit=limit, before=before, after=after, **filters))


def verify(booth: Booth, seal: str | None = None) -> Verification:
    return cast(Verification, booth.call("log.verify", seal=seal))
