"""How often the demo's verdicts are right. Its phrases are random, so one run says little.

    python -m benchmarks.demo [--corpus DIR] [--runs N]

The demo's speakers and takes go straight through the matcher, with no keypad, link or relay to wait for.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from voicebooth.speech import vocabulary
from voicebooth.speech.enrollment import Enrollment
from voicebooth.speech.listener import Listener
from voicebooth.speech.matcher import Matcher
from voicebooth.speech.tables import Tables
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.demo.story import ENROLLMENT_TAKES, ENTRY_TAKES, cast
from voicebooth_host.simulator import RecordedVoice, Replay
from voicebooth_host.simulator.room import BLOCK, HISS
from voicebooth_host.simulator.voices import VOICES

DIGITS = vocabulary.load("digits")
TABLES = Tables.load()
CHANCE = random.Random(1)
NOISE = np.random.default_rng(1).standard_normal(12 * RATE, np.float32) * np.float32(HISS)


def speak(samples, hear):
    heard = NOISE + np.pad(samples, (0, len(NOISE) - len(samples)))
    assert any(hear(block) for block in heard.reshape(-1, BLOCK))


def takes_of(corpus, speaker, takes):
    files = {word: sorted((corpus / speaker).glob(f"{word}_*.*")) for word in DIGITS.words}
    return {word: [read_audio(paths[take]) for take in takes] for word, paths in files.items()}


def enroll(takes):
    voice, enrollment = RecordedVoice(takes), Enrollment(TABLES)
    for words in DIGITS.enrollment_script():
        listener = Listener(RATE)
        speak(voice(words), listener.feed)
        assert not enrollment.add(words, listener.take())
    list(enrollment.build())
    assert enrollment.voiceprint, enrollment.refused
    return enrollment.voiceprint


def visit(matcher, voice):
    attempt, phrases, answers = matcher.attempt(1), [], []
    while not attempt.over:
        words = DIGITS.draw(CHANCE.randbytes)
        phrases.append(" ".join(words))
        answers.append(voice(words))
        attempt.begin(words, RATE)
        speak(answers[-1], attempt.feed)
    return attempt, phrases, answers


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", type=Path, default=VOICES)
    parser.add_argument("--runs", type=int, default=500)
    corpus, runs = vars(parser.parse_args()).values()
    members, stranger = cast(corpus)
    enrolled = dict(enumerate((enroll(takes_of(corpus, name, ENROLLMENT_TAKES)) for name in members), 1))
    own, other = (takes_of(corpus, name, ENTRY_TAKES) for name in (members[0], stranger))
    attempts = defaultdict(list)
    for _ in range(runs):
        adapted = {}
        shelf = SimpleNamespace(numbers=lambda: list(enrolled), enrolled=enrolled.get, adapted=adapted.get)
        matcher = Matcher(TABLES, shelf)
        entry, said, overheard = visit(matcher, RecordedVoice(own))
        adapted[1] = matcher.learn(entry)
        attempts["member"].append(entry)
        attempts["stranger"].append(visit(matcher, RecordedVoice(other))[0])
        replay, asked, _ = visit(matcher, Replay(overheard))
        attempts["replay"].append(replay)
        if replay.accepted:
            print(f"A recording of {said} was admitted when the booth asked for {asked}.")
    print(f"{members[0]} is the member and {stranger} the stranger. A voice needs {TABLES.threshold:+.1f}.")
    for role, made in attempts.items():
        admitted, scores = sum(one.accepted for one in made), [one.score for one in made]
        print(f"{role:9} admitted in {admitted} of {runs}; voice {min(scores):+.1f} to {max(scores):+.1f}")


if __name__ == "__main__":
    main()
