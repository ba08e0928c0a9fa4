"""Reading the audit log, and checking it and the records for damage."""

import asyncio

from voicebooth.link.arguments import Integer, ListOf, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import AUDITORS, EVERYONE, demand
from voicebooth.storage.formats import to_json
from voicebooth.storage.log_check import LogCheck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.clock import SiteClock
    from voicebooth.site.integrity import Integrity
    from voicebooth.storage.log import AuditLog

_NUMBER = Integer(0, 2**53, default=None)
_PAGE_BYTES = 150_000  # well inside one message
_MOST_LISTED = 1000


@command(
    "log.page",
    "Events, newest first; or oldest first if `after` is given. `until` is exclusive. Reception: today's.",
    roles=EVERYONE,
    returns="`events`, `last_seq`, and `next` to pass as `before` or `after` (null at the end)",
    uses="log clock role",
    before=_NUMBER,
    after=_NUMBER,
    limit=Integer(1, 1000, default=100),
    person=_NUMBER,
    kinds=ListOf(Text(40), 100, default=None),
    since=_NUMBER,
    until=_NUMBER,
)
async def page(log: "AuditLog", clock: "SiteClock", role: str, limit: int, **filters: "Any") -> object:
    if role not in AUDITORS:
        today = clock.start_of_today()
        if today is None:
            demand(role, AUDITORS, "While the booth's clock is not set, reading the log")
        filters["since"] = max(filters["since"] or 0, today or 0)
    result: dict[str, Any] = {"events": [], "next": None, "last_seq": log.last_seq}
    events, size = result["events"], 0
    for event in log.search(**filters):
        if event is None:
            await asyncio.sleep(0)
        elif len(events) == limit or size > _PAGE_BYTES:
            result["next"] = events[-1]["seq"]
            break
        else:
            events.append(event)
            size += len(to_json(event))
    return result


@command(
    "log.verify",
    "Check the whole log for damage, tampering and gaps, and against the `seal` of an earlier check.",
    roles=AUDITORS,
    returns="`events`, `first`, `last`, a new `seal`, `problem_count` and the first 100 `problems`",
    uses="log",
    seal=Text(64, default=None),
)
async def verify(log: "AuditLog", seal: "str | None") -> object:
    check = LogCheck(log, seal)
    for _ in check.steps():
        await asyncio.sleep(0)
    return check.report()


@command(
    "storage.check",
    "Read every record and the log, and mend what can be made again. A voiceprint's key is its owner's ID.",
    roles=AUDITORS,
    returns="the number of `records`; the `table` and `key` of the first 1000 `damaged` or missing ones, and "
    "whether each is now `mended`; and `log_damaged`, if the log has harm that no earlier check found",
    uses="integrity",
)
async def check_records(integrity: "Integrity") -> object:
    count, found = await integrity.check_records()
    integrity.drop_lost_pairings()
    damaged = integrity.described(found[:_MOST_LISTED])
    return {"records": count, "damaged": damaged, "log_damaged": await integrity.check_log()}
