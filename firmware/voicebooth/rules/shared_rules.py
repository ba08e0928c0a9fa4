"""What the record of a schedule, holiday, group or card says. Of values in conflict, the narrower holds.

Removal is a field like any other, so that it too can lose: a holiday's removal opens doors.
"""

from voicebooth.rules import card_owners, merge
from voicebooth.rules.overlap import common_periods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.merge import Record

# No name of a door or schedule holds a semicolon.
REMOVED = ";removed"
_AND = ";"


def settled(kind: str, record: "Record") -> "dict[str, Any]":
    """Its fields, or nothing if there is no such rule."""
    versions = merge.versions(record)
    if kind == "cards":
        return card_owners.standing(versions)
    removals = versions.pop(REMOVED, [False])
    if all(removals) if kind == "holidays" else any(removals):
        return {}
    return {
        name: values[0] if len(values) == 1 else _narrowest(kind, name, values)
        for name, values in versions.items()
    }


def _narrowest(kind: str, name: str, values: "list[Any]") -> object:
    if kind == "groups":
        return None if None in values else _AND.join(sorted(filter(None, values)))
    if name == "periods":
        return common_periods(values)
    return all(values) if name == "holidays" else values[-1]


def doors_of(group: "dict[str, Any]") -> "dict[str, str]":
    """A group's fields are its doors, each with its grant, or None once revoked."""
    return {door: grant for door, grant in group.items() if grant is not None}


def schedules_of(grant: str) -> "list[str]":
    """Those that must all be open: none for any time, and more than one only after a conflict."""
    return grant.split(_AND) if grant else []
