"""Measures how near strangers will come at this site, by scoring its members against each other.

Only enrolled voiceprints are read, so nothing that is done at the keypad can move the result. It is kept
in memory alone, and worked out again after a start.
"""

import math
from binascii import crc32

from voicebooth.speech import stored
from voicebooth.speech.arrays import ROOMY
from voicebooth.speech.bandwidth import narrowness
from voicebooth.speech.filterbank import CHANNELS, WIDE
from voicebooth.speech.likeness import likeness, rough_distance
from voicebooth.speech.standard import UNMEASURED, Nearness, soft_maximum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from voicebooth.speech.stored import Voiceprints
    from voicebooth.speech.voiceprint import Voiceprint
    from voicebooth.speech.weights import Weights

PANEL = {WIDE: 24, CHANNELS: 12}  # the people whom everyone is scored against, however many the site has
_PASSES = 3.5  # the likeness from which two people get in as each other more often than not
_SAME_VOICE = 7.0
# Pairs are also sought among each person's nearest. On a larger site everybody has a lookalike somewhere.
_NEAREST, _MOST_SEARCHED = (4, 300) if ROOMY else (2, 40)
_LOOKED_AT = 100 if ROOMY else 4  # for somebody who is being enrolled


class _Measure:
    def __init__(self, own: int, panel: int, narrow: bool) -> None:
        self.own = own  # checksums of what was measured
        self.panel = panel
        self.narrow = narrow
        self.nearness = 0.0
        self.count = 0
        self.alike: tuple[tuple[int, int, bool], ...] = ()  # a number, its checksum, and "the same voice"


class Calibration:
    def __init__(self, weights: "Weights", voiceprints: "Voiceprints", width: int) -> None:
        self.panel: list[int] = []
        self._weights = weights
        self._voiceprints = voiceprints
        self._width = width
        self._measures: dict[int, _Measure] = {}
        self._site: tuple[float, int] | None = None  # nearness, and the people that it rests on

    def steps(self, words: "Sequence[str]") -> "Iterator[None]":
        """Measures whatever has changed. It may be dropped at any step, and begun again."""
        numbers = list(self._voiceprints.numbers())
        present = set(numbers)
        self._measures = {number: each for number, each in self._measures.items() if number in present}
        del present
        panel, checksum = [], 0
        # An order that looks random and stays put, so that a newcomer seldom changes the panel.
        for number in sorted(numbers, key=lambda number: (number * 40503 % 65521, number)):
            if member := stored.enrolled(self._voiceprints, number, words):
                panel.append(number)
                checksum = _checksum(member, checksum)
            if len(panel) > PANEL[self._width]:
                break
            yield
        self.panel = panel
        for number in panel:
            yield from self._measure(number, words, numbers, checksum)
        measures = [self._measures[number] for number in panel if number in self._measures]
        nearnesses = [each.nearness for each in measures if each.count]
        self._site = soft_maximum(nearnesses), max(len(nearnesses) - 1, 0)
        for number in reversed(numbers):
            yield from self._measure(number, words, numbers, checksum)

    def nearness(self, number: int) -> Nearness:
        if self._site is None:
            return UNMEASURED if len(self._voiceprints.numbers()) > 1 else Nearness(0.0, 0, 0.0, 0)
        measure = self._measures.get(number)
        own, count = (measure.nearness, measure.count) if measure else (None, 0)
        return Nearness(self._site[0], self._site[1], own, count)

    def measured(self) -> "list[int]":
        return list(self._measures) if self._site else []

    def narrow_share(self) -> float:
        return sum(each.narrow for each in self._measures.values()) / max(len(self._measures), 1)

    def pairs(self) -> "list[tuple[int, int]]":
        """Those who pass as each other."""
        found = set()
        for number, measure in self._measures.items():
            for other, checksum, _ in measure.alike:
                if other in self._measures and self._measures[other].own == checksum:
                    found.add((min(number, other), max(number, other)))
        return sorted(found)

    def others(self, number: int) -> "list[int]":
        """The panel without this person, under any ID."""
        measure = self._measures.get(number)
        same = [other for other, _, is_same in measure.alike if is_same] if measure else []
        return [other for other in self.panel if other != number and other not in same]

    def lookalikes(self, own: "Voiceprint") -> "Iterator[int | None]":
        """The numbers of those who would pass as this voice. Slow, so it yields None between."""
        nearest: list[int] = []
        yield from self._find_nearest(own, list(self._voiceprints.numbers()), _LOOKED_AT, nearest)
        for number in nearest:
            other = stored.enrolled(self._voiceprints, number)
            found = other and likeness(self._weights, other, own, self._width)
            yield number if found and found >= _PASSES else None

    def _measure(
        self, number: int, words: "Sequence[str]", numbers: "list[int]", panel: int
    ) -> "Iterator[None]":
        own = stored.enrolled(self._voiceprints, number, words)
        if own is None:
            self._measures.pop(number, None)
            return
        before, checksum = self._measures.get(number), _checksum(own)
        yield
        if before and (before.own, before.panel) == (checksum, panel):
            return
        measure = _Measure(checksum, panel, narrowness(own, self._width) > 0.5)
        nearest: list[int] = []
        if len(self.panel) < len(numbers) <= _MOST_SEARCHED:
            yield from self._find_nearest(own, numbers, _NEAREST + 1, nearest)
        scores, seen = [], [checksum]
        for other_number in self.panel + [each for each in nearest if each not in self.panel]:
            other = stored.enrolled(self._voiceprints, other_number) if other_number != number else None
            if other is None:
                continue
            theirs = _checksum(other)
            # A copy of a voiceprint says nothing new.
            found = None if theirs in seen else likeness(self._weights, other, own, self._width)
            seen.append(theirs)
            if found is not None and math.isfinite(found):
                if found >= _PASSES:
                    measure.alike += ((other_number, theirs, found >= _SAME_VOICE),)
                if other_number in self.panel:
                    scores.append(found)
            yield
        # One match of this kind is the person's second ID. Several are a microphone that tells nobody apart.
        if len([score for score in scores if score >= _SAME_VOICE]) == 1:
            scores.remove(max(scores))
        measure.nearness, measure.count = soft_maximum(scores), len(scores)
        self._measures[number] = measure

    def _find_nearest(
        self, own: "Voiceprint", numbers: "list[int]", count: int, nearest: "list[int]"
    ) -> "Iterator[None]":
        distances = []
        for number in numbers:
            other = stored.enrolled(self._voiceprints, number)
            if other and (distance := rough_distance(own, other)) is not None:
                distances.append((distance, number))
            yield
        nearest += [number for _, number in sorted(distances)[:count]]


def _checksum(voiceprint: "Voiceprint", before: int = 0) -> int:
    for word in sorted(voiceprint.templates):
        before = crc32(voiceprint.templates[word], before)
    return before & 0x3FFFFFFF  # which MicroPython holds without an object
