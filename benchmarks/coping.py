"""Mishaps, drift, near misses and splices, on the fsdd speakers: python -m benchmarks.coping SHARED"""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.fft import dct

from rigs.speech import experiments, mishaps
from rigs.speech.visitors import ENROLLED_TAKES, Visitors
from voicebooth.speech.filterbank import CHANNELS

ROUNDS = 30
DAYS = 60


def fresh_site(speech):
    visitors = Visitors(speech, seed=100)
    return visitors.site(visitors.names), visitors


def own_detail(site, visitors, who, words, clips):
    """What is left of each word once the template, the room and the microphone are taken away."""
    comparison = site.enter(who, [(words, visitors.visit().say(clips, visitors.rng))]).last.comparison
    residual = (comparison.residual * np.clip(comparison.level / 2, 0, 1))[:, CHANNELS:]
    detail = dct(residual, norm="ortho")[:, 2:40].reshape(len(words), -1, 38)
    detail = (detail - detail.mean(1, keepdims=True)).reshape(len(words), -1)
    return detail / np.linalg.norm(detail, axis=1, keepdims=True)


def copies_caught(site, visitors):
    """By a bar on the correlation with an earlier word that no two fresh takes reach."""
    fresh, copies = [], []
    for who in visitors.names * 4:
        words = visitors.prompt()
        takes = list(zip(*(visitors.clips[who][word][ENROLLED_TAKES : ENROLLED_TAKES + 8] for word in words)))
        details = [own_detail(site, visitors, who, words, clips) for clips in takes]
        fresh += [(one * other).sum(1) for one, other in combinations(details, 2)]
        for clips, detail in zip(takes, details):
            copy = own_detail(site, visitors, who, words, experiments.spliced(visitors, clips))
            copies.append((copy * detail).sum(1))
    return np.mean(np.array(copies) > np.max(fresh))


def main(speech):
    site, visitors = fresh_site(speech)
    everyone = visitors.names
    for change in (mishaps.nothing, *mishaps.MISHAPS, experiments.spliced):
        share = experiments.admitted(site, visitors, everyone, change, ROUNDS)
        print(f"admitted, {change.__name__}: {share:.1%}")
    print(
        f"copied words that could be caught with no fresh word refused: {copies_caught(site, visitors):.1%}"
    )

    for learning in (False, True):
        rejected = experiments.rejected_under_drift(*fresh_site(speech), everyone, DAYS, learning)
        print(f"rejected after drift, {'with' if learning else 'without'} adaptation: {rejected:.1%}")

    impostors = experiments.closest_impostors(site, visitors, everyone)
    tries = [(who, visitors.entry(impostors[who])) for who in everyone * ROUNDS]
    before = sum(site.enter(*each).accepted for each in tries)
    for who in everyone * ROUNDS:
        site.learn(site.enter(who, visitors.entry(impostors[who])))
    after = sum(site.enter(*each).accepted for each in tries)
    print(f"closest impostors accepted, of {len(tries)}: {before} before as many near misses, {after} after")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "speech")
