"""How one person would say one phrase: their templates end to end, and how they sound in noise."""

from voicebooth.speech.arrays import np
from voicebooth.speech.filterbank import WIDE, bands_in
from voicebooth.speech.packing import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.voiceprint import Voiceprint


class Reference:
    def __init__(
        self, states: "Array", noise: "Array", lengths: "list[int]", takes: int = 1, spread: float = 0.0
    ) -> None:
        self.states = states
        self.noise = noise
        self.lengths = lengths
        self.takes = takes
        self.spread = spread
        self._speech: dict[int, Array] = {}

    @staticmethod
    def of(voiceprint: "Voiceprint", words: "list[str]", width: int = WIDE) -> "Reference":
        states = unpack(b"".join([voiceprint.templates[word] for word in words]), voiceprint.width, width)
        noise = unpack(voiceprint.noise, bands_in(voiceprint.width), width)[0]
        return Reference(
            states, noise, [voiceprint.lengths[word] for word in words], voiceprint.takes, voiceprint.spread
        )

    def speech(self, bands: int) -> "Array":
        """The power in the first `bands` columns, without the noise of the enrollment."""
        if bands not in self._speech:
            self._speech[bands] = np.maximum(np.exp(self.states[:, :bands]) - np.exp(self.noise[:bands]), 0.0)
        return self._speech[bands]

    def floor(self, bands: int, share: float) -> "Array":
        """The power under which the templates say nothing: their noise, or a share of each band's mean."""
        faint = np.sum(self.speech(bands), axis=0) * (share / len(self.states))
        floor: Array = np.maximum(np.exp(self.noise[:bands]), faint)
        return floor
