"""The demo's synthetic voices (alto, bass, soprano, tenor): half the takes to enroll, half to enter."""

from functools import cache

from voicebooth.speech import vocabulary
from voicebooth_host.audio.files import read_audio
from voicebooth_host.simulator.voices import VOICES, RecordedVoice

ENROLLED_TAKES = 4


@cache
def takes(speaker):
    """By word."""
    return {
        word: [read_audio(path) for path in sorted((VOICES / speaker).glob(f"{word}_*"))]
        for word in vocabulary.load().words
    }


def enrolling(speaker):
    return RecordedVoice({word: said[:ENROLLED_TAKES] for word, said in takes(speaker).items()})


def entering(speaker):
    return RecordedVoice({word: said[ENROLLED_TAKES:] for word, said in takes(speaker).items()})
