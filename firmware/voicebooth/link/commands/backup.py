"""Backup and restore. An item travels as its line of JSON, which the link deflates, and its raw blobs."""

import asyncio

from voicebooth.errors import DAMAGED, INVALID, BoothError
from voicebooth.link.arguments import Anything, Blob, Flag, Integer, ListOf, Mapping, Text
from voicebooth.link.messages import LONGEST
from voicebooth.link.registry import command
from voicebooth.rules.merge import digest
from voicebooth.rules.roles import OWNERS
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.backups import Backups
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.predecessors import Predecessors
    from voicebooth.site.restores import Restores
    from voicebooth.site.uploads import Uploads
    from voicebooth.storage.store import Store

PAGE_ITEMS = 100
PAGE_EVENTS = 200  # a small board holds them all at once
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
    "A page of the items that a backup holds.",
    roles=OWNERS,
    returns="`rows` of name, digest and size; `next`; and how many `people` the booth has",
    uses="backups people",
    after=Text(80, default=""),
)
async def listing(backups: "Backups", people: "People", after: str) -> object:
    names = [name for name in backups.names() if name > after]
    rows = []
    for name in names[:_PAGE_ROWS]:
        item = backups.item(name)
        if item:
            rows.append([name, digest(item), len(item)])
        await asyncio.sleep(0)
    following = names[_PAGE_ROWS - 1] if len(names) > _PAGE_ROWS else ""
    return {"rows": rows, "next": following, "people": people.count()}


@command(
    "backup.fetch",
    "Items by name, leaving out any that are gone.",
    roles=OWNERS,
    returns="their `lines`, `blobs` and `digests`",
    uses="backups",
    names=ListOf(Text(80), PAGE_ITEMS),
)
async def fetch(backups: "Backups", names: "list[str]") -> object:
    return for_link([item for item in map(backups.item, names) if item])


@command(
    "backup.finish",
    "Log a backup of this many people.",
    roles=OWNERS,
    changes=True,
    uses="backups laptop",
    people=Integer(0, 1_000_000),
)
async def finish(backups: "Backups", laptop: str, people: int) -> None:
    backups.log_backup(people, laptop)


@command(
    "restore.target",
    "Which booth this is, to compare with a backup's.",
    roles=OWNERS,
    returns="its `mark`, `name` and `door`; `replaced`: by the mark of each booth whose place it took, how "
    "much of that one's log it has; its number of `people`; and the `free` bytes of its disk",
    uses="identity predecessors settings people store",
)
async def target(
    identity: "Identity",
    predecessors: "Predecessors",
    settings: "dict[str, Any]",
    people: "People",
    store: "Store",
) -> object:
    facts = {"name": settings["name"], "replaced": predecessors.all(), "people": people.count()}
    for name, read in (("mark", identity.booth), ("door", identity.door)):
        try:
            facts[name] = read()
        except DamagedRecord:
            facts[name] = ""
    return dict(facts, free=store.disk.free())


@command(
    "restore.preview",
    "What items would do, from their lines. Only the backup's `same_door` takes what was that door's own.",
    roles=OWNERS,
    returns="`effects`: for each item its `outcome`, its `changes`, whom it `erases`, the `number` that its "
    "person has here, `lacks_voiceprint`, and a `token` of the changes",
    uses="restores",
    lines=ListOf(Text(LONGEST), PAGE_ITEMS),
    same_door=Flag(),
)
async def preview(restores: "Restores", lines: "list[str]", same_door: bool) -> object:
    effects = await restores.preview([line.encode() + b"\n" for line in lines], same_door)
    shown = ("outcome", "changes", "erases", "number", "lacks_voiceprint")
    return {
        "effects": [dict({name: getattr(one, name) for name in shown}, token=one.token()) for one in effects]
    }


@command(
    "restore.list",
    "A page of the digests of the items that an unfinished restore has sent.",
    roles=OWNERS,
    returns="`rows` and `next`",
    uses="uploads",
    after=Text(80, default=""),
)
async def uploaded(uploads: "Uploads", after: str) -> object:
    names = [name for name in uploads.digests() if name > after]
    return {"rows": names[:_PAGE_ROWS], "next": names[_PAGE_ROWS - 1] if len(names) > _PAGE_ROWS else ""}


@command(
    "restore.put",
    "Send items. They wait on the booth's disk, for a day at most, and change nothing yet.",
    roles=OWNERS,
    uses="uploads",
    lines=ListOf(Text(LONGEST), PAGE_ITEMS),
    blobs=ListOf(Blob(LONGEST), PAGE_ITEMS),
    digests=ListOf(Text(16), PAGE_ITEMS),
)
async def put(uploads: "Uploads", lines: "list[str]", blobs: "list[bytes]", digests: "list[str]") -> None:
    await uploads.add(from_link(lines, blobs, digests))


@command("restore.cancel", "Delete the items of an unfinished restore.", roles=OWNERS, uses="uploads")
async def cancel(uploads: "Uploads") -> None:
    await uploads.drop()


@command(
    "restore.commit",
    "Merge the items sent, all or none, if `checksum` is of their digests and `shown` of their tokens.",
    roles=OWNERS,
    returns="`outcomes`: how many people had each; and how many `people` the booth now has",
    changes=True,
    uses="restores people laptop",
    checksum=Text(64),
    shown=Text(64),
    same_door=Flag(),
)
async def commit(
    restores: "Restores", people: "People", laptop: str, checksum: str, shown: str, same_door: bool
) -> object:
    return {"outcomes": await restores.commit(checksum, shown, same_door, laptop), "people": people.count()}


@command(
    "restore.log",
    "Add a page of the log of a booth whose place this one has taken. Events that it has are passed over.",
    roles=OWNERS,
    uses="predecessors",
    mark=Text(16),
    run=Integer(1, 1_000_000),
    events=ListOf(Mapping(Anything(), 8), PAGE_EVENTS),
)
async def inherit(predecessors: "Predecessors", mark: str, run: int, events: "list[dict[str, Any]]") -> None:
    predecessors.inherit(mark, run, events)


@command(
    "restore.log_done",
    "Log that this many events were added.",
    roles=OWNERS,
    changes=True,
    uses="predecessors laptop",
    count=Integer(1, 2**40),
)
async def log_inherited(predecessors: "Predecessors", laptop: str, count: int) -> None:
    predecessors.log_inherited(count, laptop)
