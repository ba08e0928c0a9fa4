"""The booth's half of `voicebooth sync`. The laptop compares and carries; the booth merges."""

import asyncio
import json

from voicebooth import events
from voicebooth.link.arguments import Anything, Choice, Integer, ListOf, Mapping, Text
from voicebooth.link.registry import Request, command
from voicebooth.rules import merge
from voicebooth.rules.person import check_id, voice_digest
from voicebooth.site.people import VOICEPRINTS
from voicebooth.site.replica import KINDS, check_format
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site import Site

PAGE_ROWS = 500
PAGE_BYTES = 48_000
KEYS = ListOf(Text(64), PAGE_ROWS)


@command(
    "sync.describe",
    "What sync must know of a booth. Refused if its records have another `format`.",
    returns="`door`, `people`, `clock_trusted`, `vocabulary`, and the `settings` that a site shares",
    format=Integer(0, 1000),
)
async def describe(request: Request, format: int) -> object:
    check_format(format)
    booth = request.booth
    return {
        "door": booth.site.identity.door(),
        "people": booth.site.people.count(),
        "clock_trusted": booth.site.clock.now() is not None,
        "vocabulary": booth.vocabulary.name,
        "settings": {name: booth.settings[name] for name in ("time_zone", "retention_days")},
    }


def _row(site: "Site", kind: str, key: str) -> "list[object]":
    try:
        person = site.people.find(key) if kind == "people" else None
        if person is None:
            return [key, merge.fingerprint(site.replica.record(kind, key))]
    except DamagedRecord:
        return [key, ""]
    held = person.held and (VOICEPRINTS, str(person.number)) not in site.store.damaged
    voice = "held" if held else "lacking" if voice_digest(person.record) else "none"
    return [key, merge.fingerprint(person.record), person.groups, site.replica.is_home(person), voice]


@command(
    "sync.inventory",
    "A page of the records of one kind.",
    returns="`rows` of key and fingerprint (empty if damaged), and for a person also groups, whether "
    "they were added here, and their voiceprint (held, lacking or none); `next`",
    kind=Choice(*KINDS),
    after=Text(64, default=""),
)
async def inventory(request: Request, kind: str, after: str) -> object:
    site = request.booth.site
    keys = [key for key in site.replica.names(kind) if key > after]
    rows: list[list[object]] = []
    size = 0
    while len(rows) < len(keys) and size < PAGE_BYTES:
        rows.append(_row(site, kind, keys[len(rows)]))
        size += len(json.dumps(rows[-1]))
        if len(rows) % 32 == 0:
            await asyncio.sleep(0)
    return {"rows": rows, "next": rows[-1][0] if len(rows) < len(keys) else ""}


@command(
    "sync.fetch",
    "Records of one kind, or enrolled voiceprints by ID.",
    returns="a value for each of the first keys, as many as fit a page; null if it is gone or damaged",
    kind=Choice("voiceprints", *KINDS),
    keys=KEYS,
)
async def fetch(request: Request, kind: str, keys: "list[str]") -> object:
    site = request.booth.site
    found: list[object] = []
    size = 0
    while len(found) < len(keys) and size < PAGE_BYTES:
        key = keys[len(found)]
        value: object = None
        try:
            if kind != "voiceprints":
                value = site.replica.record(kind, key) or None
            else:
                person = site.people.find(check_id(key))
                value = site.shelf.enrolled(person.number) if person else None
        except DamagedRecord:
            pass  # the store has raised its alarm
        found.append(value)
        size += len(value if isinstance(value, bytes) else json.dumps(value))
        if len(found) % 32 == 0:
            await asyncio.sleep(0)
    return found


def _person(site: "Site", entry: "dict[str, Any]") -> "Person | None":
    try:
        return site.people.find(str(entry.get("key"))) if entry.get("kind") == "people" else None
    except DamagedRecord:
        return None


def _log_loss(request: Request, before: "Person", after: "Person | None") -> None:
    record, by = request.booth.record, request.laptop + ": sync"
    if after is None or after.number != before.number:
        record(events.PERSON_ERASED, person=before.number, detail=by)
        return
    if before.enabled != after.enabled:
        record(
            events.PERSON_CHANGED,
            person=after.number,
            detail=by + (", enabled" if after.enabled else ", disabled"),
        )
    if before.held and not after.held:
        record(events.VOICEPRINT_ERASED, person=after.number, detail=by)


@command(
    "sync.apply",
    "Merge a page of entries, all or none: `format`, `kind`, `key`, `record`, and perhaps `voiceprint` or "
    "`withdraw`. The first page gives the `total`, for the log.",
    returns="an outcome for each",
    changes=True,
    entries=ListOf(Mapping(Anything(), 8), 100),
    total=Integer(0, 1_000_000, default=0),
)
async def apply(request: Request, entries: "list[dict[str, Any]]", total: int) -> object:
    site = request.booth.site
    people = [_person(site, entry) for entry in entries]
    batch = site.store.batch()
    try:
        # No await before the commit, so an entry at the door cannot spoil the batch.
        outcomes = [site.replica.receive(batch, entry, restoring=False) for entry in entries]
        for _ in batch.commit_in_steps():
            await asyncio.sleep(0)
    finally:
        batch.discard()
    if total:
        request.booth.record(events.SYNCED, detail=f"{request.laptop}: {total} changes planned")
    for before, entry in zip(people, entries):
        if before:
            _log_loss(request, before, _person(site, entry))
    return outcomes
