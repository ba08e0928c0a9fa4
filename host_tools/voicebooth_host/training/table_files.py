"""Writes the files that `voicebooth.speech.weights` reads."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from voicebooth.speech.weights import VERSION
from voicebooth_host.audio.files import Samples


def write_table(path: Path, matrices: Mapping[str, Samples]) -> None:
    steps = {name: float(np.abs(matrix).max()) / 32767 or 1.0 for name, matrix in matrices.items()}
    listed = [[name, *matrix.shape, steps[name]] for name, matrix in matrices.items()]
    header = json.dumps({"version": VERSION, "matrices": listed})
    values = [np.rint(matrix / steps[name]).astype("<i2").tobytes() for name, matrix in matrices.items()]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join([header.encode(), b"\n", *values]))
