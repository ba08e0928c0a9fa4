"""Backups and restores, an item at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict, cast

from voicebooth.link.commands.backup import for_link, from_link
from voicebooth_host.client.operations import Booth
from voicebooth_host.client.operations.log import StoredEvent


class Listed(NamedTuple):
    name: str
    digest: str
    size: int


class Listing(NamedTuple):
    items: list[Listed]
    people: int  # by the booth's own count, which does not come from the items


class Target(TypedDict):
    mark: str
    name: str
    door: str
    replaced: dict[str, list[int]]  # by each such booth's mark, the run and number of its last event here
    people: int
    free: int


class Effect(TypedDict):
    outcome: str
    changes: list[list[Any]]  # [text, widens], or for settings [name, old, new]
    erases: str
    number: int
    lacks_voiceprint: bool
    token: str


class Committed(TypedDict):
    outcomes: dict[str, int]
    people: int


def listing(booth: Booth) -> Listing:
    pages = _pages(booth, "backup.list")
    return Listing([Listed(*row) for page in pages for row in page["rows"]], pages[-1]["people"])


def fetch(booth: Booth, names: Sequence[str]) -> list[bytes]:
    return from_link(**booth.call("backup.fetch", names=list(names)))


def finish(booth: Booth, people: int) -> None:
    booth.call("backup.finish", people=people)


def target(booth: Booth) -> Target:
    return cast(Target, booth.call("restore.target"))


def preview(booth: Booth, items: Sequence[bytes], same_door: bool) -> list[Effect]:
    lines = [item.partition(b"\n")[0].decode() for item in items]
    return cast(list[Effect], booth.call("restore.preview", lines=lines, same_door=same_door)["effects"])


def uploaded(booth: Booth) -> set[str]:
    return {digest for page in _pages(booth, "restore.list") for digest in page["rows"]}


def upload(booth: Booth, items: list[bytes]) -> None:
    booth.call("restore.put", **for_link(items))


def cancel(booth: Booth) -> None:
    booth.call("restore.cancel")


def commit(booth: Booth, checksum: str, shown: str, same_door: bool) -> Committed:
    return cast(Committed, booth.call("restore.commit", checksum=checksum, shown=shown, same_door=same_door))


def add_to_log(booth: Booth, mark: str, run: int, events: Sequence[StoredEvent]) -> None:
    booth.call("restore.log", mark=mark, run=run, events=list(events))


def finish_log(booth: Booth, count: int) -> None:
    booth.call("restore.log_done", count=count)


def _pages(booth: Booth, command: str) -> list[Any]:
    pages = [booth.call(command)]
    while pages[-1]["next"]:
        pages.append(booth.call(command, after=pages[-1]["next"]))
    return pages
