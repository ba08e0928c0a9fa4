"""What real people do to a phrase. Each takes the visitors and the recordings of the four words."""

import numpy as np

from voicebooth_host.audio.files import RATE
from voicebooth_host.training.scenes import GRID, filtered


def _burst(visitors, seconds, tilt_db, peak):
    count = round(seconds * RATE)
    noise = filtered(visitors.rng.standard_normal(count, np.float32), 1, -tilt_db * np.log2(1 + GRID / 400))
    burst = noise * np.exp(-4 * np.arange(count) / count)
    return (burst * peak / np.abs(burst).max()).astype(np.float32)


def _paced(clip, pace):
    """Faster or slower at the same pitch: pieces of 20 ms, each from where it best continues the last."""
    hop, reach = RATE // 100, RATE // 125
    padded, window = np.pad(clip, (reach, 4 * hop + reach)), np.hanning(2 * hop)
    out, at = np.zeros(round(len(clip) / pace) + 2 * hop, np.float32), reach - hop
    for start in range(0, len(out) - 2 * hop, hop):
        near = round(start * pace)
        at = (
            near
            + np.correlate(padded[near : near + 2 * (reach + hop)], padded[at + hop : at + 3 * hop]).argmax()
        )
        out[start : start + 2 * hop] += padded[at : at + 2 * hop] * window
    return out


def _pause(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def nothing(visitors, clips):
    return clips


def cough_first(visitors, clips):
    return [_burst(visitors, 0.3, 5, 1.5 * np.abs(clips[0]).max()), _pause(0.4), *clips]


def false_start(visitors, clips):
    return [clips[0][: len(clips[0]) * 2 // 3], _pause(0.3), *clips]


def door_slam(visitors, clips):
    said, slam = np.concatenate(clips), _burst(visitors, 0.25, 9, 3 * np.abs(np.concatenate(clips)).max())
    start = visitors.rng.integers(len(said) - len(slam))
    said[start : start + len(slam)] += slam
    return [said]


def background_talker(visitors, clips):
    """18 dB down, from before the phrase until after it."""
    said = np.concatenate([_pause(0.5), *clips, _pause(0.5)])
    who = visitors.pick(visitors.names)
    talk = np.concatenate([clip for _ in range(6) for clip in visitors.later_takes(who, visitors.prompt())])
    return [said + np.resize(talk, len(said)) * np.concatenate(clips).std() / talk.std() / 8]


def fast(visitors, clips):
    return [_paced(clip, 1.3) for clip in clips]


def slow(visitors, clips):
    return [_paced(clip, 0.7) for clip in clips]


def run_together(visitors, clips):
    """Each word begins 40 ms before the last one ends."""
    said, overlap = clips[0], RATE // 25
    for clip in clips[1:]:
        said = np.concatenate([said[:-overlap], said[-overlap:] + clip[:overlap], clip[overlap:]])
    return [said]


def long_pauses(visitors, clips):
    return [part for clip in clips for part in (clip, _pause(0.9))]


MISHAPS = (cough_first, false_start, door_slam, background_talker, fast, slow, run_together, long_pauses)
