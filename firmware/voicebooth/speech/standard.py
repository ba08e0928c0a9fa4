"""What one person's phrases are held to: from the site's calibration, and from how much is known of them.

Each constant was fitted on corpora that the tables had not met, to keep strangers out in the worst of them.
"""

import math

from voicebooth.speech.bandwidth import narrowness
from voicebooth.speech.filterbank import CHANNELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.cohort import Claim
    from voicebooth.speech.voiceprint import Voiceprint

FEWEST_OTHERS = 3  # for an estimate of the strangers admitted

_BASE = 0.5
_SOFTNESS = 2.0
_MOST_LIKE = 7.0

# Nearness at a usual site, and what each point above or below it does. It may loosen only a little.
_USUAL, _ABOVE, _BELOW, _MOST_BELOW = -3.6, 1.4, 0.1, 2.0
_USUAL_OWN, _OWN = -3.0, 0.3
_OTHERS_FOR_HALF = 5  # with this many others, their evidence has half of its say

# Caution, where little is known. A full site's own evidence takes the place of half of it.
_CAUTION, _NARROW, _FEW_TAKES, _NARROW_AND_FEW = 1.1, 0.2, 0.6, 3.4
_NOT_YET_MEASURED, _NOTHING_MEASURED = 0.5, 5.0  # the second is what a site of close voices would need
_ADAPTED = 0.4  # templates that have averaged more takes fit everybody a little better
_NARROW_NETWORK = -0.8  # its scores are flatter

# The voice model's weight, alone and at a full site. At _ALL_MODEL the templates would have no say.
_MODEL_ALONE, _MODEL_AMONG, _ALL_MODEL = 16.0, 23.0, 45.0
_MODEL_BAR, _NEAREST_OTHERS, _MEMBERS_FOR_HALF = 0.65, 0.93, 3
_USUAL_LENGTH, _SHORT_WORDS = 32, 0.27  # short words match less well, whoever says them

# The log odds that a stranger gets in: at zero, and by each point of nearness, the site's, and the bar.
_ODDS, _BY_NEARNESS, _BY_SITE, _BY_BAR, _BY_MODEL = -0.5, 0.4, 0.8, -0.7, -0.8


class Nearness:
    """How near other members come to the site's voiceprints, and to this one. The counts are of others."""

    def __init__(self, site: "float | None", site_count: int, own: "float | None", own_count: int) -> None:
        self.site = site
        self.site_count = site_count
        self.own = own
        self.own_count = own_count


UNMEASURED = Nearness(None, 0, None, 0)


def soft_maximum(likenesses: "list[float]") -> float:
    """A mean that leans to the highest, since it is the nearest strangers who get in."""
    total = sum(math.exp(min(each, _MOST_LIKE) / _SOFTNESS) for each in likenesses)
    return _SOFTNESS * math.log(total / len(likenesses)) if likenesses else 0.0


class Standard:
    """`claim` is None without the voice model, or for a voiceprint that lacks its part."""

    def __init__(
        self, voiceprint: "Voiceprint", width: int, nearness: Nearness, claim: "Claim | None"
    ) -> None:
        site_say, own_say = _say(nearness.site_count), _say(nearness.own_count)
        site, own = nearness.site or 0.0, nearness.own or 0.0
        above = max(site - _USUAL, -_MOST_BELOW)
        self.stricter_by = site_say * above * (_ABOVE if above > 0 else _BELOW)
        self.stricter_by += own_say * _OWN * max(own - _USUAL_OWN, -_MOST_BELOW)
        self._bar = _BASE + self.stricter_by + _caution(voiceprint, width) * (1 - site_say / 2)
        self._bar += _ADAPTED * voiceprint.is_adapted
        if nearness.site is None:
            self._bar += _NOTHING_MEASURED
        elif nearness.own is None and nearness.site_count:
            self._bar += _NOT_YET_MEASURED
        if min(width, voiceprint.width) == CHANNELS:
            self._bar += _NARROW_NETWORK
        self._odds = _ODDS + _BY_NEARNESS * (own_say * own + (1 - own_say) * site) + _BY_SITE * site
        self._odds += _BY_BAR * self._bar + _BY_MODEL * (claim is not None)
        self._claim = claim
        length = sum(voiceprint.lengths.values()) / len(voiceprint.lengths)
        self._shortness = min(max(math.log(_USUAL_LENGTH / length), 0.0), 0.4)

    def scores(self, heard: "list[tuple[float, Array | None]]") -> "list[float]":
        """From each phrase's score by the templates, and its embedding."""
        plain = [voice - self._bar for voice, _ in heard]
        joined = [self._joined(score, embedding) for score, (_, embedding) in zip(plain, heard)]
        if all(embedding is not None for _, embedding in heard):
            return joined
        # A model that fails in the middle of a try keeps what it had found against the voice, and no more.
        return [min(both) for both in zip(plain, joined)]

    def _joined(self, score: float, embedding: "Array | None") -> float:
        if self._claim is None or embedding is None:
            return score
        say = self._claim.others / (self._claim.others + _MEMBERS_FOR_HALF)
        weight = _MODEL_ALONE + (_MODEL_AMONG - _MODEL_ALONE) * say
        own, nearest = self._claim.matches(embedding)
        match = own - say * _NEAREST_OTHERS * nearest + (1 - say) * _SHORT_WORDS * self._shortness
        return (1 - weight / _ALL_MODEL) * score + weight * match - _MODEL_BAR

    def strangers_admitted(self) -> float:
        """A rough estimate, as a share of tries by strangers who say the right words."""
        return 1 / (1 + math.exp(-self._odds))


def _say(others: int) -> float:
    return others / (others + _OTHERS_FOR_HALF)


def _caution(voiceprint: "Voiceprint", width: int) -> float:
    narrow, few = narrowness(voiceprint, width), min(max((4 - voiceprint.takes) / 2, 0.0), 1.0)
    return _CAUTION + _NARROW * narrow + _FEW_TAKES * few + _NARROW_AND_FEW * narrow * few
