"""Commands with which `voicebooth sync` reads and merges records."""

from voicebooth.link.arguments import Anything, Choice, Integer, ListOf, Mapping, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import MANAGERS
from voicebooth.site.replica import KINDS, check_format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.doors.operator import DoorOperator
    from voicebooth.hardware import RandomBytes
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.sync import Sync
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.storage.log import AuditLog

PAGE_ROWS = 500
KEYS = ListOf(Text(64), PAGE_ROWS)


@command(
    "sync.describe",
    "What sync must know of a booth. Refused if its records have another `format`.",
    roles=MANAGERS,
    returns="`booth`, its mark; `door`, `people`, `clock_trusted`, `lockdown`, `vocabulary`, and the "
    "`settings` that a site shares; a new `cursor`; and `changed`, the kind and inventory row of each record "
    "that changed `since` an earlier cursor, or null if everything must be listed",
    uses="sync identity people clock door_operator vocabulary settings log board.random",
    format=Integer(0, 1000),
    since=Text(64, default=""),
)
async def describe(
    sync: "Sync",
    identity: "Identity",
    people: "People",
    clock: "SiteClock",
    door_operator: "DoorOperator",
    vocabulary: "SiteVocabulary",
    settings: "dict[str, Any]",
    log: "AuditLog",
    random_bytes: "RandomBytes",
    format: int,
    since: str,
) -> object:
    check_format(format)
    cursor, changed = await sync.changes(since, [random_bytes(8).hex(), log.last_seq])
    return {
        "cursor": cursor,
        "changed": changed,
        "lockdown": door_operator.in_lockdown(),
        "booth": identity.booth_if_known(),
        "door": identity.door(),
        "people": people.count(),
        "clock_trusted": clock.now() is not None,
        "vocabulary": vocabulary.current.name,
        "settings": {name: settings[name] for name in ("time_zone", "retention_days")},
    }


@command(
    "sync.inventory",
    "A page of the records of one kind.",
    roles=MANAGERS,
    returns="`rows` of key, fingerprint (empty if no copy can be read) and whether a copy is damaged; for a "
    "person also groups, whether they were added here, their voiceprint (held, lacking or none), the last "
    "use that retention judged, and whether the ID had an earlier owner; `next`",
    uses="sync",
    kind=Choice(*KINDS),
    after=Text(64, default=""),
)
async def inventory(sync: "Sync", kind: str, after: str) -> object:
    return await sync.inventory(kind, after)


@command(
    "sync.fetch",
    "Records of one kind, or enrolled voiceprints by ID.",
    roles=MANAGERS,
    returns="a value for each of the first keys, as many as fit a page; null if it is gone or damaged",
    uses="sync",
    kind=Choice("voiceprints", *KINDS),
    keys=KEYS,
)
async def fetch(sync: "Sync", kind: str, keys: "list[str]") -> object:
    return await sync.fetch(kind, keys)


@command(
    "sync.apply",
    "Merge a page of entries, all or none: `format`, `kind`, `key`, `record`, and perhaps `voiceprint` or "
    "`withdraw`. The first page gives the `total`, for the log.",
    roles=MANAGERS,
    returns="an outcome for each",
    changes=True,
    uses="sync laptop",
    entries=ListOf(Mapping(Anything(), 8), 100),
    total=Integer(0, 1_000_000, default=0),
)
async def apply(sync: "Sync", laptop: str, entries: "list[dict[str, Any]]", total: int) -> object:
    return await sync.apply(entries, total, laptop)
