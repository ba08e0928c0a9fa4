"""Simulated entries to learn from: a take, the templates that it claims to match, and the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicebooth.speech.dtw import Alignment, align, fewest_frames
from voicebooth.speech.filterbank import WIDE
from voicebooth.speech.reference import Reference
from voicebooth.speech.take import Take
from voicebooth.speech.templates import WARPED, Example, Templates, refine, spread
from voicebooth.speech.vocabulary import PHRASE_WORDS
from voicebooth_host.audio.files import Samples
from voicebooth_host.training.corpora import hear
from voicebooth_host.training.prosody import Manner, Word
from voicebooth_host.training.scenes import GRID, Surroundings, Visit, random_band, random_colour
from voicebooth_host.training.speakers import Speaker

_VISITS = 3  # by the member
_IMPOSTORS = 4
# How one person's pitch and pace differ between two days.
_DAY_SEMITONES, _DAY_PACE = 1.5, 0.1

Name = tuple[str, ...]  # of a word to be prompted: one recorded word, or two run together as a long one
Said = list[list[Word]]  # a take of each name's parts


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

    speed: float
    colour: Samples
    semitones: float = 0.0


@dataclass
class _Door:
    echoes: list[Samples] | None
    band: Samples | None
    quiet: bool
    squeeze: float


class PairMaker:
    def __init__(
        self, speakers: Sequence[Speaker], around: Surroundings, whitening: Samples, rng: np.random.Generator
    ) -> None:
        self._speakers, self._around, self._whitening, self._rng = speakers, around, whitening, rng
        repeats = np.array([min(len(speaker.repeated()), 6) for speaker in speakers])
        self._chances = repeats * (repeats > 1) / repeats[repeats > 1].sum()

    def group(self) -> Iterator[Pair]:
        """One member's enrollment, against their own entries and those of people who sound like them."""
        rng = self._rng
        member, phrase, impostors = self._choose()
        door, voice = self._door(), self._voice()
        most, enrolled, later = rng.choice([2, 3, 4, 4, 4]), {}, {}
        for word in sorted({word for name in phrase for word in name}):
            takes = [member.words[word][i] for i in rng.permutation(len(member.words[word]))]
            count = min(len(takes) - 1, most)
            enrolled[word], later[word] = takes[:count], takes[count:]
        reference = self._enroll(voice, phrase, enrolled, door)

        entries: list[tuple[_Voice, Said, tuple[int, ...]]] = []
        entries += [(voice, self._any_takes(later, phrase), ()) for _ in range(_VISITS)]
        if others := sorted(member.words.keys() - later.keys()):
            entries.append((voice, *self._misspoken(self._any_takes(later, phrase), member, others)))
        for other in impostors:
            entries.append((self._imitating(voice, member, other), self._any_takes(other.words, phrase), ()))
        for speaker, said, wrong in entries:
            take = hear(self._enter(speaker, said, door))
            if not take.hint:
                yield Pair(take, reference, align(take, reference, self._whitening), speaker is voice, wrong)

    def visits(self, count: int) -> list[Samples]:
        """One voice at one door, saying any of its words on as many days."""
        rng = self._rng
        speaker = self._speakers[int(rng.integers(len(self._speakers)))]
        door, voice = self._door(), self._voice()
        words = sorted(speaker.words)
        phrases = [rng.choice(words, PHRASE_WORDS, replace=len(words) < PHRASE_WORDS) for _ in range(count)]
        takes = [self._any_takes(speaker.words, [(word,) for word in phrase]) for phrase in phrases]
        return [self._enter(voice, said, door) for said in takes]

    def _choose(self) -> tuple[Speaker, list[Name], list[Speaker]]:
        """A member, a phrase, and others who said its words. Most are close in pitch."""
        rng = self._rng
        while True:
            member = self._speakers[rng.choice(len(self._speakers), p=self._chances)]
            words = [str(word) for word in rng.permutation(member.repeated())]
            for count in (2 * PHRASE_WORDS, 6, 4, 3, 2)[rng.choice([0, 1, 2, 2, 2, 2]) :]:
                wanted = set(words[:count])
                others = [who for who in self._speakers if who is not member and who.words.keys() >= wanted]
                if len(others) >= _IMPOSTORS:
                    others.sort(key=lambda who: abs(who.octaves - member.octaves) + rng.exponential(0.8))
                    words = words[:count]
                    names = [
                        tuple(words[place::PHRASE_WORDS]) for place in range(min(len(words), PHRASE_WORDS))
                    ]
                    return member, (names * 2)[:PHRASE_WORDS], others[:_IMPOSTORS]

    def _voice(self) -> _Voice:
        rng = self._rng
        voice = _Voice(float(np.exp(rng.uniform(-0.14, 0.14))), random_colour(rng, 5))
        voice.colour += rng.uniform(-1.5, 4) * np.log2(1 + GRID / 500)  # dB an octave
        if rng.random() < 0.12:  # with no treble, in noise that has some
            voice.colour -= np.clip((GRID - rng.uniform(3400, 6000)) / 8, 0, 70)
        return voice

    def _door(self) -> _Door:
        rng, booths = self._rng, self._around.booths
        quiet = rng.random() < 0.3
        dry = rng.random() < (0.65 if quiet else 0.08)
        band = random_band(rng) if rng.random() < 0.3 else None
        squeeze = rng.uniform(0.2, 0.6) * (rng.random() < 0.2)
        return _Door(None if dry else booths[rng.integers(len(booths))], band, quiet, squeeze)

    def _any_takes(self, takes: dict[str, list[Word]], phrase: list[Name]) -> Said:
        return [[takes[word][self._rng.integers(len(takes[word]))] for word in name] for name in phrase]

    def _misspoken(self, said: Said, member: Speaker, others: list[str]) -> tuple[Said, tuple[int, ...]]:
        rng = self._rng
        wrong = tuple(int(i) for i in rng.choice(PHRASE_WORDS, rng.choice([1, 1, 1, 2]), replace=False))
        for i in wrong:
            said[i][rng.integers(len(said[i]))] = self._any_takes(member.words, [(rng.choice(others),)])[0][0]
        if len(wrong) == 1 and rng.random() < 0.2:
            del said[wrong[0]]
        return said, wrong

    def _imitating(self, voice: _Voice, member: Speaker, other: Speaker) -> _Voice:
        """Most corpora give each speaker a microphone of their own, a clue that no door offers."""
        rng = self._rng
        colour = rng.choice([0, 0.5, 0.8, 1]) * np.clip(member.colour - other.colour, -18, 18)
        semitones = np.clip(12 * (member.octaves - other.octaves), -4, 4) * (rng.random() < 0.4)
        return _Voice(voice.speed * np.exp(rng.normal(0, 0.02)), voice.colour + colour, semitones)

    def _visit(self, voice: _Voice, door: _Door, snr_db: float, colour_db: float) -> Visit:
        rng, noises = self._rng, self._around.noises
        return Visit(
            voice.speed * rng.normal(1, 0.008),
            voice.colour + random_colour(rng, colour_db),
            door.echoes[rng.integers(len(door.echoes))] if door.echoes else None,
            noises[rng.integers(len(noises))],
            snr_db,
            rng.choice([0.02, 0.1, 0.1, 0.5]),
            door.band,
            door.squeeze,
        )

    def _spoken(self, said: Said, manner: Manner | None) -> list[Samples]:
        return [
            np.concatenate([part.said(manner, self._rng) if manner else part.samples for part in parts])
            for parts in said
        ]

    def _enter(self, voice: _Voice, said: Said, door: _Door) -> Samples:
        rng, manner = self._rng, None
        if voice.semitones or rng.random() < 0.6:
            manner = Manner(
                voice.semitones + rng.normal(0, _DAY_SEMITONES),
                float(np.exp(rng.normal(0, _DAY_PACE) * rng.choice([1, 1, 1, 2.5]))),
                rng.normal(0, 0.4),
                rng.uniform(0, 1.8),
                rng.uniform(0, 0.3),
            )
        snr_db = rng.uniform(25, 42) if door.quiet else rng.uniform(8, 27)
        visit = self._visit(voice, door, snr_db, rng.choice([1, 2, 3.5]))
        return visit.say(self._spoken(said, manner), rng)

    def _enroll(
        self, voice: _Voice, phrase: list[Name], takes: dict[str, list[Word]], door: _Door
    ) -> Reference:
        rng = self._rng
        if at_laptop := rng.random() < 0.3:
            door = replace(door, echoes=None, band=door.band if rng.random() < 0.5 else None)
        visit = self._visit(voice, door, rng.uniform(19, 30) + 11 * door.quiet, 7 if at_laptop else 0)
        visit.longest_gap_s = 0.3  # so few examples need pauses to find their words by
        turns = {name: min(len(takes[word]) for word in name) for name in sorted(set(phrase))}
        examples = []
        for turn in range(max(turns.values())):
            names = [name for name in turns if turn < turns[name]]
            names = [names[i] for i in rng.permutation(len(names))]
            clips = self._spoken([[takes[word][turn] for word in name] for name in names], None)
            examples.append(Example(list(map(" ".join, names)), hear(visit.say(clips, rng))))
        alignable = [each for each in examples if len(each.take.loud) >= fewest_frames(len(each.words))]
        for _ in refine(alignable, self._whitening, (1, 0, WARPED, WARPED)):
            pass
        templates = Templates(examples, WIDE)
        return Reference.of(templates.voiceprint(spread(examples, templates)), list(map(" ".join, phrase)))
