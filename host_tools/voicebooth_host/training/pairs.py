"""Simulated entries to learn from: a take, the templates that it claims to match, and the truth."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import welch

from voicebooth.speech.dtw import Alignment, align, fewest_frames
from voicebooth.speech.filterbank import BANDS, PITCH_TURNS, WIDE
from voicebooth.speech.reference import Reference
from voicebooth.speech.take import Take
from voicebooth.speech.templates import WARPED, Example, Templates, refine, spread
from voicebooth_host.audio.files import RATE, Samples
from voicebooth_host.training.corpora import Corpus, Words, hear
from voicebooth_host.training.scenes import GRID, Surroundings, Visit, random_colour

WORDS = 4
SPEAKERS = 4  # in a group, who all say the same words and claim to be each other
VISITS = 2


@dataclass
class Pair:
    take: Take
    reference: Reference
    alignment: Alignment
    same_voice: bool
    wrong_words: tuple[int, ...]


@dataclass
class _Voice:
    """A recorded speaker, changed into somebody new."""

    words: Words
    speed: float
    colour: Samples


class PairMaker:
    def __init__(
        self, corpus: Corpus, around: Surroundings, whitening: Samples, rng: np.random.Generator
    ) -> None:
        self._corpus, self._around, self._whitening, self._rng = corpus, around, whitening, rng
        self._pitch = {speaker: _mean_pitch(words) for speaker, words in corpus.items()}
        self._colour = {speaker: _mean_colour(words) for speaker, words in corpus.items()}
        self._repeated = {
            speaker: repeated
            for speaker, words in corpus.items()
            if len(repeated := [word for word, clips in words.items() if len(clips) > 1]) > 1
        }

    def group(self) -> Iterator[Pair]:
        rng = self._rng
        phrase, speakers = self._choose()
        booth = self._around.booths[rng.integers(len(self._around.booths))] if rng.random() < 0.85 else None
        references = []
        takes: list[tuple[int, Take, tuple[int, ...]]] = []
        for number, voice in enumerate(self._disguise(speakers)):
            clips = {
                word: [voice.words[word][i] for i in rng.permutation(len(voice.words[word]))]
                for word in phrase
            }
            if min(map(len, clips.values())) > 1:
                enrolled = {word: said[: min(len(said) - 1, 4)] for word, said in clips.items()}
                clips = {word: said[len(enrolled[word]) :] for word, said in clips.items()}
                references.append((number, self._enroll(voice, phrase, enrolled, booth)))
            for visit in range(VISITS):
                said = [clips[word][(visit + i) % len(clips[word])] for i, word in enumerate(phrase)]
                takes.append((number, self._enter(voice, said, booth), ()))
            if (
                references
                and references[-1][0] == number
                and (others := sorted(set(voice.words) - set(phrase)))
            ):
                wrong = tuple(int(i) for i in rng.choice(WORDS, rng.choice([1, 1, 1, 2]), replace=False))
                for i in wrong:
                    other = voice.words[rng.choice(others)]
                    said[i] = other[rng.integers(len(other))]
                if len(wrong) == 1 and rng.random() < 0.25:
                    del said[wrong[0]]
                takes.append((number, self._enter(voice, said, booth), wrong))
        for claimed, reference in references:
            for speaker, take, wrong in takes:
                if not take.hint and (speaker == claimed or not wrong):
                    alignment = align(take, reference, self._whitening)
                    yield Pair(take, reference, alignment, speaker == claimed, wrong)

    def _choose(self) -> tuple[list[str], list[str]]:
        """A phrase, and speakers who said its words. Most are close in pitch, as hard impostors are."""
        rng = self._rng
        while True:
            first = str(rng.choice(list(self._repeated)))
            words = [str(word) for word in rng.permutation(self._repeated[first])[:WORDS]]
            others = [who for who, said in self._corpus.items() if who != first and said.keys() >= set(words)]
            if len(others) >= SPEAKERS - 1:
                others.sort(key=lambda who: abs(self._pitch[who] - self._pitch[first]) + rng.exponential(0.5))
                return (words * WORDS)[:WORDS], [first, *others[: SPEAKERS - 1]]

    def _disguise(self, speakers: list[str]) -> list[_Voice]:
        rng = self._rng
        speed, microphone = rng.uniform(-0.14, 0.14), random_colour(rng, 5)
        if rng.random() < 0.15:
            microphone -= np.clip((GRID - rng.uniform(3400, 6000)) / 8, 0, 70)
        # Most corpora give each speaker a microphone of their own, a clue that no booth offers.
        alike = rng.choice([0, 0.5, 0.8])
        shared = np.mean([self._colour[speaker] for speaker in speakers], axis=0)
        return [
            _Voice(
                self._corpus[speaker],
                float(np.exp(speed + rng.normal(0, 0.025))),
                microphone + alike * np.clip(shared - self._colour[speaker], -15, 15),
            )
            for speaker in speakers
        ]

    def _visit(self, voice: _Voice, booth: list[Samples] | None, snr_db: float, colour_db: float) -> Visit:
        rng, noises = self._rng, self._around.noises
        return Visit(
            voice.speed * rng.normal(1, 0.007),
            voice.colour + random_colour(rng, colour_db),
            booth[rng.integers(len(booth))] if booth else None,
            noises[rng.integers(len(noises))],
            snr_db,
            rng.choice([0.02, 0.1, 0.1, 0.5]),
        )

    def _enter(self, voice: _Voice, clips: list[Samples], booth: list[Samples] | None) -> Take:
        snr_db = self._rng.uniform(7, 27) if booth else self._rng.uniform(15, 40)
        return hear(self._visit(voice, booth, snr_db, 1.5).say(clips, self._rng))

    def _enroll(
        self, voice: _Voice, phrase: list[str], clips: Words, booth: list[Samples] | None
    ) -> Reference:
        rng = self._rng
        at_laptop = rng.random() < 0.35
        visit = self._visit(voice, None if at_laptop else booth, rng.uniform(19, 35), 7 if at_laptop else 0)
        examples = []
        for turn in range(max(map(len, clips.values()))):
            words = [word for word in rng.permutation(sorted(clips)) if turn < len(clips[word])]
            visit.longest_gap_s = 0.3  # so few examples need pauses to find their words by
            examples.append(Example(words, hear(visit.say([clips[word][turn] for word in words], rng))))
        alignable = [each for each in examples if len(each.take.loud) >= fewest_frames(len(each.words))]
        for _ in refine(alignable, self._whitening, (1, 0, WARPED, WARPED)):
            pass
        templates = Templates(examples, WIDE)
        return Reference.of(templates.voiceprint(spread(examples, templates)), phrase)


def _some(words: Words) -> list[Samples]:
    return [clips[0] for clips in words.values()][:10]


def _mean_pitch(words: Words) -> float:
    """In octaves, from any starting point."""
    pitch = hear(np.concatenate([np.zeros(RATE // 4, np.float32), *_some(words)])).frames[:, BANDS:].sum(0)
    return float(np.arctan2(pitch[len(PITCH_TURNS)], pitch[0]) % (2 * np.pi) / (2 * np.pi * PITCH_TURNS[0]))


def _mean_colour(words: Words) -> Samples:
    decibels = 10 * np.log10(welch(np.concatenate(_some(words)), nperseg=512)[1] + 1e-14)
    return np.asarray(gaussian_filter1d(decibels - decibels[10:96].mean(), 10), np.float32)
