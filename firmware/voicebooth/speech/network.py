"""The small network that turns a comparison into log-likelihood ratios.

It never sees a voice by itself, only how a take differs from a template, which is why a thousand
speakers can train it. Training runs this same code on PyTorch, by replacing the primitives at the end.
"""

from voicebooth.speech.arrays import FLOAT, ROOMY, np
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.vocabulary import PHRASE_WORDS
from voicebooth.speech.voiceprint import STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from voicebooth.speech.matrices import Matrices

VIEWS = 4  # of each band: residual, level, and how each goes on in time


def windows(bands: int) -> "list[list[int]]":
    """The groups of neighbouring bands that one set of filters slides over."""
    first, size, step = (0, 6, 2) if bands == CHANNELS else (CHANNELS, 12, 4)
    return [list(range(start, start + size)) for start in range(first, bands - size + 1, step)]


class Network:
    lib: "Any" = np

    def __init__(self, weights: "dict[str, Any] | Matrices") -> None:
        self.weights = weights
        bands = len(weights["shapes"])
        columns = [
            view * bands + band for window in windows(bands) for view in range(VIEWS) for band in window
        ]
        self.gather = np.array(columns, dtype=np.int16)
        self._pools: dict[tuple[int, int], Any] = {}

    def __call__(self, residual: "Any", level: "Any", manner: "Any", overall: "Any") -> "tuple[Any, Any]":
        """For each phrase, a row saying whether it is the voice, and a row saying whether it is each word."""
        lib, weights, dot, pool = self.lib, self.weights, self.dot, self.pool
        # A small board has room for the states of one word at a time.
        size = len(level) if ROOMY else STATES
        parts = [self._states(residual, level, manner, start, size) for start in range(0, len(level), size)]
        words, shapes, patterns = parts[0]
        if len(parts) > 1:
            words, shapes, patterns = (lib.concatenate(each) for each in zip(*parts))
            shapes, patterns = pool(shapes, PHRASE_WORDS), pool(patterns, PHRASE_WORDS)

        # What differs the same way in every word marks another speaker. A person's own variation cancels.
        bands = level.shape[1]
        steady_shapes = abs(dot(shapes, weights["steady_shapes"]))
        steady_patterns = abs(dot(patterns * 3.0, weights["steady_patterns"]))
        colour = abs(dot(overall[:, :bands], weights["colour"]))
        whole = pool(words, PHRASE_WORDS)
        phrase = self._layer("phrase", whole, steady_shapes, steady_patterns, colour, overall[:, bands:])
        voice = (dot(phrase, weights["voice"]) + weights["voice_bias"]) * 4.0

        each = dot(self._layer("word", words), weights["right_word"]).reshape((len(whole), PHRASE_WORDS))
        # A word is judged against the others, since noise or a cold lowers them all.
        return voice, (each + dot(whole, weights["allowance"]) + weights["right_word_bias"]) * 4.0

    def judge(self, inputs: "Sequence[Any]") -> "tuple[float, list[float]]":
        """The voice's score and each word's, from the inputs of one comparison."""
        voice, words = self(*inputs)
        return float(voice[0, 0]), words[0].tolist()

    def _states(
        self, residual: "Any", level: "Any", manner: "Any", start: int, size: int
    ) -> "tuple[Any, ...]":
        """For these states: a row for each word, and the mean shapes and patterns of each phrase."""
        lib, weights, dot, pool = self.lib, self.weights, self.dot, self.pool
        residual, level = (
            self._with_neighbours(residual, start, size),
            self._with_neighbours(level, start, size),
        )
        residual = residual * lib.clip(level * 0.5, 0.0, 1.0)
        level = level * 0.3 - 0.6
        around, slope = (residual[:-2] + residual[2:]) * 0.5, level[:-2] - level[2:]
        residual, level, manner = residual[1:-1], level[1:-1], manner[start : start + size]

        # For each state: broad shapes of the residual, each trusted as far as this kind of sound allows...
        context = self._layer("context", level, manner)
        trust = lib.tanh(dot(context, weights["trust"]) + weights["trust_bias"]) + 1.0
        shapes = dot(residual, weights["shapes"]) * trust
        # ...and local patterns, such as a formant that has moved.
        patterns = self.rectify(
            self.slide(lib.concatenate((residual, level, around, slope), axis=1)) + weights["filters_bias"]
        )
        words = pool(self._layer("state", abs(shapes), shapes, context, patterns), STATES)
        states = min(size, PHRASE_WORDS * STATES)
        return words, pool(shapes, states), pool(patterns, states)

    def _with_neighbours(self, matrix: "Any", start: int, size: int) -> "Any":
        before, after = max(start - 1, 0), min(start + size, len(matrix) - 1)
        return self.lib.concatenate(
            (matrix[before : before + 1], matrix[start : start + size], matrix[after : after + 1])
        )

    def _layer(self, name: str, *inputs: "Any") -> "Any":
        joined = self.lib.concatenate(inputs, axis=1)
        return self.rectify(self.weigh(joined, name) + self.weights[name + "_bias"])

    def weigh(self, inputs: "Any", name: str) -> "Any":
        weights = self.weights
        return self.dot(inputs, weights[name]) if isinstance(weights, dict) else weights.weigh(inputs, name)

    def slide(self, views: "Any") -> "Any":
        """The filters' answers in each window, side by side."""
        filters = self.weights["filters"]
        places = len(self.gather) // len(filters)
        gathered = np.take(views, self.gather, axis=1).reshape((len(views) * places, len(filters)))
        return np.dot(gathered, filters).reshape((len(views), places * filters.shape[1]))

    def dot(self, left: "Any", right: "Any") -> "Any":
        return np.dot(left, right)

    def rectify(self, matrix: "Any") -> "Any":
        return np.maximum(matrix, 0.0)

    def pool(self, matrix: "Any", size: int) -> "Any":
        """The mean of each run of `size` rows."""
        key = (len(matrix), size)
        if key not in self._pools:
            means = self._pools[key] = np.zeros((len(matrix) // size, len(matrix)), dtype=FLOAT)
            for row in range(len(means)):
                means[row, row * size : (row + 1) * size] = 1 / size
        return np.dot(self._pools[key], matrix)
