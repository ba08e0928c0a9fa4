"""Sets a match by the voice model against how well the same phrase matches other people.

A telephone's band or a loud room makes every voice more like every other, and that is so taken out.
"""

from voicebooth.speech.arrays import floats, np
from voicebooth.speech.model import unit
from voicebooth.speech.packing import unpack_embedding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.voiceprint import Voiceprint

FEWEST_EMBEDDED = 3  # phrases, before a voiceprint's embedding counts
_NEAREST_KINDS, _NEAREST_MEMBERS = 4, 3


class Cohort:
    """The shipped kinds of voice, and some of the site's members."""

    def __init__(self, background: "Array") -> None:
        self._background = background
        self._members: dict[int, tuple[Array, float]] = {}

    def seat(self, members: "dict[int, Voiceprint | None]") -> None:
        voices = {number: self._voice(each) for number, each in members.items() if each}
        self._members = {number: voice for number, voice in voices.items() if voice}

    def claim(self, voiceprint: "Voiceprint", others: "list[int]") -> "Claim | None":
        own = self._voice(voiceprint)
        members = [self._members[number] for number in others if number in self._members]
        return Claim(self._background, [own] + members) if own else None

    def _voice(self, voiceprint: "Voiceprint") -> "tuple[Array, float] | None":
        if voiceprint.embedded < FEWEST_EMBEDDED:
            return None
        direction = unit(unpack_embedding(voiceprint.embedding))
        return direction, _commonness(self._background, direction)


class Claim:
    """The voice that is claimed, and then the `others` at the site."""

    def __init__(self, background: "Array", voices: "list[tuple[Array, float]]") -> None:
        self.others = len(voices) - 1
        self._background = background
        self._voices = voices

    def matches(self, embedding: "Array") -> "tuple[float, float]":
        """How well a phrase matches the claimed voice, and the nearest of the others."""
        common = _commonness(self._background, embedding)
        found = [float(np.dot(voice, embedding)) - (common + theirs) / 2 for voice, theirs in self._voices]
        return found[0], _mean_of_top(floats(found[1:] or [0.0]), _NEAREST_MEMBERS)


def _commonness(background: "Array", direction: "Array") -> float:
    return _mean_of_top(np.dot(background, direction), _NEAREST_KINDS)


def _mean_of_top(values: "Array", count: int) -> float:
    return float(np.mean(np.sort(values, axis=0)[-count:]))
