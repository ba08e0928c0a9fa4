"""Draws how one phrase was scored."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from voicebooth_host.evaluation.charts import COLOURS


def draw_phrase(picture: dict[str, Any], title: str) -> Figure:
    figure = Figure((9, 7), layout="constrained")
    figure.suptitle(title, parse_math=False)
    bank, path, scores = figure.subplots(3, sharex=True, height_ratios=(3, 4, 2))
    decibels, words = np.array(picture["filterbank"]).T, picture["words"]
    frame_s, hertz, stride = picture["frame_s"], picture["channel_hz"], picture["states"] // len(words)
    seconds, half = decibels.shape[1] * frame_s, (hertz[1] - hertz[0]) / 2
    extent = (0, seconds, hertz[0] - half, hertz[-1] + half)
    image = bank.imshow(
        decibels, origin="lower", aspect="auto", extent=extent, vmin=-45, vmax=0, cmap="magma"
    )
    figure.colorbar(image, ax=bank, label="dB from the speech level")
    bank.set_ylabel("14 channels, Hz")

    path.plot((np.arange(decibels.shape[1]) + 0.5) * frame_s, picture["path"], color="#1c2630")
    middles = (np.arange(len(words)) + 0.5) * stride
    path.set_yticks(middles, [word["word"] for word in words], parse_math=False)
    path.set(ylabel="DTW path through the templates", ylim=(-1, picture["states"]))
    for place, word in enumerate(words):
        start, end = word["first"] * frame_s, (word["last"] + 1) * frame_s
        colour = COLOURS["genuine" if word["score"] > 0 else "stranger"]
        path.fill_between(
            (start, end), place * stride + 0.5, (place + 1) * stride - 0.5, color=colour, alpha=0.15
        )
        bar = scores.bar((start + end) / 2, word["score"], 0.95 * (end - start), color=colour)
        scores.bar_label(bar, [f"{word['word']} {word['score']:+.1f}"], padding=2, parse_math=False)
    scores.axhline(0, color="black", linewidth=0.8)
    scores.use_sticky_edges = False
    scores.margins(y=0.3)
    scores.set(xlabel="Seconds, with long pauses shortened", ylabel="Is it this word?", xlim=(0, seconds))
    return figure
