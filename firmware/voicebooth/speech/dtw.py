"""Dynamic time warping on the 14 channels, over silence, word, silence, word..."""

from voicebooth.speech.arrays import BATCH, FLOAT, ROOMY, column, flat_view, floats, np, rows
from voicebooth.speech.filterbank import CHANNELS
from voicebooth.speech.voiceprint import STATES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voicebooth.speech.arrays import Array
    from voicebooth.speech.reference import Reference
    from voicebooth.speech.take import Take

STRIDE = STATES + 1  # a silence and a word
NEVER = 1e9
STRAY_COST = 1.7  # a silence takes in any other sound, such as a cough, at this cost a frame
# What is fainter than this in a channel is not compared: a share of the channel's own mean power, so that
# a dull microphone hides no formant, and of the speech level, for a channel that the microphone cuts off.
_FAINT, _FAINTEST = 0.03, 1e-5
_SILENCE_DISCOUNT = 0.8  # or the faint ends of words would swallow the pauses
_EVEN_PACE = 0.2  # a reward for stepping to the next state, over staying or skipping one


class Alignment:
    """`path` is each frame's state, silences included. `edges` holds for each word the first frame of
    each of its states and then the frame after its end. `gain` brings the templates to the take's level."""

    def __init__(self, path: "list[int]", words: int) -> None:
        self.path = path
        firsts: list[int] = []
        for frame, state in enumerate(path + [words * STRIDE]):
            while len(firsts) <= state:
                firsts.append(frame)
        self.edges = [firsts[word * STRIDE + 1 : (word + 1) * STRIDE + 1] for word in range(words)]
        self.gain = np.ones(CHANNELS, dtype=FLOAT)
        self._samples: list[int] = []
        for edges in self.edges:
            lowest, highest = edges[0], edges[-1] - 1
            for start, end in zip(edges, edges[1:]):
                first, last = start if start < highest else highest, end - 1 if end > lowest else lowest
                self._samples += (first, (first + last) >> 1, (first + last + 1) >> 1, last)

    def lengths(self) -> "list[int]":
        return [edges[-1] - edges[0] for edges in self.edges]

    def slots(self) -> "list[tuple[int, int]]":
        """The whole take shared among the words, each with its half of the pauses around it."""
        cuts = [(before[-1] + after[0]) // 2 for before, after in zip(self.edges, self.edges[1:])]
        return list(zip([0] + cuts, cuts + [len(self.path)]))

    def warp(self, frames: "Array") -> "Array":
        """One row for each state of each word: the mean of its frames, or of its neighbours if skipped."""
        width = frames.shape[1]
        four = rows(frames, self._samples).reshape((len(self._samples) // 4, 4 * width))
        two = four[:, : 2 * width] + four[:, 2 * width :]
        warped: Array = (two[:, :width] + two[:, width:]) * 0.25
        return warped


def fewest_frames(words: int) -> int:
    """A shorter take cannot reach the last state."""
    return words * STRIDE // 2 + 2


def align(take: "Take", reference: "Reference", whitening: "Array", stray: float = STRAY_COST) -> Alignment:
    """Aligning again with the gain that this finds would cost a fifth more, and measures no better."""
    gain = np.ones(CHANNELS, dtype=FLOAT)
    floor = noise_floor(take, reference, gain)
    expected = expected_over(reference, gain, floor)
    batches = _cheapest_path(take, floor, np.dot(expected, whitening), whitening, stray)
    expected = expected[:, :CHANNELS].copy()
    path: list[int] = []
    pull, weight = np.zeros(CHANNELS, dtype=FLOAT), np.full(CHANNELS, 3.0, dtype=FLOAT)
    for heard, states in batches:
        path = states + path
        along = rows(expected, states)
        above_noise = 1.0 - np.exp(expected[0] - along)
        pull += np.sum((heard[:, :CHANNELS] - along) * above_noise, axis=0)
        weight += np.sum(above_noise * above_noise, axis=0)
    # The loudness, and part of the colour, that would bring the states closer to their frames.
    loudness = float(np.sum(pull) / np.sum(weight))
    alignment = Alignment(path, len(reference.lengths))
    alignment.gain = np.exp(pull / weight * 0.7 + loudness * 0.3)
    return alignment


def noise_floor(take: "Take", reference: "Reference", gain: "Array") -> "Array":
    """Both sides are put under this noise. Taking it out of the noisier one would be far less exact."""
    enrolled = reference.floor(CHANNELS, _FAINT) * gain
    floor: Array = np.maximum(np.maximum(np.exp(take.noise[:CHANNELS]), enrolled), _FAINTEST)
    return floor


def heard_over(take: "Take", floor: "Array", start: int = 0, end: "int | None" = None) -> "Array":
    """The frames from `start` to `end`, with their slopes."""
    end, margin = end or len(take.frames), min(start, 1)
    frames = take.frames[start - margin : end + 1, :CHANNELS]
    logs = np.log(np.exp(frames) + (floor - np.exp(take.noise[:CHANNELS])))
    return _with_slopes(logs)[margin : margin + end - start]


def heard_at(take: "Take", floor: "Array", frames: "list[int]") -> "Array":
    """These rows of `heard_over`."""
    if ROOMY:
        return rows(heard_over(take, floor), frames)
    picked = np.empty((len(frames), 2 * CHANNELS), dtype=FLOAT)
    for row, frame in enumerate(frames):
        picked[row] = heard_over(take, floor, frame, frame + 1)[0]
    return picked


def expected_over(reference: "Reference", gain: "Array", floor: "Array") -> "Array":
    speech = reference.speech(CHANNELS) * gain
    states = np.zeros((len(reference.lengths) * STRIDE + 1, CHANNELS), dtype=FLOAT)
    per_frame = [0.0]
    for word, length in enumerate(reference.lengths):
        states[word * STRIDE + 1 : (word + 1) * STRIDE] = speech[word * STATES : (word + 1) * STATES]
        per_frame += [min(1.0, STATES / length)] * STATES + [0.0]
    expected = _with_slopes(np.log(states + floor))
    slopes = expected[:, CHANNELS:]
    slopes *= column(floats(per_frame))
    return expected


def log_distances(heard: "Array", expected: "Array") -> "Array":
    """A row for each frame and a column for each state. The log keeps one bad frame from ruling a path."""
    squares = np.dot(heard * -2.0, expected.transpose())
    squares += np.sum(expected * expected, axis=1) + 1.0
    squares += column(np.sum(heard * heard, axis=1))
    distances: Array = np.log(squares)
    return distances


def as_silence(distances: "Array", stray: float) -> "Array":
    costs: Array = np.minimum(distances * _SILENCE_DISCOUNT, stray)
    return costs


def accumulate(costs: "Array") -> None:
    """Turns costs into the totals of the cheapest paths. Each frame moves on by 0, 1 or 2 states.

    The first row holds where paths may start, and the first two columns are only there to step from.
    """
    least, bonus = np.minimum, np.full(costs.shape[1] - 2, _EVEN_PACE, dtype=FLOAT)
    for row, stay, step, skip in zip(costs[1:, 2:], costs[:-1, 2:], costs[:-1, 1:-1], costs[:-1, :-2]):
        row += least(least(stay, skip), step - bonus)


def _with_slopes(logs: "Array") -> "Array":
    padded = np.concatenate((logs[:1], logs, logs[-1:]))
    return np.concatenate((logs, padded[2:] - padded[:-2]), axis=1)


def _totals(before: "Array", heard: "Array", expected: "Array", stray: float) -> "Array":
    """The row `before`, and then a row of totals for each frame."""
    costs = np.full((len(heard) + 1, len(before)), NEVER, dtype=FLOAT)
    costs[0] = before
    costs[1:, 2:] = log_distances(heard, expected)
    costs[1:, 2::STRIDE] = as_silence(costs[1:, 2::STRIDE], stray)
    accumulate(costs)
    return costs


def _cheapest_path(
    take: "Take", floor: "Array", expected: "Array", whitening: "Array", stray: float
) -> "Iterator[tuple[Array, list[int]]]":
    """Yields each batch of frames as heard, with their states, from the last batch to the first.

    Only one batch is held at a time: the others are worked out again on the way back.
    """
    width = len(expected) + 2
    before = np.full(width, NEVER, dtype=FLOAT)
    before[2] = 0.0
    befores, starts = [before], range(0, len(take.frames), BATCH)

    def work_out(start: int, before: "Array") -> "tuple[Array, Array]":
        heard = heard_over(take, floor, start, start + BATCH)
        return heard, _totals(before, np.dot(heard, whitening), expected, stray)

    for start in starts[:-1]:
        befores.append(work_out(start, befores[-1])[1][-1].copy())
    at = -1
    for start in reversed(starts):
        heard, costs = work_out(start, befores.pop())
        totals = flat_view(costs)
        if at < 0:
            at = width - (1 if totals[-1] <= totals[-2] else 2)
        at += len(heard) * width
        states = []
        for _ in range(len(heard)):
            states.append(at % width - 2)
            at -= width
            here, one_back, two_back = totals[at], totals[at - 1] - _EVEN_PACE, totals[at - 2]
            if one_back < here or two_back < here:
                at -= 1 if one_back <= two_back else 2
        states.reverse()
        yield heard, states
        del heard, costs, totals
