"""The one rule that joins two copies of a record, for restore and for sync.

People, schedules, holidays, groups and PIN keys all have this form, with empty parts left out:

    {"erasures": vector, "fields": {name: [tick, booth, value]}, "marks": {name: vector}, "voice": record}

A vector maps each booth to the tick of its latest act of that kind.

1. A copy counts only if it knows of every erasure. So an erasure beats older and concurrent changes,
   and what is made after it beats the erasure. A record without fields is a tombstone.
2. Of each field, the highest tick wins. A tick is the Unix time, or one more than the tick it replaces.
3. Marks only rise. Enabling copies the "disabled" mark, so it lifts only the disablings that it has seen.
4. A person's voice is a record of its own, and can be erased while the person stays.

The join is commutative, associative and idempotent: booths agree, in whatever order they hear of changes.
"""

from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]
    Vector = dict[str, int]


def _highest(ours: "Vector", theirs: "Vector") -> "Vector":
    joined = dict(ours)
    for name, tick in theirs.items():
        joined[name] = max(tick, joined.get(name, 0))
    return joined


def _rank(field: "list[Any]") -> "tuple[int, str, str]":
    return field[0], field[1], _canonical(field[2])


def merge(ours: "Record", theirs: "Record") -> "Record":
    """A new record; neither argument is changed."""
    erasures = _highest(ours.get("erasures", {}), theirs.get("erasures", {}))
    fields: Record = {}
    marks: Record = {}
    voice: Record = {}
    for side in (ours, theirs):
        if side.get("erasures", {}) != erasures:
            continue
        for name, field in side.get("fields", {}).items():
            if name not in fields or (field != fields[name] and _rank(field) > _rank(fields[name])):
                fields[name] = field
        for name, vector in side.get("marks", {}).items():
            marks[name] = _highest(marks.get(name, {}), vector)
        if "voice" in side:
            voice = merge(voice, side["voice"])
    parts = (("erasures", erasures), ("fields", fields), ("marks", marks), ("voice", voice))
    return {name: part for name, part in parts if part}


def is_live(record: "Record") -> bool:
    return "fields" in record


def tombstone(record: "Record") -> "Record":
    return {"erasures": record["erasures"]} if "erasures" in record else {}


def values(record: "Record") -> "dict[str, Any]":
    return {name: field[2] for name, field in record.get("fields", {}).items()}


def mark(record: "Record", name: str) -> "Vector":
    vector: Vector = record.get("marks", {}).get(name, {})
    return vector


def raise_mark(record: "Record", name: str, vector: "Vector") -> None:
    if vector:
        record.setdefault("marks", {})[name] = _highest(mark(record, name), vector)


def is_disabled(record: "Record") -> bool:
    lifted = mark(record, "enabled")
    return any(tick > lifted.get(booth, 0) for booth, tick in mark(record, "disabled").items())


def clash(ours: "Record", theirs: "Record") -> bool:
    """Whether two booths gave one ID to different people. Joined, one would get the other's rights."""
    return (
        is_live(ours)
        and is_live(theirs)
        and tombstone(ours) == tombstone(theirs)
        and not any(booth in mark(theirs, "added") for booth in mark(ours, "added"))
        and values(ours).get("name") != values(theirs).get("name")
    )


def _canonical(value: object) -> str:
    """The same text on both interpreters, which differ in dict order and in JSON's escapes."""
    if isinstance(value, dict):
        return "{" + "\0".join([name + "\0" + _canonical(value[name]) for name in sorted(value)]) + "}"
    if isinstance(value, list):
        return "[" + "\0".join([_canonical(item) for item in value]) + "]"
    return str(value)


def digest(data: bytes) -> str:
    return sha256(data).digest()[:8].hex()


def fingerprint(record: "Record") -> str:
    return digest(_canonical(record).encode())


class Author:
    """One booth, changing records at one moment. `now` is 0 while its clock cannot be trusted."""

    def __init__(self, booth: str, now: int) -> None:
        self.booth = booth
        self.now = now

    def _next(self, vector: "Vector") -> "Vector":
        return {self.booth: max(self.now, vector.get(self.booth, 0) + 1)}

    def set(self, record: "Record", name: str, value: object) -> None:
        fields = record.setdefault("fields", {})
        replaced = fields[name][0] if name in fields else 0
        fields[name] = [max(self.now, replaced + 1), self.booth, value]

    def mark(self, record: "Record", name: str) -> None:
        raise_mark(record, name, self._next(mark(record, name)))

    def erased(self, record: "Record") -> "Record":
        erasures = record.get("erasures", {})
        return {"erasures": _highest(erasures, self._next(erasures))}
