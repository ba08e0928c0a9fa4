"""Checks a record that comes from a backup or another booth, before it is merged."""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules import cards, merge
from voicebooth.rules.dates import check_holiday
from voicebooth.rules.person import (
    BY_CODE,
    FIELDS,
    GROUP,
    check_flag,
    check_id,
    check_label,
    check_line,
    check_schedule,
)
from voicebooth.rules.pin_codes import KEY_BYTES
from voicebooth.rules.schedules import check_periods
from voicebooth.rules.shared_rules import REMOVED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Check = Callable[[Any], object]

_HIGHEST_DAY = 50_000  # in 2106


def _demand(condition: bool) -> None:
    if not condition:
        raise ValueError


def _count(value: "Any", highest: int = 1 << 40) -> object:
    _demand(type(value) is int and 0 <= value <= highest)
    return value


def _hex(text: "Any", digits: int) -> object:
    _demand(isinstance(text, str) and len(text) == digits and not text.strip("0123456789abcdef"))
    return text


def _pin_hash(text: "Any") -> object:
    if text != "":
        name, hashed = (text[: -len(BY_CODE)] if text.endswith(BY_CODE) else text).split(":")
        _hex(name, 16)
        _hex(hashed, 32)
    return text


def _print(value: "Any") -> object:
    digest, consent, time = value
    return [_hex(digest, 16), check_line(consent), _count(time)]


def _pass(value: "Any") -> object:
    start, end = value
    return [_count(start), _count(end)]


def _code(value: "Any") -> object:
    hashed, until, replaces, consent = value
    return [_pin_hash(hashed), _count(until), check_flag(replaces), consent and _hex(consent, 8)]


def _grant(schedule: "Any") -> object:
    return None if schedule is None else check_schedule(schedule)


def _owner(mark: "Any") -> object:
    if mark == "":
        return mark
    person_id, author, tick = mark.split("/")
    return f"{check_id(person_id)}/{_hex(author, 8)}/{_count(int(tick))}"


_PERSON: "dict[str, Check]" = {name: field.check for name, field in FIELDS.items()}
_PERSON.update({"pin": _pin_hash, "duress_pin": _pin_hash, "pass": _pass, "grouped": check_flag})
_PERSON.update({"visitor": check_flag, "code": _code})

# For each kind, the check of its key and those of its fields.
_KINDS: "dict[str, tuple[Check, dict[str, Check]]]" = {
    "keys": (lambda name: _hex(name, 16), {"key": lambda key: _hex(key, 2 * KEY_BYTES)}),
    "schedules": (check_label, {"periods": check_periods, "holidays": check_flag, REMOVED: check_flag}),
    "holidays": (check_holiday, {"name": check_line, REMOVED: check_flag}),
    "groups": (check_label, {REMOVED: check_flag}),
    "people": (check_id, _PERSON),
    "cards": (cards.parse, {"owner": _owner, "lost": check_flag}),
}


def _check_of(kind: str, field: str) -> "Check":
    if kind == "voice":
        return {"print": _print}[field]
    if kind == "people" and field.startswith(GROUP):
        _demand(GROUP + check_label(field[len(GROUP) :]) == field)
        return check_flag
    if kind == "groups" and field != REMOVED:
        _demand(check_label(field) == field)
        return _grant
    return _KINDS[kind][1][field]


def _check_vector(vector: "Any") -> None:
    _demand(len(vector) > 0)
    for name, tick in vector.items():
        if name == "day":
            _count(tick, _HIGHEST_DAY)
        else:
            _hex(name, 8)
            _count(tick)


def _check_writes(writes: "Any", check: "Check") -> None:
    _demand(len(writes) > 0)
    for author, write in writes.items():
        _hex(author, 8)
        _demand(isinstance(write, list) and 1 <= len(write) <= 2)
        _count(write[0])
        _demand(len(write) == 1 or check(write[1]) == write[1])


def _check_parts(kind: str, record: "Any") -> None:
    _demand(merge.is_live(record) or record == merge.tombstone(record))
    _demand(("added" in record) == (kind == "people" and merge.is_live(record)))
    for part, content in record.items():
        _demand(len(content) > 0)
        if part == "erasures" or (part in ("added", "gone") and kind == "people"):
            _check_vector(content)
        elif part == "marks":
            for vector in content.values():
                _check_vector(vector)
        elif part == "fields":
            for field, writes in content.items():
                _check_writes(writes, _check_of(kind, field))
            _demand(kind != "voice" or merge.latest(record, "print") is not None)
        else:
            _demand(part == "voice" and kind == "people")
            _check_parts("voice", content)


def check_record(kind: "Any", key: "Any", record: "Any") -> None:
    try:
        _demand(_KINDS[kind][0](key) == key and len(record) > 0)
        _check_parts(kind, record)
        _demand(kind != "cards" or list(record) == ["fields"])
        if kind == "keys":
            _demand(merge.digest(bytes.fromhex(merge.latest(record, "key"))) == key and len(record) == 1)
    except (ValueError, TypeError, KeyError, AttributeError, BoothError):
        raise BoothError(INVALID, f"The record {str(key)[:64]!r} of {str(kind)[:16]} is malformed.") from None
