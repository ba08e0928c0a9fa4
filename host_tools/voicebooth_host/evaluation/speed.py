"""Times the matcher on the shipped synthetic voices."""

import random
import time
from collections.abc import Callable
from statistics import median

import numpy as np

from voicebooth.speech import vocabulary
from voicebooth_host.audio.files import RATE, Samples, resample
from voicebooth_host.audio.recordings import speech_ends_s, trimmed
from voicebooth_host.evaluation.site import Site, Spoken, answer
from voicebooth_host.simulator.voices import SYNTHETIC, VOICES, RecordedVoice

SMALL_SITE = 15
_PHRASES = 200
_AFTER_S = 2  # of a quiet room, after the last word


class Speed:
    def __init__(self, new_site: Callable[[], Site]) -> None:
        self._new_site, self._rate, self._words = new_site, new_site().rate, vocabulary.load()
        self._noise = np.random.default_rng(0)
        self.voiceprints: list[bytes] = []
        self._enrolling_ms = [self._enroll(name) for name in SYNTHETIC]

    def figures(self, people: int) -> dict[str, float]:
        """Small and large sites take turns, so that both meet the same state of the machine."""
        sites = {size: self._site(size) for size in (SMALL_SITE, people)}
        calibrating_ms = [_cpu_ms(site.attempt, "0") for site in sites.values()]
        voices = [RecordedVoice.from_folder(VOICES, name, range(4, 8)) for name in SYNTHETIC]
        verdict_ms: dict[int, list[float]] = {size: [] for size in sites}
        waits_ms, draw = [], random.Random(0).randbytes
        for turn in range(_PHRASES):
            who, words = turn % len(voices), self._words.draw(draw)
            said = np.concatenate([np.zeros(RATE // 3, np.float32), trimmed(voices[who](words))])
            samples = self._in_a_room(said)
            for size, site in sites.items():
                start = time.process_time()
                heard = answer(attempt := site.attempt(str(who)), words, samples, self._rate)
                verdict_ms[size].append(1000 * (time.process_time() - start))
                if attempt.accepted:
                    waits_ms.append(1000 * (heard / self._rate - speech_ends_s(said)) + verdict_ms[size][-1])
        return {
            "verdict_ms": median(verdict_ms[SMALL_SITE]),
            "verdict_large_site_ms": median(verdict_ms[people]),
            "cohort_ms": calibrating_ms[0] / SMALL_SITE,
            "last_word_to_verdict_ms": median(waits_ms),
            "enrollment_ms": median(self._enrolling_ms),
            "voiceprint_bytes": max(map(len, self.voiceprints)),
        }

    def _in_a_room(self, said: Samples) -> Samples:
        sound = np.pad(said, (0, _AFTER_S * RATE))
        return resample(sound + 1e-3 * self._noise.standard_normal(len(sound), np.float32), RATE, self._rate)

    def _enroll(self, name: str) -> float:
        voice, site = RecordedVoice.from_folder(VOICES, name), self._new_site()
        phrases: list[Spoken] = [
            (words, self._in_a_room(voice(words))) for words in self._words.enrollment_script()
        ]
        spent = _cpu_ms(site.enroll, name, phrases)
        self.voiceprints += filter(None, map(site.enrolled, site.numbers()))
        return spent

    def _site(self, size: int) -> Site:
        site = self._new_site()
        for who in range(size):
            site.store(str(who), self.voiceprints[who % len(self.voiceprints)])
        return site


def _cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)
