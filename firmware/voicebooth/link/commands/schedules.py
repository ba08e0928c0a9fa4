"""Commands for weekly schedules and holidays."""

from voicebooth.link.arguments import Flag, ListOf, OneOrMore, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, MANAGERS
from voicebooth.rules.schedules import MAX_PERIODS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.clock import SiteClock
    from voicebooth.site.rule_editor import RuleEditor
    from voicebooth.site.shared_tables import SharedTable

MOST_DAYS = 62
NAME = Text(200)
_DAYS = OneOrMore(NAME, MOST_DAYS)
_SCHEDULES = "`schedules`, each with `name`, `periods` and `holidays`"
_HOLIDAYS = "`holidays`, each with `date` and `name`"


@command("schedules.list", "The weekly schedules.", roles=EVERYONE, returns=_SCHEDULES, uses="schedules")
async def list_schedules(schedules: "SharedTable") -> "dict[str, Any]":
    return {"schedules": [dict(fields, name=name) for name, fields in schedules.all()]}


@command(
    "schedules.set",
    'Make or replace a schedule. A period reads "mon-fri 08:00-18:00". `holidays` opens it on those too.',
    roles=MANAGERS,
    returns=_SCHEDULES + "; `warnings`",
    changes=True,
    uses="rule_editor schedules clock laptop",
    name=NAME,
    periods=ListOf(Text(100), MAX_PERIODS),
    holidays=Flag(default=False),
)
async def set_schedule(
    rule_editor: "RuleEditor",
    schedules: "SharedTable",
    clock: "SiteClock",
    laptop: str,
    name: str,
    periods: "list[str]",
    holidays: bool,
) -> object:
    rule_editor.set_schedule(name, periods, holidays, laptop)
    return dict(await list_schedules(schedules), warnings=clock.warnings())


@command(
    "schedules.remove",
    "Remove a schedule that nothing uses.",
    roles=MANAGERS,
    returns=_SCHEDULES,
    changes=True,
    uses="rule_editor schedules laptop",
    name=NAME,
)
async def remove_schedule(
    rule_editor: "RuleEditor", schedules: "SharedTable", laptop: str, name: str
) -> object:
    await rule_editor.remove_schedule(name, laptop)
    return await list_schedules(schedules)


@command(
    "holidays.list",
    "The days on which schedules are closed.",
    roles=EVERYONE,
    returns=_HOLIDAYS,
    uses="holidays",
)
async def list_holidays(holidays: "SharedTable") -> object:
    return {"holidays": [dict(fields, date=date) for date, fields in holidays.all()]}


@command(
    "holidays.set",
    "Make days holidays, all or none: 2027-12-25, or 12-25 for every year.",
    roles=MANAGERS,
    returns=_HOLIDAYS,
    changes=True,
    uses="rule_editor holidays laptop",
    date=_DAYS,
    name=Text(200, default=""),
)
async def set_holidays(
    rule_editor: "RuleEditor", holidays: "SharedTable", laptop: str, date: "list[str]", name: str
) -> object:
    rule_editor.set_holidays(date, name, laptop)
    return await list_holidays(holidays)


@command(
    "holidays.remove",
    "Make days ordinary. One of them at least must be a holiday.",
    roles=MANAGERS,
    returns=_HOLIDAYS,
    changes=True,
    uses="rule_editor holidays laptop",
    date=_DAYS,
)
async def remove_holidays(
    rule_editor: "RuleEditor", holidays: "SharedTable", laptop: str, date: "list[str]"
) -> object:
    rule_editor.remove_holidays(date, laptop)
    return await list_holidays(holidays)
