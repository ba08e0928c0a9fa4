"""Lays a take beside the templates, state by state, as input for the network."""

import math

from voicebooth.speech.arrays import column, floats, np
from voicebooth.speech.filterbank import BANDS, PITCH_TURNS, bands_in
from voicebooth.speech.voiceprint import STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.dtw import Alignment
    from voicebooth.speech.reference import Reference
    from voicebooth.speech.take import Take

# As in dtw.py. Without the first, a bright microphone in a quiet room would raise everyone's score.
_FAINT, _FAINTEST = 0.01, 5e-7


class Comparison:
    """`residual`, `level` and `manner` have a row for each state; `overall` is one row for the phrase.

    `residual` is what differs once noise, loudness and the microphone's colour are allowed for.
    `level` is how far the state stands above the noise. `manner` compares timing and pitch.
    `louds` counts the loud frames in each word.
    """

    def __init__(self, heard: "Array", take: "Take", reference: "Reference", alignment: "Alignment") -> None:
        bands = bands_in(heard.shape[1])
        speech, power = reference.speech(bands), np.exp(heard[:, :bands])
        noise, enrolled_noise = np.exp(take.noise[:bands]), reference.floor(bands, _FAINT)
        loudness = float(np.mean(np.log(alignment.gain)))
        colour = floats([0.0] * bands)
        for _ in range(3):
            gain = np.exp(colour + loudness)
            floor = np.maximum(np.maximum(noise, enrolled_noise * gain), _FAINTEST)
            expected = speech * gain + floor
            above_noise = 1.0 - floor / expected
            residual = np.log((power + (floor - noise)) / expected)
            weight = np.sum(above_noise * above_noise, axis=0)
            step = (np.sum(residual * above_noise, axis=0) - colour) / (weight + 1.0)
            colour = colour + step
        self.residual: Array = residual - above_noise * step
        self.level: Array = np.log(expected / floor) + self.residual * 0.5
        self.manner = _timing(reference, alignment)
        if heard.shape[1] > bands:
            self.manner = np.concatenate((self.manner, _pitch(heard, reference.states)), axis=1)
        certainty = weight / (weight + 4.0)
        colour = (colour - float(np.sum(colour * certainty) / (np.sum(certainty) + 1e-6))) * certainty
        self.louds = [take.loud[edges[0] : edges[-1]].count(b"\1") for edges in alignment.edges]
        unexplained = 1 - sum(self.louds) / max(1, take.loud.count(b"\1"))
        known = [1 / reference.takes, reference.spread, unexplained]
        self.overall: Array = np.concatenate((colour, certainty, floats(known))).reshape((1, 2 * bands + 3))

    def inputs(self) -> "tuple[Array, Array, Array, Array]":
        return self.residual, self.level, self.manner, self.overall


def _timing(reference: "Reference", alignment: "Alignment") -> "Array":
    stays, paces = [], []
    for edges, length in zip(alignment.edges, reference.lengths):
        stays += [(end - first) * STATES / length for first, end in zip(edges, edges[1:])]
        paces += [math.log((edges[-1] - edges[0]) / length)] * STATES
    return np.concatenate((column(np.log(floats(stays) + 0.5)), column(floats(paces))), axis=1)


def _pitch(heard: "Array", expected: "Array") -> "Array":
    """The interval between the two pitches, on each circle, and how clear each pitch is."""
    middle, end = BANDS + len(PITCH_TURNS), BANDS + 2 * len(PITCH_TURNS)
    x, y, u, v = (
        heard[:, BANDS:middle],
        heard[:, middle:end],
        expected[:, BANDS:middle],
        expected[:, middle:end],
    )
    scale = 1.0 / (heard[:, end:] * expected[:, end:] + 0.01)
    return np.concatenate(
        ((x * u + y * v) * scale, (y * u - x * v) * scale, heard[:, end:], expected[:, end:]), axis=1
    )
