"""Small studies that the tests hold to a floor, and that benchmarks/coping.py runs at length."""

from functools import partial

import numpy as np

from rigs.speech.visitors import FLAT
from voicebooth_host.training.scenes import GRID, filtered, random_colour


def admitted(site, visitors, members, change, rounds):
    """The share of members' entries that get in, when `change` is done to every phrase."""
    entries = [
        (who, visitors.entry(who, partial(change, visitors))) for who in members for _ in range(rounds)
    ]
    return np.mean([site.enter(who, phrases).accepted for who, phrases in entries])


def spliced(visitors, clips):
    """Words that were recorded in the booth, cut apart, and are played there through a good loudspeaker."""
    echo, loudspeaker = visitors.pick(visitors.echoes), random_colour(visitors.rng, 4)
    return [filtered(clip, 1, loudspeaker, echo) for clip in clips]


def rejected_under_drift(site, visitors, members, days, learning):
    """Over the days a voice sinks by 6% and grows duller. Returns the share rejected in the last third."""
    rejected = []
    for day in range(days):
        far = (day + 1) / days
        dull = FLAT - 4 * far * np.log2(1 + GRID / 1000)
        for who in members:
            attempt = site.enter(who, visitors.entry(who, speed=1 - 0.06 * far, colour=dull))
            if learning:
                site.learn(attempt)
            rejected.append(not attempt.accepted)
    return np.mean(rejected[-len(rejected) // 3 :])


def closest_impostors(site, visitors, members):
    def score(impostor, who):
        return np.mean([site.enter(who, visitors.entry(impostor)[:1]).score for _ in range(3)])

    return {
        who: max((name for name in visitors.names if name != who), key=partial(score, who=who))
        for who in members
    }
