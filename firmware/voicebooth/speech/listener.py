"""Follows the microphone, notices pauses and the end of a phrase, and keeps features in place of audio."""

import math

from voicebooth.speech import hints
from voicebooth.speech.arrays import BATCH, FLOAT, ROOMY, floats, np, rows
from voicebooth.speech.dtw import fewest_frames
from voicebooth.speech.filterbank import CHANNELS, DB, FRAME_S, WIDE_RATE, bands_in, filterbank
from voicebooth.speech.take import MAX_FRAMES, Take
from voicebooth.speech.vocabulary import PHRASE_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.arrays import Array
    from voicebooth.speech.model import Model


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_S)


_PAUSE = _frames(0.21)  # longer than the stop inside a word
_LONG_PAUSE = _frames(0.5)
_END = _frames(1.4)  # a pause of a second, and the faint edges of the words around it
_PATIENCE = _frames(4)  # for the phrase to begin, also after a cough
_LIMIT = _frames(11)
_LEAST_SPEECH = _frames(0.3)
_BANG = _frames(0.16)  # the loudest moments may be a slammed door, so they do not set the level
_BEFORE, _AFTER = _frames(0.16), _frames(0.21)  # kept around loud frames, for faint consonants
_MODEL_BEFORE, _MODEL_AFTER = 6, 8  # frames
_FRINGE = 4  # frames around loud ones, as a template has them
# Shares of the expected length. After the whole a pause may be the end; the less was heard, the longer it
# must be. Scoring at the pause before the last word would be wasted.
_WHOLE, _HURRIED, _LEAST_SHARE = 0.97, 0.62, 0.5

_STANDS_OUT_DB = 6
_QUIETEST_DB = -58
_NOISIEST_DB = 8
_FULL_SCALE = 0.985
_MOST_CLIPPED = 0.02  # of the samples of speech


class Listener:
    """`expected` is how many frames the phrase should take, if that is known.

    Samples are dropped once they are analysed or, where there is a voice model, when the phrase ends.
    """

    def __init__(self, rate: int, model: "Model | None" = None, expected: int = 0) -> None:
        self._model = model if model and model.works and rate == WIDE_RATE else None
        self._sound: list[Array] = []
        self._expected = expected
        self._paused = False
        self._bank = filterbank(rate)
        self._waiting: list[Array] = []
        self._waiting_samples = 0
        self._due = _PAUSE
        self._powers: list[Array] = []
        self._levels = np.zeros(_LIMIT, dtype=FLOAT)
        self._count = 0
        self._clipped = 0
        self._floor_db = self._peak_db = -100.0
        self._loud = b""
        self.speech_frames = 0
        self.speech_end = 0  # the frame after the last loud one
        self.finished = False
        self._whole: Take | None = None

    @property
    def paused(self) -> bool:
        """Whether the phrase may well be over."""
        # A small board cannot hold a long phrase and its take at once, and so waits for its end.
        room = ROOMY or len(self._loud) <= MAX_FRAMES
        return self._paused and room

    @property
    def paused_long(self) -> bool:
        return len(self._loud) - self.speech_end >= _LONG_PAUSE

    @property
    def level_db(self) -> float:
        return float(np.max(self._levels[: self._count][-_PAUSE:])) if self._count else -100.0

    def feed(self, samples: "Array") -> bool:
        """Returns whether the phrase is over."""
        if not self.finished:
            self._waiting.append(floats(samples))
            self._waiting_samples += len(samples)
            # Analysis is cheaper in batches, so it waits until its result could change something.
            waiting = self._waiting_samples // self._bank.hop
            if self._count + waiting > self._due:
                self.catch_up()
            elif waiting > BATCH:
                self._analyse()
        return self.finished

    def take(self) -> Take:
        """All that has been heard so far, by the voice model too."""
        take = self.features()
        if take.embedding is None and not take.hint:
            take.embedding = self.embedding()
        return take

    def features(self) -> Take:
        take = self._whole or self._make_take()
        if self.finished:
            self._whole, self._powers = take, []
        return take

    def embedding(self) -> "Array | None":
        """Of the speech alone: the pauses would cost time, and tell of the room."""
        if not self._model or not self.speech_frames:
            return None
        sound, hop = np.concatenate(tuple(self._sound)), self._bank.hop
        runs = self._runs(_MODEL_BEFORE, _MODEL_AFTER)
        return self._model.embedding(np.concatenate(tuple(sound[a * hop : b * hop] for a, b in runs)))

    def _make_take(self) -> Take:
        self.catch_up()
        if not self._count:
            self.feed(np.zeros((_PAUSE + 1) * self._bank.hop, dtype=FLOAT))
        if len(self._powers) > 1:
            self._powers = [np.concatenate(tuple(self._powers))]
        powers, kept = self._powers[0], self.kept_frames()[:MAX_FRAMES]
        by_level = np.argsort(self._levels[: self._count], axis=0).tolist()
        quietest = rows(powers, by_level[: max(1, min(self._count // 5, self._count - self.speech_frames))])
        background = np.mean(quietest, axis=0)
        batches = (rows(powers, kept[start : start + BATCH]) for start in range(0, len(kept), BATCH))
        frames = np.concatenate(tuple(self._bank.frames(batch, background) for batch in batches))
        bands = bands_in(frames.shape[1])
        noise = np.mean(np.log(quietest[:, :bands] + 1e-11), axis=0)
        frames[:, :bands] -= self._peak_db / DB
        noise -= self._peak_db / DB
        loud = bytes([self._loud[frame] for frame in kept])
        return Take(frames, noise, loud, self._peak_db, self._peak_db - self._floor_db, self.hint())

    def catch_up(self) -> None:
        """Judges all that has been fed."""
        self._analyse()
        if self._count > len(self._loud):
            self._find_speech()

    def _analyse(self) -> None:
        hop = self._bank.hop
        count = min(self._waiting_samples // hop - 1, _LIMIT - self._count)
        if count < 1:
            return
        samples = np.concatenate(tuple(self._waiting))
        self._waiting = [samples[count * hop :].copy()]
        self._waiting_samples -= count * hop
        if self._model:
            self._sound.append(samples[: count * hop])
        size = abs(samples[: count * hop])
        if np.max(size) >= _FULL_SCALE:
            self._clipped += int(np.sum(floats(size >= _FULL_SCALE)))
        powers = self._bank.powers(samples, count)
        self._powers.append(powers)
        levels = np.log(np.sum(powers[:, :CHANNELS], axis=1) + 1e-10) * DB
        self._levels[self._count : self._count + count] = levels
        self._count += count

    def _find_speech(self) -> None:
        """Judges every frame again, since what counts as loud depends on all that has been heard."""
        levels = self._levels[: self._count]
        ordered = np.sort(levels, axis=0)
        self._floor_db = float(ordered[min(self._count // 10, _PAUSE)])
        self._peak_db = float(ordered[max(self._count // 2, self._count - _BANG)])
        if not math.isfinite(float(ordered[-1])):
            self._floor_db = self._peak_db = -100.0
            levels = np.zeros(self._count, dtype=FLOAT) - 100.0
        range_db = self._peak_db - self._floor_db
        threshold = self._peak_db - min(0.55 * range_db, range_db - _STANDS_OUT_DB, 25)
        marks = bytes((levels > threshold).tobytes())
        # A click is not speech.
        self._loud = marks.replace(b"\0\1\0", b"\0\0\0").replace(b"\0\1\1\0", b"\0\0\0\0")
        self.speech_frames = self._loud.count(b"\1")
        self.speech_end = self._loud.rfind(b"\1") + 1
        quiet = self._count - self.speech_end
        end = _END if self.speech_frames >= _LEAST_SPEECH else _PATIENCE
        self.finished = quiet >= end or self._count >= _LIMIT
        spoken = sum(end - first for first, end in self._runs(_FRINGE, _FRINGE))
        missing, pause = math.ceil(_LEAST_SHARE * self._expected) - spoken, self._pause_after(spoken)
        self._paused = missing <= 0 and quiet >= pause and self.speech_frames >= _LEAST_SPEECH
        # The fewest frames after which anything could be decided.
        waits = [
            end - quiet,
            _LIMIT - self._count,
            max(missing - _FRINGE, 0) + self._pause_after(spoken + 3 * _FRINGE),
        ]
        if missing <= 0:
            waits += [each - quiet for each in (pause, _LONG_PAUSE) if each > quiet]
        self._due = self._count + min(waits)

    def _pause_after(self, spoken: int) -> int:
        short = (_WHOLE - spoken / max(self._expected, 1)) / (_WHOLE - _HURRIED)
        return _PAUSE + round((_LONG_PAUSE - _PAUSE) * min(max(short, 0.0), 1.0))

    def _runs(self, before: int, after: int) -> "list[tuple[int, int]]":
        """Each run of loud frames with a margin, which does not overlap the one before."""
        runs, reached, loud = [], 0, self._loud + b"\0"
        start = loud.find(b"\1")
        while start >= 0:
            end = loud.find(b"\0", start)
            runs.append((max(start - before, reached), min(end + after, len(self._loud))))
            start, reached = loud.find(b"\1", end), runs[-1][1]
        return runs

    def kept_frames(self) -> "list[int]":
        """The frames worth keeping: long pauses cost time and memory, and say nothing."""
        return [frame for first, end in self._runs(_BEFORE, _AFTER) for frame in range(first, end)] or [0]

    def hint(self) -> str:
        """Why what has been analysed cannot be judged, or ""."""
        if self._clipped > _MOST_CLIPPED * self._bank.hop * max(self.speech_frames, _LEAST_SPEECH):
            return hints.CLIPPED
        if not self.speech_frames:
            return hints.TOO_NOISY if self._floor_db > -35 else hints.SILENCE
        if self._peak_db < _QUIETEST_DB:
            return hints.TOO_QUIET
        if self._peak_db - self._floor_db < _NOISIEST_DB:
            return hints.TOO_NOISY
        kept = sum(end - first for first, end in self._runs(_BEFORE, _AFTER))
        if self.speech_frames < _LEAST_SPEECH or kept < fewest_frames(PHRASE_WORDS):
            return hints.TOO_SHORT
        return hints.TOO_LONG if kept > MAX_FRAMES else ""
