"""What was learned from other speakers. `python -m voicebooth_host.training` makes these files.

A table file is one line of JSON, which names its matrices, and then their values as 16-bit integers.
"""

import json

from voicebooth.speech.arrays import ROOMY
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.matrices import Matrices
from voicebooth.speech.network import Network
from voicebooth.speech.vocabulary import DATA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array

VERSION = 2
SHIPPED = DATA + "/tables"


def network_name(width: int) -> str:
    return "narrow" if width == CHANNELS else "wide"


class Weights:
    """Each file is read on first use, so that a small board never holds the large ones."""

    def __init__(self, folder: object = None) -> None:
        self._folder = str(folder or SHIPPED)
        self._networks: dict[str, Network] = {}
        self.whitening = self._read("whitening")["whitening"]

    def network(self, width: int) -> Network:
        name = network_name(width)
        if name not in self._networks:
            self._networks[name] = Network(self._read(name))
        return self._networks[name]

    def background(self) -> "Array":
        """A row for each kind of voice, as the voice model hears it."""
        return self._read("background")["background"]

    def _read(self, name: str) -> "dict[str, Array] | Matrices":
        return read_table(f"{self._folder}/{name}.bin")


def read_table(path: str) -> "dict[str, Array] | Matrices":
    with open(path, "rb") as file:
        line = file.readline()
    header = json.loads(line)
    if header["version"] != VERSION:
        raise ValueError(f"{path} has version {header['version']}; this release reads version {VERSION}.")
    stored = Matrices(path, len(line), header["matrices"])
    return {each[0]: stored[each[0]] for each in header["matrices"]} if ROOMY else stored
