"""Trains the firmware's network with PyTorch."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from scipy.fft import dct
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.network import VIEWS, Network, windows
from voicebooth_host.audio.files import Samples
from voicebooth_host.training.lessons import Lessons

_BATCH = 128
_SHARES = (0.4, 0.5, 0.1)  # of a batch: genuine, another voice, wrong words


class _Trainable(Network):
    lib = torch

    def slide(self, views: Tensor) -> Tensor:
        """As one product with a matrix that is mostly zeros, which is quicker here than gathering."""
        filters = self.weights["filters"]
        picks = torch.eye(views.shape[1], dtype=views.dtype)[:, self.gather.tolist()].view(
            views.shape[1], -1, len(filters)
        )
        return views @ (picks @ filters).flatten(1)

    def dot(self, left: Tensor, right: Tensor) -> Tensor:
        return left @ right

    def rectify(self, matrix: Tensor) -> Tensor:
        return matrix.relu_()

    def pool(self, matrix: Tensor, size: int) -> Tensor:
        return matrix.view(-1, size, matrix.shape[1]).mean(1)


def learn(
    sources: Sequence[tuple[Lessons, float]],
    width: int,
    steps: int,
    show: Callable[[int, int], None],
) -> dict[str, Samples]:
    """`sources` gives each corpus its share of every batch."""
    torch.manual_seed(1)
    rng = np.random.default_rng(1)
    residual, _, manner, _ = sources[0][0].inputs(width, np.arange(1))
    weights = _first_weights(residual.shape[2], manner.shape[2])
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.1)
    for step in range(steps):
        inputs, same_voice, wrong = _batch(sources, width, rng)
        halved = {name: matrix.bfloat16() for name, matrix in weights.items()}  # several times as fast
        voice, words = (each.float() for each in _Trainable(halved)(*(each.flatten(0, 1) for each in inputs)))
        right = ~wrong.any(1)
        loss: Any = cross_entropy(voice[right, 0], same_voice[right].float())
        loss = loss + 0.3 * cross_entropy(words[same_voice], (~wrong[same_voice]).float())
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        schedule.step()
        show(step + 1, steps)
    return {name: matrix.detach().numpy() for name, matrix in weights.items()}


def _first_weights(bands: int, manners: int) -> dict[str, Tensor]:
    # The narrow network has to fit a Pico's memory.
    shapes, context, hidden, filters, steady = (
        (24, 16, 32, 12, 16) if bands == CHANNELS else (64, 48, 96, 16, 48)
    )
    patterns = filters * len(windows(bands))
    biased = {
        "context": (bands + manners, context),
        "trust": (context, shapes),
        "filters": (VIEWS * len(windows(bands)[0]), filters),
        "state": (2 * shapes + context + patterns, hidden),
        "phrase": (hidden + 2 * steady + 16 + bands + 3, hidden),
        "voice": (hidden, 1),
        "word": (hidden, 32),
        "right_word": (32, 1),
    }
    sizes = biased | {
        "shapes": (bands, shapes),
        "steady_shapes": (shapes, steady),
        "steady_patterns": (patterns, steady),
        "colour": (bands, 16),
        "allowance": (hidden, 1),
    }
    weights = {name: (torch.rand(size) * 2 - 1) * size[0] ** -0.5 for name, size in sizes.items()}
    weights |= {f"{name}_bias": torch.zeros(1, size[1]) for name, size in biased.items()}
    weights["filters_bias"] = torch.zeros(1, patterns)
    weights["shapes"] = 0.2 * weights["shapes"] + torch.tensor(_cepstra(bands, shapes))
    return {name: matrix.requires_grad_() for name, matrix in weights.items()}


def _cepstra(bands: int, count: int) -> Samples:
    cepstra = np.zeros((bands, count), np.float32)
    of_channels = count if bands == CHANNELS else 8
    cepstra[:CHANNELS, :of_channels] = dct(np.eye(CHANNELS), norm="ortho")[
        :, np.arange(of_channels) % CHANNELS
    ]
    if bands > CHANNELS:
        cepstra[CHANNELS:, of_channels:] = dct(np.eye(bands - CHANNELS), norm="ortho")[
            :, : count - of_channels
        ]
    return cepstra


def _batch(
    sources: Sequence[tuple[Lessons, float]], width: int, rng: np.random.Generator
) -> tuple[list[Tensor], Tensor, Tensor]:
    parts = []
    for lessons, share in sources:
        picked = np.concatenate(
            [rng.choice(kind, round(_BATCH * share * part)) for kind, part in zip(lessons.by_kind, _SHARES)]
        )
        parts.append([*lessons.inputs(width, picked), lessons.same_voice[picked], lessons.wrong[picked]])
    *halves, same_voice, wrong = (torch.from_numpy(np.concatenate(each)) for each in zip(*parts))
    inputs = [each.bfloat16() for each in halves]
    for alike in (same_voice & ~wrong.any(1), ~same_voice):
        _swap_halves(inputs, torch.nonzero(alike)[:, 0])
    return inputs, same_voice, wrong


def _swap_halves(inputs: list[Tensor], alike: Tensor) -> None:
    """Ends some phrases with the words of another pair, so that the training speakers cannot be memorised."""
    changed = alike[torch.rand(len(alike)) < 0.5]
    donors = alike[torch.randint(len(alike), (len(changed),))]
    *by_state, overall = inputs
    for each in by_state:
        each[changed, each.shape[1] // 2 :] = each[donors, each.shape[1] // 2 :]
    overall[changed] = (overall[changed] + overall[donors]) / 2
