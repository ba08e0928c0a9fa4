"""Real speakers in a simulated booth, with noises and a room that the tables never met."""

from functools import cache

import numpy as np

from voicebooth.speech import vocabulary
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.evaluation.site import Site
from voicebooth_host.training.corpora import read_words
from voicebooth_host.training.scenes import GRID, Visit

DIGITS = vocabulary.load()
ENROLLED_TAKES = 4
FLAT = np.zeros(len(GRID), np.float32)


@cache
def _recordings(speech, corpus):
    echoes = [read_audio(path) for path in sorted((speech / "rooms/booth4").glob("*.flac"))]
    noises = [read_audio(speech / f"noise/{name}.flac") for name in ("dishes", "wind")]
    return read_words(speech / corpus), echoes, noises


class Visitors:
    def __init__(self, speech, seed=0, corpus="fsdd"):
        self.clips, self.echoes, self.noises = _recordings(speech, corpus)
        self.names = sorted(self.clips)
        self.rng = np.random.default_rng(seed)

    def pick(self, choices):
        return choices[self.rng.integers(len(choices))]

    def visit(self, snr_db=20, speed=1.0, colour=FLAT, gap_s=0.1):
        return Visit(speed, colour, self.pick(self.echoes), self.pick(self.noises), snr_db, gap_s)

    def prompt(self):
        return DIGITS.draw(self.rng.bytes)

    def later_takes(self, who, words):
        return [self.pick(self.clips[who][word][ENROLLED_TAKES:]) for word in words]

    def say(self, who, words, **conditions):
        return self.visit(**conditions).say(self.later_takes(who, words), self.rng)

    def entry(self, who, change=lambda clips: clips, **conditions):
        """Three phrases. `change` alters the recordings of each one's words before they are spoken."""
        visit, prompts = self.visit(**conditions), [self.prompt() for _ in range(3)]
        return [(words, visit.say(change(self.later_takes(who, words)), self.rng)) for words in prompts]

    def enrollment(self, who):
        visit, takes = self.visit(snr_db=25), {word: iter(clips) for word, clips in self.clips[who].items()}
        return [
            (words, visit.say([next(takes[word]) for word in words], self.rng))
            for words in DIGITS.enrollment_script()
        ]

    def site(self, members, embed=None):
        site = Site(embed=embed)
        for who in members:
            assert site.enroll(who, self.enrollment(who)), site.refused_takes
        return site

    def hush(self, seconds):
        return (1e-3 * self.rng.standard_normal(round(seconds * RATE))).astype(np.float32)
