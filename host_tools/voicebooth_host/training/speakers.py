"""The recorded speakers, with what is needed to pass one off as another."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import welch

from voicebooth_host.audio.files import Samples
from voicebooth_host.training.corpora import Words
from voicebooth_host.training.prosody import Word


@dataclass
class Speaker:
    """`octaves` is the usual pitch, and `colour` the long-term spectrum of voice and microphone together."""

    words: dict[str, list[Word]]
    octaves: float
    colour: Samples

    @staticmethod
    def of(recorded: Words) -> "Speaker":
        words = {word: [Word.of(clip) for clip in clips] for word, clips in recorded.items()}
        takes = [take for said in words.values() for take in said]
        pitches = np.concatenate([[7.0], *(take.octaves() for take in takes)])
        power = welch(np.concatenate([take.samples for take in takes]), nperseg=512)[1]
        decibels = 10 * np.log10(power + 1e-14)
        colour = gaussian_filter1d(decibels - decibels[10:96].mean(), 6).astype(np.float32)
        return Speaker(words, float(np.median(pitches)), colour)

    def repeated(self) -> list[str]:
        return [word for word, takes in self.words.items() if len(takes) > 1]
