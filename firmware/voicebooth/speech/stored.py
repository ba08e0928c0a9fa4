"""Reads a site's voiceprints. One person's damaged record must not harm another's entry."""

from voicebooth.errors import BoothError
from voicebooth.speech.voiceprint import Voiceprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    class Voiceprints(Protocol):
        def numbers(self) -> "list[int]": ...
        def enrolled(self, number: int) -> "bytes | None": ...
        def adapted(self, number: int) -> "bytes | None": ...


def enrolled(voiceprints: "Voiceprints", number: int, words: "Sequence[str]" = ()) -> "Voiceprint | None":
    """None too for somebody who was enrolled with other words."""
    found = _read(voiceprints.enrolled, number)
    return found if found and all(word in found.templates for word in words) else None


def current(voiceprints: "Voiceprints", number: int, words: "Sequence[str]" = ()) -> "Voiceprint | None":
    """The adapted copy, if there is one."""
    first = enrolled(voiceprints, number, words)
    copy = _read(voiceprints.adapted, number) if first else None
    if not (first and copy and sorted(copy.templates) == sorted(first.templates)):
        return first
    copy.is_adapted = True
    return copy


def _read(source: "Callable[[int], bytes | None]", number: int) -> "Voiceprint | None":
    try:
        data = source(number)
        return Voiceprint.from_bytes(data) if data else None
    except (BoothError, ValueError):
        return None
