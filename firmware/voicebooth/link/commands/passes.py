"""Commands for passes and visitors."""

from voicebooth.link.arguments import Anything, Integer, Mapping, Text
from voicebooth.link.registry import command
from voicebooth.rules.person import LONGEST_PASS_DAYS
from voicebooth.rules.roles import FRONT_DESK, MANAGERS, demand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.passes import Passes
    from voicebooth.site.profiles import Profiles

_DETAILS = "the person, as from `people.get`, and `warnings`"
_HOURS = Integer(0, LONGEST_PASS_DAYS * 24, default=0)
_TIME = Integer(0, 1 << 40, default=0)


@command(
    "people.pass",
    "Let a person in by PIN alone, from now or the Unix time `start`, for `hours` or `until` a time. "
    "It takes the place of `pin_only`. With none of the three, the pass ends. Reception: visitors only.",
    roles=FRONT_DESK,
    returns=_DETAILS,
    changes=True,
    uses="passes profiles laptop role",
    id=Text(64),
    hours=_HOURS,
    start=_TIME,
    until=_TIME,
)
async def give_pass(
    passes: "Passes",
    profiles: "Profiles",
    laptop: str,
    role: str,
    id: str,
    hours: int,
    start: int,
    until: int,
) -> object:
    if not passes.is_visitor(id):
        demand(role, MANAGERS, "The pass of someone who is not a visitor")
    before = passes.give(id, passes.span(start, until, hours)) if hours or start or until else passes.end(id)
    return profiles.after_change(before, laptop)


@command(
    "people.add_visitor",
    "Add a person together with their pass, which is timed as for `people.pass`. "
    "Reception cannot give them groups, or an ID that was erased.",
    roles=FRONT_DESK,
    returns=_DETAILS,
    changes=True,
    uses="passes profiles laptop role",
    id=Text(64),
    fields=Mapping(Anything(), 32, default={}),
    pin=Text(64),
    hours=_HOURS,
    start=_TIME,
    until=_TIME,
)
async def add_visitor(
    passes: "Passes",
    profiles: "Profiles",
    laptop: str,
    role: str,
    id: str,
    fields: "dict[str, Any]",
    pin: str,
    hours: int,
    start: int,
    until: int,
) -> object:
    if fields.get("groups"):
        demand(role, MANAGERS, "Putting a visitor in a group")
    if passes.was_erased(id):
        demand(role, MANAGERS, "Using the ID of someone who was erased")
    return profiles.after_change(
        passes.add_visitor(id, fields, pin, passes.span(start, until, hours)), laptop
    )
