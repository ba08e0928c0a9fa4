"""Kinds of voice as the voice model hears them, so that a booth can tell a common match from a rare one."""

from collections.abc import Iterable

import numpy as np
from scipy.cluster.vq import kmeans2

from voicebooth.speech.listener import Listener
from voicebooth.speech.model import Model
from voicebooth_host.audio.files import RATE, Samples

_KINDS = 256


def fit_background(model: Model, phrases: Iterable[Samples]) -> Samples:
    embeddings = []
    for samples in phrases:
        listener = Listener(RATE, model)
        listener.feed(samples)
        if (embedding := listener.take().embedding) is not None:
            embeddings.append(embedding)
    kinds = kmeans2(np.array(embeddings), _KINDS, minit="++", seed=0)[0]
    return np.asarray(kinds / np.linalg.norm(kinds, axis=1, keepdims=True), np.float32)
