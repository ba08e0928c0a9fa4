"""Enroll and judge recorded phrases, the same way on CPython and MicroPython.

The folder has trials.json, each phrase as 16-bit samples, and any voiceprints that were made elsewhere.
"""

import json

from voicebooth.speech.arrays import floats, np
from voicebooth.speech.matcher import Matcher


class Voiceprints:
    def __init__(self, voiceprints):
        self.voiceprints = voiceprints

    def numbers(self):
        return list(range(1, len(self.voiceprints) + 1))

    def enrolled(self, number):
        return self.voiceprints[number - 1]

    def adapted(self, number):
        return None


def play(path, rate, feed):
    with open(path, "rb") as file:
        while block := file.read(rate // 10):
            if feed(floats(np.frombuffer(block, dtype=np.int16)) * (1 / 32768)):
                return
    raise AssertionError(f"The booth was still listening at the end of {path}")


def enroll(folder, rate, phrases):
    matcher = Matcher(Voiceprints([]), rate)
    enrollment = matcher.enrollment()
    for words, name in phrases:
        listener = matcher.listener()
        play(f"{folder}/{name}", rate, listener.feed)
        enrollment.add(words, listener.take())
    for _ in enrollment.build():
        pass
    return enrollment.voiceprint


def judge(matcher, folder, rate, number, phrases):
    attempt = matcher.attempt(number)
    for words, name in phrases:
        if not attempt.over:
            attempt.begin(words)
            play(f"{folder}/{name}", rate, attempt.feed)
    return {"accepted": attempt.accepted, "reason": attempt.reason, "scores": list(attempt.scores)}


def steps(folder):
    """Yields the bytes of each enrollment's voiceprint, and then each verdict on the given voiceprints."""
    with open(f"{folder}/trials.json") as file:
        trials = json.load(file)
    rate, voiceprints = trials["rate"], []
    for name in trials["voiceprints"]:
        with open(f"{folder}/{name}", "rb") as file:
            voiceprints.append(file.read())
    for phrases in trials["enrollments"]:
        yield list(enroll(folder, rate, phrases))
    matcher = Matcher(Voiceprints(voiceprints), rate)
    for _ in matcher.calibrate():
        pass
    for number, phrases in trials["entries"]:
        yield judge(matcher, folder, rate, number, phrases)
