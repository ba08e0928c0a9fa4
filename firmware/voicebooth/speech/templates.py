"""Averages takes of phrases into a template of each word, with no model of any language."""

from voicebooth.speech.arrays import np
from voicebooth.speech.dtw import STRIDE, Alignment, align
from voicebooth.speech.filterbank import CHANNELS, bands_in
from voicebooth.speech.packing import pack
from voicebooth.speech.reference import Reference
from voicebooth.speech.take import Take
from voicebooth.speech.voiceprint import STATES, Voiceprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from voicebooth.speech.arrays import Array

# How much each round blurs the templates along time, so that a wrong guess at the edges of words can move.
# Until the last rounds only those edges are taken from the alignment: free warping from the start lets a
# template collapse onto one syllable.
WARPED = -1
ROUNDS = (1, 1, 0, 0, 0, WARPED, WARPED)
_MARGIN = 3  # frames around the loud ones, for faint consonants
_STOP = 9  # frames: the longest silence inside a word
_NO_STRAYS = 9.0  # a cost so high that poor early templates cannot pass a word off as a cough


class Example:
    """A take of known words, warped onto their states by the best alignment so far.

    A take that is given as its bytes stays so between uses, in a quarter of the memory.
    """

    def __init__(self, words: "list[str]", take: "Take | bytes") -> None:
        self.words = words
        self._take = take
        self.start_over()

    def start_over(self, at_pauses: bool = False) -> None:
        loud, count = self.take.loud, len(self.words)
        spans = _between_pauses(loud, count) if at_pauses else None
        self.alignment = _even_pace(loud, spans or _even_spans(loud, count))
        self.level = 0.0  # log power, against the other examples

    @property
    def take(self) -> Take:
        return Take.from_bytes(self._take) if isinstance(self._take, bytes) else self._take

    def warped(self, width: int) -> "Array":
        """A row for each state, at the level of the other examples."""
        warped = self.alignment.warp(self.take.frames[:, :width])
        warped[:, : bands_in(width)] -= self.level
        return warped


def _even_pace(loud: bytes, spans: "list[tuple[int, int]]") -> Alignment:
    """Spaces each word's states evenly over its loud frames and a margin for faint consonants."""
    cores = []
    for first, end in spans:
        heard = loud[first:end]
        cores.append(
            (first + heard.find(b"\1"), first + heard.rfind(b"\1") + 1) if b"\1" in heard else (first, end)
        )
    borders = [0] + [(before[1] + after[0]) // 2 for before, after in zip(cores, cores[1:])] + [len(loud)]
    path = [0] * len(loud)
    for word, (first, end) in enumerate(cores):
        first, end = max(first - _MARGIN, borders[word]), min(end + _MARGIN, borders[word + 1])
        path[first:end] = [word * STRIDE + 1 + i * STATES // (end - first) for i in range(end - first)]
        path[end:] = [(word + 1) * STRIDE] * (len(path) - end)
    return Alignment(path, len(spans))


def _even_spans(loud: bytes, words: int) -> "list[tuple[int, int]]":
    """Shares the time evenly, less long pauses. Cutting at pauses is mostly worse: many are inside words."""
    frames = [at for at in range(loud.rfind(b"\1") + 1) if b"\1" in loud[max(0, at - _STOP) : at + 1]]
    if len(frames) < 2 * words:
        frames = list(range(len(loud)))
    cuts = [word * len(frames) // words for word in range(words)]
    return [(frames[first], frames[end - 1] + 1) for first, end in zip(cuts, cuts[1:] + [len(frames)])]


def _between_pauses(loud: bytes, words: int) -> "list[tuple[int, int]] | None":
    """Cuts at the longest pauses, if there are enough. Better where the words differ much in length."""
    frames = [at for at in range(len(loud)) if loud[at]]
    pauses = sorted((b - a, (a + b) // 2) for a, b in zip(frames, frames[1:]) if b - a > 1)
    cuts = sorted(middle for _, middle in pauses[len(pauses) - words + 1 :])
    return list(zip([0] + cuts, cuts + [len(loud)])) if len(pauses) >= words - 1 else None


class Templates:
    """The mean of examples, or of the words at some `places` in each, in `width` columns."""

    def __init__(
        self, examples: "list[Example]", width: int, places: "list[list[int]] | None" = None
    ) -> None:
        self.width = width
        self._sums: dict[str, Array] = {}
        self._frames: dict[str, int] = {}
        self.counts: dict[str, int] = {}
        bands = bands_in(width)
        noise = [example.take.noise[:bands] - example.level for example in examples]
        self.noise = sum(noise[1:], noise[0]) / len(noise)
        for number, example in enumerate(examples):
            self.add(example, places[number] if places else None)

    def add(self, example: Example, places: "Iterable[int] | None" = None, sign: int = 1) -> None:
        """The words at these places of the example, or all."""
        warped, lengths = example.warped(self.width) * sign, example.alignment.lengths()
        for place in range(len(lengths)) if places is None else places:
            word = example.words[place]
            self._sums[word] = warped[place * STATES : (place + 1) * STATES] + self._sums.get(word, 0.0)
            self._frames[word] = self._frames.get(word, 0) + sign * lengths[place]
            self.counts[word] = self.counts.get(word, 0) + sign

    def take_out(self, example: Example) -> "list[int]":
        """Those of its words that other examples have too. Returns their places, to `add` them again."""
        words = example.words
        places = [place for place, word in enumerate(words) if self.counts[word] > words.count(word)]
        self.add(example, places, -1)
        return places

    def reference(self, words: "list[str]", blur: int = 0) -> Reference:
        states = []
        for word in words:
            mean = self._sums[word] / self.counts[word]
            for _ in range(blur):
                mean = (
                    np.concatenate((mean[1:], mean[-1:])) + mean + np.concatenate((mean[:1], mean[:-1]))
                ) / 3
            states.append(mean)
        lengths = [max(1, round(self._frames[word] / self.counts[word])) for word in words]
        return Reference(np.concatenate(tuple(states)), self.noise, lengths)

    def voiceprint(self, spread: float) -> Voiceprint:
        references = {word: self.reference([word]) for word, count in self.counts.items() if count}
        return Voiceprint(
            self.width,
            max(1, round(sum(self.counts.values()) / len(references))),
            spread,
            pack(self.noise.reshape((1, len(self.noise)))),
            {word: pack(reference.states) for word, reference in references.items()},
            {word: reference.lengths[0] for word, reference in references.items()},
        )


def refine(
    examples: "list[Example]",
    whitening: "Array",
    rounds: "tuple[int, ...]" = ROUNDS,
    only: "list[Example] | None" = None,
) -> "Iterator[None]":
    """Averages and aligns by turns, one example a step. With `only`, the rest keep their alignments."""
    for blur in rounds:
        templates = Templates(examples, CHANNELS)
        for example in only or examples:
            # Against the others alone, where there are any: an example always agrees with its own mistakes.
            shared = templates.take_out(example)
            alignment = align(example.take, templates.reference(example.words, blur), whitening, _NO_STRAYS)
            example.alignment = (
                alignment if blur == WARPED else _even_pace(example.take.loud, alignment.slots())
            )
            example.level = float(np.mean(np.log(alignment.gain)))
            templates.add(example, shared)
            yield


def spread(examples: "list[Example]", templates: Templates) -> float:
    """The standard deviation among takes of a word, in the 14 channels where they rise above the noise."""
    squares = weights = 1e-9
    for example in examples:
        mean = templates.reference(example.words).states[:, :CHANNELS]
        heard = example.warped(CHANNELS)
        weight = np.maximum(1.0 - np.exp(np.maximum(templates.noise[:CHANNELS], -6.0) - mean), 0.0)
        squares += float(np.sum((heard - mean) ** 2 * weight))
        free = sum(1 - 1 / templates.counts[word] for word in example.words) / len(example.words)
        weights += float(np.sum(weight)) * free
    return float((squares / weights) ** 0.5) if weights > 1 else 0.0
