"""Checks a record that comes from a backup or another booth, before it is merged."""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules import merge
from voicebooth.rules.dates import check_holiday
from voicebooth.rules.person import FIELDS, check_flag, check_id, check_label, check_line, check_schedule
from voicebooth.rules.pin_codes import KEY_BYTES
from voicebooth.rules.schedules import check_periods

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
        name, hashed = text.split(":")
        _hex(name, 16)
        _hex(hashed, 32)
    return text


def _print(value: "Any") -> object:
    digest, consent, time = value
    return [_hex(digest, 16), check_line(consent), _count(time)]


def _grant(schedule: "Any") -> object:
    return None if schedule is None else check_schedule(schedule)


_PERSON: "dict[str, Check]" = {name: field.check for name, field in FIELDS.items() if name != "enabled"}
_PERSON.update({"pin": _pin_hash, "duress_pin": _pin_hash, "pass_until": _count})

# For each kind, the check of its key and those of its fields. A group's fields are any doors.
_KINDS: "dict[str, tuple[Check, dict[str, Check] | None]]" = {
    "keys": (lambda name: _hex(name, 16), {"key": lambda key: _hex(key, 2 * KEY_BYTES)}),
    "schedules": (check_label, {"periods": check_periods, "holidays": check_flag}),
    "holidays": (check_holiday, {"name": check_line}),
    "groups": (check_label, None),
    "people": (check_id, _PERSON),
}


def _check_vector(vector: "Any") -> None:
    _demand(len(vector) > 0)
    for name, tick in vector.items():
        if name == "day":
            _count(tick, _HIGHEST_DAY)
        else:
            _hex(name, 8)
            _count(tick)


def _check_parts(record: "Any", checks: "dict[str, Check] | None", has_voice: bool) -> None:
    _demand(merge.is_live(record) or record == merge.tombstone(record))
    for part, content in record.items():
        _demand(len(content) > 0)
        if part == "erasures":
            _check_vector(content)
        elif part == "marks":
            for vector in content.values():
                _check_vector(vector)
        elif part == "fields":
            for name, (tick, booth, value) in content.items():
                _count(tick)
                _hex(booth, 8)
                _demand(checks is not None or check_label(name) == name)
                _demand((_grant if checks is None else checks[name])(value) == value)
        else:
            _demand(part == "voice" and has_voice)
            _check_parts(content, {"print": _print}, False)


def check_record(kind: "Any", key: "Any", record: "Any") -> None:
    try:
        check_key, checks = _KINDS[kind]
        _demand(check_key(key) == key and len(record) > 0)
        _check_parts(record, checks, kind == "people")
        if kind == "keys":
            _demand(
                merge.digest(bytes.fromhex(merge.values(record)["key"])) == key and "erasures" not in record
            )
    except (ValueError, TypeError, KeyError, AttributeError, BoothError):
        raise BoothError(INVALID, f"The record {str(key)[:64]!r} of {str(kind)[:16]} is malformed.") from None
