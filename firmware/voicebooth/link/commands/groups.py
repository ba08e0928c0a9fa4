"""Commands for groups, which say who may use which doors and when."""

from voicebooth.errors import NOT_FOUND, TOO_LARGE, BoothError
from voicebooth.link.arguments import OneOrMore, Text
from voicebooth.link.commands.schedules import NAME, log_change, refuse_if_used
from voicebooth.link.registry import Request, command
from voicebooth.rules.person import check_label, check_schedule
from voicebooth.site.shared_tables import MAX_DOORS, doors_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DOORS = OneOrMore(NAME, MAX_DOORS)
_GROUPS = "`door`, the name of this booth's; `groups`, each with `name` and `doors` (door to schedule)"


@command("groups.list", "The groups and their doors.", returns=_GROUPS)
async def list_groups(request: Request) -> "dict[str, Any]":
    site = request.booth.site
    groups = [{"name": name, "doors": doors_of(fields)} for name, fields in site.groups.all()]
    return {"door": site.identity.door(), "groups": groups}


@command(
    "groups.grant",
    "Let a group use doors, at any time or on a schedule. A new name makes a group.",
    returns=_GROUPS + "; `warnings`",
    changes=True,
    name=NAME,
    door=_DOORS,
    schedule=Text(200, default=""),
)
async def grant(request: Request, name: str, door: "list[str]", schedule: str) -> object:
    site = request.booth.site
    name, doors, schedule = check_label(name), list(map(check_label, door)), check_schedule(schedule)
    if schedule:
        site.schedules.require(schedule)
    if len(set(site.groups.get(name)) | set(doors)) > MAX_DOORS:
        raise BoothError(TOO_LARGE, f"A group has at most {MAX_DOORS} doors.")
    site.groups.set(name, dict.fromkeys(doors, schedule))
    log_change(request, f"group {name} granted {', '.join(doors)} {schedule}".strip())
    return dict(await list_groups(request), warnings=site.clock.warnings() if schedule else [])


@command("groups.revoke", "Take doors from a group.", returns=_GROUPS, changes=True, name=NAME, door=_DOORS)
async def revoke(request: Request, name: str, door: "list[str]") -> object:
    groups, name, doors = request.booth.site.groups, check_label(name), list(map(check_label, door))
    unknown = set(doors) - set(groups.require(name))
    if unknown:
        raise BoothError(NOT_FOUND, f"The group {name} has no door called {min(unknown)!r}.")
    groups.set(name, dict.fromkeys(doors))
    log_change(request, f"group {name} lost {', '.join(doors)}")
    return await list_groups(request)


@command(
    "groups.remove", "Remove a group that has no members here.", returns=_GROUPS, changes=True, name=NAME
)
async def remove(request: Request, name: str) -> object:
    site, name = request.booth.site, check_label(name)
    site.groups.require(name)
    refuse_if_used(f"The group {name}", await site.directory.some_ids(lambda person: name in person.groups))
    site.groups.remove(name)
    log_change(request, f"group {name} removed")
    return await list_groups(request)


@command(
    "groups.name_door",
    "Set the name by which groups know this booth's door.",
    returns=_GROUPS,
    changes=True,
    door=NAME,
)
async def name_door(request: Request, door: str) -> object:
    request.booth.site.identity.table.put("door", check_label(door))
    log_change(request, f"door named {door}")
    return await list_groups(request)
