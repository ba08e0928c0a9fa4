"""How a person or a rule has changed, in words, and which changes let someone in who was not before."""

from voicebooth.rules.card_owners import CONTESTED, HELD, LOST, owner_ids
from voicebooth.rules.dates import DAY_SECONDS, date_text
from voicebooth.rules.overlap import covers
from voicebooth.rules.person import end_of, voice_digest
from voicebooth.rules.shared_rules import doors_of, schedules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from voicebooth.rules.person import Person


class Difference:
    """`text` holds no name and no PIN, so it may go in the log."""

    def __init__(self, field: str, text: str, widens: bool) -> None:
        self.field = field
        self.text = text
        self.widens = widens


_FLAGS = (
    ("enabled", "enabled", "disabled"),
    ("pin_only", "made PIN-only", "no longer PIN-only"),
    ("extra_time", "given extra time", "no more extra time"),
)


def of_person(before: "Person", after: "Person") -> "list[Difference]":
    """For someone new, `before` is a Person with an empty record."""
    found = [
        Difference(field, on if getattr(after, field) else off, getattr(after, field))
        for field, on, off in _FLAGS
        if getattr(before, field) != getattr(after, field)
    ]
    secrets = (
        ("pin", "PIN", before.pin, after.pin),
        ("duress_pin", "duress PIN", before.duress_pin, after.duress_pin),
        ("voice", "voiceprint", voice_digest(before.record), voice_digest(after.record)),
    )
    for field, noun, old, new in secrets:
        if old != new:
            given = f"given a new {noun}" if old else f"given a {noun}"
            found.append(Difference(field, given if new else noun + " removed", bool(new)))
    if after.code_until and after.code != before.code:
        text = "given an enrollment code" + " that replaces their way in" * after.code_replaces
        found.append(Difference("code", text, True))
    elif before.code_until and not after.code_until:
        found.append(Difference("code", "enrollment code ended", False))
    found += [Difference("groups", "joined " + one, True) for one in after.groups if one not in before.groups]
    found += [Difference("groups", "left " + one, False) for one in before.groups if one not in after.groups]
    if after.grouped and not before.grouped and not after.groups:
        found.append(Difference("groups", "left with no door", False))
    found += list(_of_times(before, after))
    if before.name != after.name and before.exists:
        found.append(Difference("name", "renamed", False))
    return found


def _of_times(before: "Person", after: "Person") -> "Iterator[Difference]":
    if before.valid_from != after.valid_from:
        text = _changed("valid from", after.valid_from, before.valid_from, "any day")
        yield Difference("valid_from", text, after.valid_from < before.valid_from)
    if before.valid_until != after.valid_until:
        text = _changed("valid until", after.valid_until, before.valid_until, "further notice")
        yield Difference("valid_until", text, end_of(after.valid_until) > end_of(before.valid_until))
    if before.schedules != after.schedules:
        text = _changed("schedule", " and ".join(after.schedules), " and ".join(before.schedules), "none")
        yield Difference("schedule", text, _drops_any(before.schedules, after.schedules))
    if (before.pass_from, before.pass_until) != (after.pass_from, after.pass_until):
        if after.pass_until <= after.pass_from:
            # With no pass at all, the PIN-only mark counts again.
            yield Difference("pass", "pass ended", after.pin_only and not after.pass_until)
        else:
            longer = after.pass_from < before.pass_from or after.pass_until > before.pass_until
            yield Difference(
                "pass", f"pass from {_utc(after.pass_from)} to {_utc(after.pass_until)} UTC", longer
            )


def _changed(what: str, new: str, old: str, blank: str) -> str:
    return f"{what} {new or blank}" + (f" (was {old})" if old else "")


def _drops_any(old: "list[str]", new: "list[str]") -> bool:
    return any(name not in new for name in old)


def _utc(time: int) -> str:
    return f"{date_text(time // DAY_SECONDS)} {time % DAY_SECONDS // 3600:02d}:{time % 3600 // 60:02d}"


def of_rule(kind: str, before: "dict[str, Any]", after: "dict[str, Any]") -> "list[Difference]":
    """Between two results of `shared_rules.settled`."""
    if before == after or kind == "keys":
        return []
    if kind == "cards":
        return [_of_card(before, after)]
    if kind == "groups":
        return list(_of_doors(doors_of(before), doors_of(after)))
    if not after:
        return [Difference(kind, "removed", kind == "holidays")]
    if kind == "holidays":
        return [Difference(kind, "renamed" if before else "made a holiday", False)]
    found = []
    old, new = before.get("periods", []), after.get("periods", [])
    if old != new:
        text = _changed("open", ", ".join(new), ", ".join(old), "never")
        found.append(Difference("periods", text, not covers(old, new)))
    on_holidays = after.get("holidays", False)
    if before.get("holidays", False) != on_holidays:
        found.append(
            Difference("holidays", ("open" if on_holidays else "closed") + " on holidays", on_holidays)
        )
    return found


def _of_card(before: "dict[str, Any]", after: "dict[str, Any]") -> Difference:
    """Unlike the others, its text names IDs, so it is not for the log."""
    state, ids = after["state"], " and ".join(owner_ids(after))
    if state == HELD:
        return Difference(
            "card", ("found, and " if before.get("state") == LOST else "") + "given to " + ids, True
        )
    return Difference(
        "card", {LOST: "reported lost", CONTESTED: "claimed for " + ids}.get(state, state), False
    )


def _of_doors(before: "dict[str, str]", after: "dict[str, str]") -> "Iterator[Difference]":
    for door in sorted(set(before) | set(after)):
        if door not in after:
            yield Difference(door, "loses the door " + door, False)
        elif before.get(door) != after[door]:
            names = schedules_of(after[door])
            hours = "on the schedule " + " and ".join(names) if names else "at any time"
            widens = door not in before or _drops_any(schedules_of(before[door]), names)
            yield Difference(door, f"may use the door {door} {hours}", widens)
