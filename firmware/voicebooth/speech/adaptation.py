"""Lets a copy of the templates follow a voice as it changes."""

from voicebooth.speech.arrays import np
from voicebooth.speech.filterbank import bands_in
from voicebooth.speech.packing import pack, pack_embedding, unpack_embedding
from voicebooth.speech.reference import Reference
from voicebooth.speech.voiceprint import STATES, Voiceprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.scoring import Scoring

_RATE = 0.2  # how far the spoken words move towards the take
_ANCHOR = 0.1  # and back towards the enrollment, which so always keeps a third of the say
_MOST_EMBEDDED = 10  # phrases, after which the oldest fade


def adapted(current: Voiceprint, enrolled: Voiceprint, scoring: "Scoring") -> Voiceprint:
    states, anchor = (Reference.of(each, scoring.words).states for each in (current, enrolled))
    bands, comparison = bands_in(current.width), scoring.comparison
    change = scoring.heard - states
    # The residual holds neither the noise nor the colour of where the person happened to stand.
    change[:, :bands] = comparison.residual * np.clip(comparison.level * 0.5, 0.0, 1.0)
    states = states + change * _RATE + (anchor - states) * _ANCHOR
    templates = dict(current.templates)
    for place, word in enumerate(scoring.words):
        templates[word] = pack(states[place * STATES : (place + 1) * STATES])
    return Voiceprint(
        current.width,
        current.takes,
        current.spread,
        current.noise,
        templates,
        current.lengths,
        *_embedding(current, enrolled, scoring.take.embedding),
    )


def _embedding(current: Voiceprint, enrolled: Voiceprint, heard: "Array | None") -> "tuple[bytes, int]":
    """Somebody who was enrolled without the voice model gains its part here, phrase by phrase."""
    if heard is None:
        return current.embedding, current.embedded
    if not current.embedded:
        return pack_embedding(heard), 1
    mean, count = unpack_embedding(current.embedding), min(current.embedded + 1, _MOST_EMBEDDED)
    back = (unpack_embedding(enrolled.embedding) - mean) * (0.5 / count) if enrolled.embedded else 0.0
    return pack_embedding(mean + (heard - mean) / count + back), count
