"""What was learned from other speakers. `python -m voicebooth_host.training` makes these files.

A table file is one line of JSON, which names its matrices, and then their values as 16-bit integers.
"""

import json

from voicebooth.speech.arrays import ROOMY, np
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.matrices import Matrices
from voicebooth.speech.network import Network
from voicebooth.speech.vocabulary import DATA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from voicebooth.speech.arrays import Array

VERSION = 1
SHIPPED = DATA + "/tables"
NETWORKS = 2  # in a profile. Trained alike from different seeds, they err on different voices.


def profile_name(width: int) -> str:
    return "narrow" if width == CHANNELS else "wide"


class Tables:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        numbers, matrices = read_table(f"{folder}/common.bin")
        self.threshold: float = numbers["threshold"]
        self._offsets: dict[str, float] = numbers["offsets"]
        self.whitening = matrices["whitening"]
        self._profiles: dict[str, Profile] = {}

    @staticmethod
    def load(folder: "object" = None) -> "Tables":
        return Tables(str(folder or SHIPPED))

    def profile(self, width: int) -> "Profile":
        """Read on first use, so that a small board never holds the wide one."""
        name = profile_name(width)
        if name not in self._profiles:
            paths = [f"{self._folder}/{name}-{number + 1}.bin" for number in range(NETWORKS)]
            networks = [Network(read_table(path)[1]) for path in paths]
            self._profiles[name] = Profile(networks, self._offsets[name])
        return self._profiles[name]


class Profile:
    """The networks for frames of one width. `offset` puts their scores on the scale of the one threshold."""

    def __init__(self, networks: "list[Network]", offset: float) -> None:
        self._networks = networks
        self._offset = offset

    def judge(self, inputs: "Sequence[Array]") -> "tuple[float, list[float]]":
        """The voice's score and each word's, from the inputs of a comparison."""
        voices, words = zip(*[network(*inputs) for network in self._networks])
        mean = np.mean(
            np.concatenate((np.concatenate(voices), np.concatenate(words)), axis=1), axis=0
        ).tolist()
        return mean[0] + self._offset, mean[1:]


def read_table(path: str) -> "tuple[dict[str, Any], dict[str, Array] | Matrices]":
    with open(path, "rb") as file:
        line = file.readline()
    header = json.loads(line)
    if header["version"] != VERSION:
        raise ValueError(f"{path} has version {header['version']}; this release reads version {VERSION}.")
    stored = Matrices(path, len(line), header["matrices"])
    return header["numbers"], {each[0]: stored[each[0]] for each in header["matrices"]} if ROOMY else stored
