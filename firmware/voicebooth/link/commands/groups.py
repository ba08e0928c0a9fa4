"""Commands for groups, which say who may use which doors and when."""

from voicebooth.link.arguments import Flag, ListOf, OneOrMore, Text
from voicebooth.link.registry import command
from voicebooth.rules.person import MAX_PEOPLE
from voicebooth.rules.roles import EVERYONE, MANAGERS
from voicebooth.rules.shared_rules import doors_of
from voicebooth.site.shared_tables import MAX_DOORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.clock import SiteClock
    from voicebooth.site.identity import Identity
    from voicebooth.site.memberships import Memberships
    from voicebooth.site.rule_editor import RuleEditor
    from voicebooth.site.shared_tables import SharedTable

NAME = Text(200)
_DOORS = OneOrMore(NAME, MAX_DOORS)
_GROUPS = "`door`, the name of this booth's; `groups`, each with `name` and `doors` (door to schedule)"


@command(
    "groups.list", "The groups and their doors.", roles=EVERYONE, returns=_GROUPS, uses="groups identity"
)
async def list_groups(groups: "SharedTable", identity: "Identity") -> "dict[str, Any]":
    listed = [{"name": name, "doors": doors_of(fields)} for name, fields in groups.all()]
    return {"door": identity.door(), "groups": listed}


@command(
    "groups.grant",
    "Let a group use doors, at any time or on a schedule. A new name makes a group.",
    roles=MANAGERS,
    returns=_GROUPS + "; `warnings`",
    changes=True,
    uses="rule_editor groups identity clock laptop",
    name=NAME,
    door=_DOORS,
    schedule=Text(200, default=""),
)
async def grant(
    rule_editor: "RuleEditor",
    groups: "SharedTable",
    identity: "Identity",
    clock: "SiteClock",
    laptop: str,
    name: str,
    door: "list[str]",
    schedule: str,
) -> object:
    rule_editor.grant(name, door, schedule, laptop)
    return dict(await list_groups(groups, identity), warnings=clock.warnings() if schedule else [])


@command(
    "groups.revoke",
    "Take doors from a group.",
    roles=MANAGERS,
    returns=_GROUPS,
    changes=True,
    uses="rule_editor groups identity laptop",
    name=NAME,
    door=_DOORS,
)
async def revoke(
    rule_editor: "RuleEditor",
    groups: "SharedTable",
    identity: "Identity",
    laptop: str,
    name: str,
    door: "list[str]",
) -> object:
    rule_editor.revoke(name, door, laptop)
    return await list_groups(groups, identity)


@command(
    "groups.remove",
    "Remove a group that has no members here.",
    roles=MANAGERS,
    returns=_GROUPS,
    changes=True,
    uses="rule_editor groups identity laptop",
    name=NAME,
)
async def remove(
    rule_editor: "RuleEditor", groups: "SharedTable", identity: "Identity", laptop: str, name: str
) -> object:
    await rule_editor.remove_group(name, laptop)
    return await list_groups(groups, identity)


@command(
    "groups.name_door",
    "Set the name by which groups know this booth's door.",
    roles=MANAGERS,
    returns=_GROUPS,
    changes=True,
    uses="rule_editor groups identity laptop",
    door=NAME,
)
async def name_door(
    rule_editor: "RuleEditor", groups: "SharedTable", identity: "Identity", laptop: str, door: str
) -> object:
    rule_editor.name_door(door, laptop)
    return await list_groups(groups, identity)


@command(
    "groups.set_members",
    "Put people in a group or take them out, all or none. No `ids` means everyone at this booth.",
    roles=MANAGERS,
    returns="counts of people `changed` and `unchanged`",
    changes=True,
    uses="memberships laptop",
    name=NAME,
    ids=ListOf(Text(64), MAX_PEOPLE),
    member=Flag(),
)
async def set_members(
    memberships: "Memberships", laptop: str, name: str, ids: "list[str]", member: bool
) -> object:
    return await memberships.set(name, ids, member, laptop)
