"""The one rule that joins two copies of a record, for restore and for sync.

People, schedules, holidays, groups and PIN keys all have this form, with empty parts left out:

    {"fields": {name: {author: [tick, value] or [tick]}}, "marks": {name: vector}, "voice": record,
     "added": vector, "gone": vector, "erasures": vector}

A vector maps each author to a tick. An author's ticks only rise, so no clock decides who knew what.

1. A field keeps each author's last write, and drops the value of those that a later writer had seen. Values
   that remain side by side were written without knowing of each other, and the reader takes the narrower.
2. `added` says who a person is: two copies are the same person only if they share an entry of it. `gone`
   covers the people who had this ID and were erased. Their copies no longer count, and nobody else is hit.
3. `erasures` are blind: a copy counts only if it knows of them all. They erase a voice, or whoever has an
   ID whose record cannot be read. A record without fields is a tombstone.
4. Marks only rise. A person's voice is a record of its own, and can be erased while the person stays.

Between copies of one person or rule, the join is commutative, associative and idempotent: booths agree, in
whatever order they hear of changes. Two living people under one ID `clash`, and are never joined.
"""

from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]
    Vector = dict[str, int]
    Writes = dict[str, list[Any]]


def merge(ours: "Record", theirs: "Record") -> "Record":
    """A new record; neither argument is changed. In a clash our person stays, and theirs is left out."""
    joined = _erased_by_either(ours, theirs)
    living = [side for side in (ours, theirs) if _survives(side, joined)]
    if len(living) == 2 and not same_person(ours, theirs):
        living = [ours]
    fields: Record = {}
    marks: Record = {}
    voice: Record = {}
    added: Vector = {}
    for side in living:
        for name, writes in side["fields"].items():
            fields[name] = _last_writes(fields[name], writes) if name in fields else writes
        for name, vector in side.get("marks", {}).items():
            marks[name] = _highest(marks.get(name, {}), vector)
        added = _highest(added, side.get("added", {}))
        if "voice" in side:
            voice = merge(voice, side["voice"])
    joined.update(_without_empty(fields=fields, marks=marks, voice=voice, added=added))
    return joined


def _erased_by_either(ours: "Record", theirs: "Record") -> "Record":
    erased = _without_empty(
        erasures=_highest(ours.get("erasures", {}), theirs.get("erasures", {})),
        gone=_highest(ours.get("gone", {}), theirs.get("gone", {})),
    )
    # Whoever is hit is gone under all their entries, so that no author uses one of those again.
    for side in (ours, theirs, ours):
        if "added" in side and not _survives(side, erased):
            erased["gone"] = _highest(erased.get("gone", {}), side["added"])
    return erased


def _is_gone(record: "Record", erased: "Record") -> bool:
    gone = erased.get("gone", {})
    return any(tick <= gone.get(author, -1) for author, tick in record.get("added", {}).items())


def _survives(record: "Record", erased: "Record") -> bool:
    knows_all = record.get("erasures") == erased.get("erasures")
    return is_live(record) and knows_all and not _is_gone(record, erased)


def _last_writes(ours: "Writes", theirs: "Writes") -> "Writes":
    joined = dict(ours)
    for author, write in theirs.items():
        if author not in joined or (write != joined[author] and _rank(write) > _rank(joined[author])):
            joined[author] = write
    return joined


def _rank(write: "list[Any]") -> "tuple[int, int, str]":
    return write[0], -len(write), _canonical(write)


def _highest(ours: "Vector", theirs: "Vector") -> "Vector":
    joined = dict(ours)
    for name, tick in theirs.items():
        joined[name] = max(tick, joined.get(name, 0))
    return joined


def _without_empty(**parts: object) -> "Record":
    return {name: part for name, part in parts.items() if part}


def is_live(record: "Record") -> bool:
    return "fields" in record


def tombstone(record: "Record") -> "Record":
    """What a record says of those who were erased before it."""
    return _without_empty(erasures=record.get("erasures"), gone=record.get("gone"))


def same_person(ours: "Record", theirs: "Record") -> bool:
    """Two living copies of a rule are always the same rule."""
    if not is_live(ours) or not is_live(theirs) or ours.get("erasures") != theirs.get("erasures"):
        return False
    added = theirs.get("added", {})
    return not added or any(added.get(author) == tick for author, tick in ours.get("added", {}).items())


def survives(record: "Record", other: "Record") -> bool:
    """Whether it is alive, and no erasure that the other knows of hits it."""
    return _survives(record, _erased_by_either(record, other))


def clash(ours: "Record", theirs: "Record") -> bool:
    """Whether two people have one ID. Joined, one would get the other's rights."""
    return not same_person(ours, theirs) and survives(ours, theirs) and survives(theirs, ours)


def unite(ours: "Record", theirs: "Record") -> "Record":
    """Join two records that clash, once an admin has said that they are one person."""
    return merge(dict(ours, added=_highest(ours["added"], theirs["added"])), theirs)


def versions(record: "Record") -> "dict[str, list[Any]]":
    """Each field's distinct values, the latest last. There are several only after a conflict."""
    found = {}
    for name, writes in record.get("fields", {}).items():
        if len(writes) == 1:  # nearly always
            for write in writes.values():
                if len(write) == 2:
                    found[name] = [write[1]]
            continue
        standing = [(write[0], author) for author, write in writes.items() if len(write) == 2]
        values: list[Any] = []
        for _, author in sorted(standing):
            values = [value for value in values if value != writes[author][1]] + [writes[author][1]]
        if values:
            found[name] = values
    return found


def written_at(record: "Record", name: str) -> int:
    """The time of a field's last write, by its writer's clock; later if an earlier writer's was ahead."""
    return max([0] + [write[0] for write in record.get("fields", {}).get(name, {}).values()])


def latest(record: "Record", name: str) -> "Any":
    """For a field of which no value is narrower than another. None if it was never set."""
    return versions(record).get(name, [None])[-1]


def mark(record: "Record", name: str) -> "Vector":
    vector: Vector = record.get("marks", {}).get(name, {})
    return vector


def raise_mark(record: "Record", name: str, vector: "Vector") -> None:
    record.setdefault("marks", {})[name] = _highest(mark(record, name), vector)


def _canonical(value: object) -> str:
    """The same text on both interpreters, which differ in dict order and in JSON's escapes."""
    if isinstance(value, dict):
        return "{" + "\0".join([name + "\0" + _canonical(value[name]) for name in sorted(value)]) + "}"
    if isinstance(value, list):
        return "[" + "\0".join([_canonical(item) for item in value]) + "]"
    return str(value)


def digest(data: bytes) -> str:
    return sha256(data).digest()[:8].hex()


def fingerprint(value: object) -> str:
    return digest(_canonical(value).encode())


class Author:
    """One writer at one moment. `now` is 0 while its clock cannot be trusted.

    It must have its own last write to a record before it, so a booth that loses a record takes a new name.
    """

    def __init__(self, name: str, now: int) -> None:
        self.name = name
        self.now = now

    def set(self, record: "Record", field: str, value: object) -> None:
        """Overrides every value that this copy has, even an equal one."""
        fields = record.setdefault("fields", {})
        seen = {author: write[:1] for author, write in fields.get(field, {}).items()}
        seen[self.name] = [max([self.now, 1] + [write[0] + 1 for write in seen.values()]), value]
        fields[field] = seen

    def add(self, record: "Record") -> None:
        """Make an empty record, or a tombstone, that of a new person."""
        record["added"] = self._after(record.get("gone", {}))

    def erased(self, record: "Record") -> "Record":
        if "added" in record:
            return dict(tombstone(record), gone=_highest(record.get("gone", {}), record["added"]))
        erasures = record.get("erasures", {})
        return dict(tombstone(record), erasures=_highest(erasures, self._after(erasures)))

    def _after(self, vector: "Vector") -> "Vector":
        return {self.name: max(self.now, vector.get(self.name, 0) + 1)}
