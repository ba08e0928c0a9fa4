"""One hearing of a phrase, as features."""

import struct

from voicebooth.speech import hints
from voicebooth.speech.filterbank import CHANNELS, WIDE, bands_in
from voicebooth.speech.packing import pack, pack_embedding, unpack, unpack_embedding
from voicebooth.speech.voiceprint import EMBEDDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array

MAX_FRAMES = 400  # 6.4 s of sound, once pauses have been shortened

_VERSION = 2
_HEADER = "<BBBHhhB"
_HINTS = ("", hints.SILENCE, hints.TOO_QUIET, hints.CLIPPED, hints.TOO_NOISY, hints.TOO_SHORT, hints.TOO_LONG)


class Take:
    """`frames` and `noise` are relative to the speech level. `loud` marks the frames that stand out.

    `embedding` is the voice model's, if one heard the phrase.
    """

    def __init__(
        self, frames: "Array", noise: "Array", loud: bytes, level_db: float, snr_db: float, hint: str
    ) -> None:
        self.frames = frames
        self.noise = noise
        self.loud = loud
        self.level_db = level_db
        self.snr_db = snr_db
        self.hint = hint
        self.embedding: Array | None = None

    @property
    def width(self) -> int:
        return int(self.frames.shape[1])

    def narrowed(self) -> "Take":
        """The 14 channels alone."""
        frames, noise = self.frames[:, :CHANNELS], self.noise[:CHANNELS]
        return Take(frames, noise, self.loud, self.level_db, self.snr_db, self.hint)

    def to_bytes(self) -> bytes:
        hint, tenths = _HINTS.index(self.hint), (round(self.level_db * 10), round(self.snr_db * 10))
        embedding = b"" if self.embedding is None else pack_embedding(self.embedding)
        header = struct.pack(
            _HEADER, _VERSION, self.width, hint, len(self.loud), *(tenths + (len(embedding),))
        )
        noise = pack(self.noise.reshape((1, len(self.noise))))
        return header + embedding + self.loud + noise + pack(self.frames)

    @staticmethod
    def from_bytes(data: bytes) -> "Take":
        start = struct.calcsize(_HEADER)
        if len(data) < start or data[0] != _VERSION:
            raise ValueError(f"These are not features of version {_VERSION}.")
        _, width, hint, count, level, snr, size = struct.unpack_from(_HEADER, data)
        bands, embedding, start = bands_in(width), data[start : start + size], start + size
        known = width in (CHANNELS, WIDE) and hint < len(_HINTS) and 0 < count <= MAX_FRAMES
        if not known or size not in (0, EMBEDDING) or len(data) != start + count + bands + count * width:
            raise ValueError("The features are damaged.")
        loud = bytes(min(mark, 1) for mark in data[start : start + count])
        noise = unpack(data[start + count : start + count + bands], bands)[0]
        frames = unpack(data[start + count + bands :], width)
        take = Take(frames, noise, loud, level / 10, snr / 10, _HINTS[hint])
        take.embedding = unpack_embedding(embedding) if embedding else None
        return take
