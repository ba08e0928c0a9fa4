"""Commands for weekly schedules and holidays."""

from voicebooth import events
from voicebooth.errors import CONFLICT, NOT_FOUND, BoothError
from voicebooth.link.arguments import Flag, ListOf, OneOrMore, Text
from voicebooth.link.registry import Request, command
from voicebooth.rules.dates import check_holiday
from voicebooth.rules.person import check_label, check_line
from voicebooth.rules.schedules import MAX_PERIODS, check_periods
from voicebooth.site.shared_tables import doors_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_DAYS = 62
NAME = Text(200)
_DAYS = OneOrMore(NAME, MOST_DAYS)
_SCHEDULES = "`schedules`, each with `name`, `periods` and `holidays`"
_HOLIDAYS = "`holidays`, each with `date` and `name`"


def log_change(request: Request, what: str) -> None:
    request.booth.record(events.RULES_CHANGED, detail=f"{request.laptop}: {what}")


def refuse_if_used(what: str, users: "list[str]") -> None:
    if users:
        more = " and others" if len(users) > 3 else ""
        raise BoothError(CONFLICT, f"{what} is still used by {', '.join(users[:3])}{more}.")


@command("schedules.list", "The weekly schedules.", returns=_SCHEDULES)
async def list_schedules(request: Request) -> "dict[str, Any]":
    return {"schedules": [dict(fields, name=name) for name, fields in request.booth.site.schedules.all()]}


@command(
    "schedules.set",
    'Make or replace a schedule. A period reads "mon-fri 08:00-18:00". `holidays` opens it on those too.',
    returns=_SCHEDULES + "; `warnings`",
    changes=True,
    name=NAME,
    periods=ListOf(Text(100), MAX_PERIODS),
    holidays=Flag(default=False),
)
async def set_schedule(request: Request, name: str, periods: "list[str]", holidays: bool) -> object:
    site, name = request.booth.site, check_label(name)
    site.schedules.set(name, {"periods": check_periods(periods), "holidays": holidays})
    log_change(request, f"schedule {name} set")
    return dict(await list_schedules(request), warnings=site.clock.warnings())


@command(
    "schedules.remove", "Remove a schedule that nothing uses.", returns=_SCHEDULES, changes=True, name=NAME
)
async def remove_schedule(request: Request, name: str) -> object:
    site, name = request.booth.site, check_label(name)
    site.schedules.require(name)
    office_hours = request.booth.settings["office_hours"]
    users = ["the setting office_hours"] if office_hours and check_label(office_hours) == name else []
    users += [
        "the group " + group for group, fields in site.groups.all() if name in doors_of(fields).values()
    ]
    users += await site.directory.some_ids(lambda person: person.schedule == name)
    refuse_if_used(f"The schedule {name}", users)
    site.schedules.remove(name)
    log_change(request, f"schedule {name} removed")
    return await list_schedules(request)


@command("holidays.list", "The days on which schedules are closed.", returns=_HOLIDAYS)
async def list_holidays(request: Request) -> object:
    return {"holidays": [dict(fields, date=date) for date, fields in request.booth.site.holidays.all()]}


@command(
    "holidays.set",
    "Make days holidays, all or none: 2027-12-25, or 12-25 for every year.",
    returns=_HOLIDAYS,
    changes=True,
    date=_DAYS,
    name=Text(200, default=""),
)
async def set_holidays(request: Request, date: "list[str]", name: str) -> object:
    site = request.booth.site
    with site.store.batch() as batch:
        for day in date:
            site.holidays.set(check_holiday(day), {"name": check_line(name)}, batch)
    log_change(request, f"holiday {_span(date)} set")
    return await list_holidays(request)


@command(
    "holidays.remove",
    "Make days ordinary. One of them at least must be a holiday.",
    returns=_HOLIDAYS,
    changes=True,
    date=_DAYS,
)
async def remove_holidays(request: Request, date: "list[str]") -> object:
    site = request.booth.site
    days = [day for day in map(check_holiday, date) if site.holidays.get(day)]
    if not days:
        raise BoothError(NOT_FOUND, f"There is no holiday on {_span(date)}.")
    with site.store.batch() as batch:
        for day in days:
            site.holidays.remove(day, batch)
    log_change(request, f"holiday {_span(days)} removed")
    return await list_holidays(request)


def _span(days: "list[str]") -> str:
    return days[0] if len(days) == 1 else f"{days[0]} to {days[-1]}"
