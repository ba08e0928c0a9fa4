"""Backup and restore. An item travels as its line of JSON, which the link deflates, and its raw blobs."""

import asyncio

from voicebooth.errors import DAMAGED, INVALID, BoothError
from voicebooth.link.arguments import Blob, Integer, ListOf, Text
from voicebooth.link.messages import LONGEST
from voicebooth.link.registry import command
from voicebooth.rules.merge import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.backups import Backups
    from voicebooth.site.people import People

PAGE_ITEMS = 100
_PAGE_ROWS = 500


def for_link(items: "list[bytes]") -> "dict[str, list[object]]":
    parts = [item.split(b"\n", 1) for item in items]
    return {
        "lines": [line.decode() for line, _ in parts],
        "blobs": [blob for _, blob in parts],
        "digests": [digest(item) for item in items],
    }


def from_link(lines: "list[str]", blobs: "list[bytes]", digests: "list[str]") -> "list[bytes]":
    if not len(lines) == len(blobs) == len(digests):
        raise BoothError(INVALID, "Each item needs a line, a blob and a digest.")
    items = [line.encode() + b"\n" + blob for line, blob in zip(lines, blobs)]
    if [digest(item) for item in items] != digests:
        raise BoothError(DAMAGED, "An item of the backup was damaged on its way.")
    return items


@command(
    "backup.list",
    "A page of the items that a backup holds. Damaged ones have no digest.",
    returns="`rows` of name, digest and size; `next`; and how many `people` the booth has",
    uses="backups people",
    after=Text(80, default=""),
)
async def listing(backups: "Backups", people: "People", after: str) -> object:
    names = [name for name in backups.names() if name > after]
    rows = []
    for name in names[:_PAGE_ROWS]:
        item = backups.item(name)
        rows.append([name, digest(item), len(item)] if item else [name, "", 0])
        await asyncio.sleep(0)
    following = names[_PAGE_ROWS - 1] if len(names) > _PAGE_ROWS else ""
    return {"rows": rows, "next": following, "people": people.count()}


@command(
    "backup.fetch",
    "Items by name, leaving out any that are damaged or gone.",
    returns="their `lines`, `blobs` and `digests`",
    uses="backups",
    names=ListOf(Text(80), PAGE_ITEMS),
)
async def fetch(backups: "Backups", names: "list[str]") -> object:
    return for_link([item for item in map(backups.item, names) if item])


@command(
    "backup.finish",
    "Log a backup of this many people.",
    returns="the booth's `name`, and what is `damaged` and so is not in the backup",
    changes=True,
    uses="backups settings laptop",
    people=Integer(0, 1_000_000),
)
async def finish(backups: "Backups", settings: "dict[str, Any]", laptop: str, people: int) -> object:
    return {"name": settings["name"], "damaged": backups.finish(people, laptop)}


@command(
    "restore.list",
    "A page of the digests of the items that an unfinished restore has sent.",
    returns="`rows` and `next`",
    uses="backups",
    after=Text(80, default=""),
)
async def uploaded(backups: "Backups", after: str) -> object:
    keys = [key for key in backups.uploaded() if key > after]
    return {"rows": keys[:_PAGE_ROWS], "next": keys[_PAGE_ROWS - 1] if len(keys) > _PAGE_ROWS else ""}


@command(
    "restore.put",
    "Send items. They wait on the booth's disk, for a day at most, and change nothing yet.",
    uses="backups",
    lines=ListOf(Text(LONGEST), PAGE_ITEMS),
    blobs=ListOf(Blob(LONGEST), PAGE_ITEMS),
    digests=ListOf(Text(16), PAGE_ITEMS),
)
async def put(backups: "Backups", lines: "list[str]", blobs: "list[bytes]", digests: "list[str]") -> None:
    backups.upload(from_link(lines, blobs, digests))


@command("restore.cancel", "Delete the items of an unfinished restore.", uses="backups")
async def cancel(backups: "Backups") -> None:
    await backups.drop_upload()


@command(
    "restore.commit",
    "Merge the items sent, all or none, if their `count` and `checksum` are right.",
    returns="counts of people `added`, `updated`, `unchanged`, `erased` and `kept_erased`; the IDs in "
    "`kept_erased_ids`, `kept_disabled` and `clash`; the `settings` changed; `kept_vocabulary`; `people`",
    changes=True,
    uses="backups laptop",
    count=Integer(0, 1_000_000),
    checksum=Text(64),
)
async def commit(backups: "Backups", laptop: str, count: int, checksum: str) -> object:
    return await backups.restore(count, checksum, laptop)
