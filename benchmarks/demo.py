"""How often the demo's verdicts are right. Its phrases are random, so one run says little.

    python -m benchmarks.demo [--corpus DIR] [--runs N]

The demo's speakers and takes go straight through the matcher, with no keypad, link or relay to wait for.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from voicebooth.speech import vocabulary
from voicebooth.speech.evidence import THRESHOLD
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.demo.story import ENROLLMENT_TAKES, ENTRY_TAKES, cast
from voicebooth_host.evaluation.site import Site
from voicebooth_host.simulator import RecordedVoice, Replay
from voicebooth_host.simulator.room import HISS
from voicebooth_host.simulator.voices import VOICES

DIGITS = vocabulary.load("digits")
CHANCE = random.Random(1)
NOISE = np.random.default_rng(1).standard_normal(12 * RATE, np.float32) * np.float32(HISS)


def heard(samples):
    return NOISE + np.pad(samples, (0, len(NOISE) - len(samples)))


def takes_of(corpus, speaker, takes):
    files = {word: sorted((corpus / speaker).glob(f"{word}_*.*")) for word in DIGITS.words}
    return {word: [read_audio(paths[take]) for take in takes] for word, paths in files.items()}


def enroll(takes):
    voice = RecordedVoice(takes)
    return Site().enroll("", [(words, heard(voice(words))) for words in DIGITS.enrollment_script()])


def visit(site, member, voice):
    phrases, answers = [], []

    def spoken():
        while True:
            words = DIGITS.draw(CHANCE.randbytes)
            phrases.append(" ".join(words))
            answers.append(voice(words))
            yield words, heard(answers[-1])

    return site.enter(member, spoken()), phrases, answers


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", type=Path, default=VOICES)
    parser.add_argument("--runs", type=int, default=500)
    corpus, runs = vars(parser.parse_args()).values()
    members, stranger = cast(corpus)
    enrolled = {name: enroll(takes_of(corpus, name, ENROLLMENT_TAKES)) for name in members}
    own, other = (takes_of(corpus, name, ENTRY_TAKES) for name in (members[0], stranger))
    attempts = defaultdict(list)
    for _ in range(runs):
        site = Site()
        for name, voiceprint in enrolled.items():
            site.store(name, voiceprint)
        entry, said, overheard = visit(site, members[0], RecordedVoice(own))
        site.learn(entry)
        attempts["member"].append(entry)
        attempts["stranger"].append(visit(site, members[0], RecordedVoice(other))[0])
        replay, asked, _ = visit(site, members[0], Replay(overheard))
        attempts["replay"].append(replay)
        if replay.accepted:
            print(f"A recording of {said} was admitted when the booth asked for {asked}.")
    print(f"{members[0]} is the member and {stranger} the stranger. A voice needs {THRESHOLD:+.1f}.")
    for role, made in attempts.items():
        admitted, scores = sum(one.accepted for one in made), [one.score for one in made]
        print(f"{role:9} admitted in {admitted} of {runs}; voice {min(scores):+.1f} to {max(scores):+.1f}")


if __name__ == "__main__":
    main()
