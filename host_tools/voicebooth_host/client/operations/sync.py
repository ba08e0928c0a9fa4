"""What a booth holds of the site's records, and sending it more."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict, cast

from voicebooth.site.replica import FORMAT
from voicebooth_host.client.operations import Booth

Record = dict[str, Any]  # read only through voicebooth.rules
_KEYS_A_CALL = 200


class Facts(TypedDict):
    booth: str  # the mark by which people's records know it
    door: str
    people: int
    clock_trusted: bool
    lockdown: bool
    vocabulary: str
    settings: dict[str, int | str]


class Holding(NamedTuple):
    """A row of a booth's inventory. Only a living person has more than the first two."""

    fingerprint: str  # empty if no copy there can be read
    damaged: bool = False
    groups: list[str] | None = None
    home: bool = False
    voice: Literal["none", "held", "lacking"] = "none"
    lapsed: int = 0
    reused: bool = False  # the record also tells of someone erased, which every booth must hear


class Entry(TypedDict):
    format: int
    kind: str
    key: str
    record: Record
    voiceprint: NotRequired[bytes | None]
    withdraw: NotRequired[bool]


def describe(booth: Booth, since: str) -> tuple[Facts, str, dict[tuple[str, str], Holding | None] | None]:
    """Also a new cursor, and by kind and key what changed since the old one. None means: list everything."""
    reply = booth.call("sync.describe", format=FORMAT, since=since)
    cursor, rows = reply.pop("cursor"), reply.pop("changed")
    changed = {(kind, key): Holding(*rest) if rest else None for kind, key, *rest in rows or ()}
    return cast(Facts, reply), cursor, None if rows is None else changed


def inventory(booth: Booth, kind: str) -> Iterator[tuple[str, Holding]]:
    after = None
    while after != "":
        page = booth.call("sync.inventory", kind=kind, after=after or "")
        for key, *rest in page["rows"]:
            yield key, Holding(*rest)
        after = page["next"]


def records(booth: Booth, kind: str, keys: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """Without those that turn out to be gone or damaged."""
    return chain.from_iterable(_fetch(booth, kind, keys))


def voiceprints(booth: Booth, ids: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    return chain.from_iterable(voiceprint_pages(booth, ids))


def voiceprint_pages(booth: Booth, ids: Sequence[str]) -> Iterator[list[tuple[str, bytes]]]:
    return _fetch(booth, "voiceprints", ids)


def _fetch(booth: Booth, kind: str, keys: Sequence[str]) -> Iterator[list[tuple[str, Any]]]:
    done = 0
    while asked := keys[done : done + _KEYS_A_CALL]:
        values = booth.call("sync.fetch", kind=kind, keys=asked)
        yield [(key, value) for key, value in zip(asked, values) if value]
        done += len(values)


def apply(booth: Booth, entries: list[Entry], total: int = 0) -> list[str]:
    """All or none. Gives the outcome of each. The first page says the `total`, for the log."""
    return cast(list[str], booth.call("sync.apply", entries=entries, total=total))
