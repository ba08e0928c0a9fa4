"""What is stored of a voice: a template of each word. Reading the list of words needs no numpy."""

import struct

STATES = 16  # in a word's template
MAX_WORDS = 64
EMBEDDING = 192  # values

_VERSION = 2
_MAGIC = b"VP"
_HEADER = "<2sBBBHH"
_BANDS = {14: 14, 87: 78}  # by the width of a frame
_MOST_SPREAD = 5000  # in thousandths; the networks have seen nothing near it


class Voiceprint:
    """`noise` and each of `templates` are packed frames. `lengths` are in frames.

    `takes` is how many takes of a word were averaged, and `spread` how much they differed.
    `embedding` is the packed mean of the voice model's embeddings of `embedded` phrases, or empty.
    """

    def __init__(
        self,
        width: int,
        takes: int,
        spread: float,
        noise: bytes,
        templates: "dict[str, bytes]",
        lengths: "dict[str, int]",
        embedding: bytes = b"",
        embedded: int = 0,
    ) -> None:
        self.width = width
        self.takes = takes
        self.spread = spread
        self.noise = noise
        self.templates = templates
        self.lengths = lengths
        self.embedding = embedding
        self.embedded = embedded
        self.is_adapted = False  # known by where it is stored

    def to_bytes(self) -> bytes:
        words = sorted(self.templates)
        names = "\n".join(words).encode()
        spread = min(round(self.spread * 1000), _MOST_SPREAD)
        header = struct.pack(_HEADER, _MAGIC, _VERSION, self.width, min(self.takes, 255), spread, len(names))
        lengths = bytes([min(self.lengths[word], 255) for word in words])
        ending = [bytes([min(self.embedded, 255)]), self.embedding]
        return b"".join(
            [header, names, lengths, self.noise] + [self.templates[word] for word in words] + ending
        )

    @staticmethod
    def from_bytes(data: bytes) -> "Voiceprint":
        start = struct.calcsize(_HEADER)
        if len(data) < start or data[:2] != _MAGIC:
            raise ValueError("This is not a voiceprint.")
        _, version, width, takes, spread, names = struct.unpack_from(_HEADER, data)
        if version == 1:  # the same, with no word of the voice model
            data += b"\0"
        elif version != _VERSION:
            raise ValueError(f"The voiceprint has version {version}; this release reads up to {_VERSION}.")
        words = str(data[start : start + names], "utf-8").split("\n")
        lengths = data[start + names : start + names + len(words)]
        noise_at = start + names + len(words)
        first, size = noise_at + _BANDS.get(width, 0), STATES * width
        ending = data[first + size * len(words) :]
        whole = width in _BANDS and ending and len(ending) == (1 + EMBEDDING if ending[0] else 1)
        if not whole or not takes or not all(lengths) or len(words) > MAX_WORDS or spread > _MOST_SPREAD:
            raise ValueError("The voiceprint is damaged.")
        templates = {word: data[first + i * size : first + (i + 1) * size] for i, word in enumerate(words)}
        noise, by_word = data[noise_at:first], dict(zip(words, lengths))
        return Voiceprint(width, takes, spread / 1000, noise, templates, by_word, ending[1:], ending[0])


def words_of(data: bytes) -> "list[str]":
    return sorted(Voiceprint.from_bytes(data).templates)
