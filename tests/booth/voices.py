"""Real speakers from the shared recordings: a few takes to enroll with, and the others to enter with."""

from functools import cache

from voicebooth.speech import vocabulary
from voicebooth_host.audio.files import read_audio
from voicebooth_host.simulator.voices import RecordedVoice


@cache
def _takes(shared, speaker):
    folder = shared / "speech" / "fsdd" / speaker
    words = vocabulary.load().words
    return {word: [read_audio(path) for path in sorted(folder.glob(f"{word}_*"))[:16]] for word in words}


def enrolling(shared, speaker):
    return RecordedVoice({word: takes[:6] for word, takes in _takes(shared, speaker).items()})


def entering(shared, speaker):
    return RecordedVoice({word: takes[6:] for word, takes in _takes(shared, speaker).items()})
