"""The lines of the audit log. docs/formats.md describes them."""

import binascii
import hashlib
import json

from voicebooth.storage.formats import checksum, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Event = dict[str, Any]

FIRST_LINK = b"0" * 24
_LINK_AT = 9
_BODY_AT = _LINK_AT + len(FIRST_LINK) + 1
SUMMARY = b"summary "
TORN = b"\0"  # ends a line that a power cut left unfinished, before the next is written
_LONGEST_MENDED = 1024


def with_checksum(text: bytes) -> bytes:
    return checksum(text) + b" " + text + b"\n"


def is_sound(line: bytes) -> bool:
    return line[:_LINK_AT] == checksum(line[_LINK_AT:]) + b" "


def mended(line: bytes) -> bytes:
    """The line, with one flipped bit put right if that is all that ails it. Its checksum shows which."""
    landmarks = (line[_LINK_AT - 1 : _LINK_AT] == b" ") + (b" [" in line) + (b"]" in line[-2:])
    if landmarks < 2 or len(line) > _LONGEST_MENDED or is_sound(line):
        return line
    if bin(line[-1] ^ 10).count("1") == 1 and is_sound(line[:-1]):  # the bit was in its newline
        return line[:-1]
    trial = bytearray(line)
    for place in range(len(trial)):
        for bit in range(8):
            trial[place] = line[place] ^ 1 << bit
            if is_sound(bytes(trial)):
                return bytes(trial)
        trial[place] = line[place]
    return line


def lost_at_end(content: bytes) -> int:
    """How many events at the end of a file were written whole, and cannot be read now."""
    lost = 0
    for line in reversed(content.split(b"\n")[:-1]):
        if is_sound(mended(line)):
            break
        if line and not line.endswith(TORN) and not is_summary(line):
            lost += max(1, line.count(b"}]"))
    return lost


def is_summary(line: bytes) -> bool:
    return line.startswith(SUMMARY, _LINK_AT)


def next_link(link: bytes, body: bytes) -> bytes:
    """Each line carries a hash of itself and all before it."""
    return binascii.hexlify(hashlib.sha256(link + body).digest()[: len(FIRST_LINK) // 2])


def link_of(line: bytes) -> bytes:
    return line[_LINK_AT : _BODY_AT - 1]


def follows(line: bytes, link: bytes) -> bool:
    return next_link(link, line[_BODY_AT:]) == link_of(line)


def body_of(event: "Event") -> bytes:
    return to_json([event[name] for name in ("seq", "time", "kind", "person", "reason", "details")])


def event_of(line: bytes) -> "Event | None":
    """None for a summary, or a line that is torn, damaged or malformed."""
    if not is_sound(line):
        line = mended(line)
        if not is_sound(line):
            return None
    if is_summary(line):
        return None
    try:
        seq, time, kind, person, reason, details = json.loads(line[_BODY_AT:].decode())
    except (ValueError, TypeError, RuntimeError):
        return None
    if not (type(seq) is type(time) is type(person) is int and type(kind) is str):
        return None
    return {"seq": seq, "time": time, "kind": kind, "person": person, "reason": reason, "details": details}


class Filter:
    """Which events are wanted. None leaves a field open; `until` is exclusive."""

    def __init__(
        self,
        person: "int | None" = None,
        kinds: "list[str] | None" = None,
        since: "int | None" = None,
        until: "int | None" = None,
    ) -> None:
        self.person = person
        self.kinds = kinds or None
        self.since = since
        self.until = until
        self.is_open = person is None and not kinds and since is None and until is None

    def covers(self, earliest: int, latest: int) -> bool:
        return (self.since is None or latest >= self.since) and (self.until is None or earliest < self.until)

    def matches(self, event: "Event") -> bool:
        return (
            self.person in (None, event["person"])
            and (self.kinds is None or event["kind"] in self.kinds)
            and self.covers(event["time"], event["time"])
        )

    def narrow(self, content: bytes) -> "list[bytes]":
        """The lines that may match, found without parsing the others."""
        lines = content.split(b"\n")
        if self.person is not None:
            needles = [f'",{self.person},"'.encode()]
        elif self.kinds:
            needles = [b"," + to_json(kind) + b"," for kind in self.kinds]
        else:
            return lines
        found = {line for needle in needles for line in lines if needle in line}
        # A flipped bit may be in the very word that is looked for.
        return [line for line in lines if line in found or not is_sound(line)]


def summarize(content: bytes, size: int) -> bytes:
    """The line that ends a full file and says what it holds, so that a search can pass over it unread."""
    people = bytearray(size)  # person numbers that are equal modulo its length in bits share a bit
    kinds, times = set(), set()
    for line in content.split(b"\n"):
        event = event_of(line)
        if event:
            byte, bit = divmod(event["person"] % (8 * size), 8)
            people[byte] |= 1 << bit
            kinds.add(event["kind"])
            times.add(event["time"])
    undated = 0 in times  # kept apart, or one boot without a clock would widen the span to all time
    times.discard(0)
    span = [min(times), max(times)] if times else []
    return with_checksum(SUMMARY + to_json([span, undated, sorted(kinds), binascii.hexlify(people).decode()]))


def hides(summary: bytes, events: "list[Event]") -> bool:
    """Whether a summary would keep any of its file's events from a search."""
    facts = _facts(summary)
    return any(
        _excluded(facts, Filter(event["person"], [event["kind"]], event["time"], event["time"] + 1))
        for event in events
    )


def rules_out(line: bytes, wanted: Filter) -> bool:
    """Whether this is a sound summary of a file with nothing wanted in it."""
    return _excluded(_facts(line), wanted)


def _facts(line: bytes) -> "Any":
    try:
        return json.loads(line[_LINK_AT + len(SUMMARY) :]) if is_summary(line) and is_sound(line) else None
    except (ValueError, RuntimeError):
        return None


def _excluded(facts: "Any", wanted: Filter) -> bool:
    try:
        span, undated, kinds, people = facts
        if wanted.person is not None:
            byte, bit = divmod(wanted.person % (4 * len(people)), 8)
            if not int(people[2 * byte : 2 * byte + 2], 16) >> bit & 1:
                return True
        if wanted.kinds and not any(kind in kinds for kind in wanted.kinds):
            return True
        return not ((span and wanted.covers(*span)) or (undated and wanted.covers(0, 0)))
    except (ValueError, TypeError, ZeroDivisionError):
        return False  # no usable summary: read the file
