"""How much of a voice the microphone let through, judged from a voiceprint."""

import math

from voicebooth.speech.arrays import np
from voicebooth.speech.filterbank import BANDS, CHANNELS
from voicebooth.speech.packing import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.voiceprint import Voiceprint

_TREBLE = BANDS - 12  # the first mel band above 4.5 kHz
_FULL, _NONE = -10.5, -12.5  # the log power of the loudest of them, against the speech level


def narrowness(voiceprint: "Voiceprint", width: int) -> float:
    """From 0 for the whole band, to 1 for no treble above the noise, as on a telephone."""
    if min(width, voiceprint.width) == CHANNELS:
        return 1.0
    packed = np.frombuffer(b"".join(voiceprint.templates.values()), dtype=np.uint8)
    loudest = np.max(packed.reshape((len(packed) // voiceprint.width, voiceprint.width)), axis=0)
    powers = np.exp(unpack(bytes(loudest.tobytes()), voiceprint.width)[0, _TREBLE:BANDS])
    noise = np.exp(unpack(voiceprint.noise, BANDS)[0, _TREBLE:BANDS])
    treble = math.log(max(float(np.max(powers - noise * 4.0)), 1e-9))
    return min(max((_FULL - treble) / (_FULL - _NONE), 0.0), 1.0)
