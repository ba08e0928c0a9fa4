"""How the phrases of one try add up."""

from voicebooth.speech import hints

MOST_PHRASES = 3
THRESHOLD = 2.3  # for everyone: calibration moves a person's scores, and not this

VOICE_MISMATCH = "voice_mismatch"

# A near voice is near in every phrase. So evidence is their mean, which only averages out luck, and the
# bonus gives back no more than the margin that one phrase needed against luck.
_VOICE_BONUS = (0.0, 0.3, 1.1)
_WORD_BONUS = (0.0, 0.6, 1.2)
# A slip of the tongue can be made up for, but only by clear words: three tries must not be three chances.
_WORST_VOICE, _WORST_WORDING, _WRONG_WORDING = -6.0, -3.2, -2.0
_NEAR_MISS, _PLAINLY_WRONG = -4.0, -8.0


def total(scores: "list[float]") -> float:
    """The voice's score, from those of its phrases."""
    return _mean(scores, _WORST_VOICE) + _VOICE_BONUS[len(scores) - 1]


def words_pass(wordings: "list[float]") -> bool:
    return _mean(wordings, _WORST_WORDING) + _WORD_BONUS[len(wordings) - 1] >= 0


def objection(scores: "list[float]", wordings: "list[float]") -> str:
    """Why these phrases do not admit, or "". Written so that a score which is not a number refuses."""
    voice = total(scores) - THRESHOLD
    # Or a recording could lend the voice in one phrase, and a stranger the words in the next.
    together = any(a > _WORST_VOICE and b > _WRONG_WORDING for a, b in zip(scores, wordings))
    if voice >= 0 and words_pass(wordings) and together:
        return ""
    # Wrong words lower the voice's score too, so they are named when they are plain.
    plain = max(wordings) < (_WRONG_WORDING if voice > _NEAR_MISS else _PLAINLY_WRONG)
    return hints.WRONG_WORDS if voice >= 0 or plain else VOICE_MISMATCH


def _mean(scores: "list[float]", worst: float) -> float:
    return sum(max(score, worst) for score in scores) / len(scores)
