"""Training speech as single words: {speaker: {word: [clip]}}."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np

from voicebooth.speech.dtw import fewest_frames
from voicebooth.speech.filterbank import FRAME_S
from voicebooth.speech.listener import Listener
from voicebooth.speech.take import Take
from voicebooth.speech.templates import WARPED, Example, refine
from voicebooth_host.audio.files import RATE, Samples, read_audio

Words = dict[str, list[Samples]]
Corpus = dict[str, Words]


def hear(samples: Samples, rate: int = RATE) -> Take:
    listener = Listener(rate)
    listener.feed(samples)
    return listener.take()


def read_corpus(folder: Path, whitening: Samples) -> Corpus:
    return _cut_into_words(folder, whitening) if (folder / "transcripts.csv").exists() else read_words(folder)


def read_words(folder: Path) -> Corpus:
    corpus: Corpus = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.glob("*/*.flac")):
        corpus[path.parent.name][path.stem.rsplit("_", 1)[0]].append(read_audio(path))
    return {speaker: dict(words) for speaker, words in corpus.items()}


def _cut_into_words(folder: Path, whitening: Samples) -> Corpus:
    """Finds the words in connected speech as enrollment does, with templates shared by all speakers."""
    heard = []
    with open(folder / "transcripts.csv", newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            samples, listener = read_audio(folder / row["file"]), Listener(RATE)
            listener.feed(samples)
            take, words = listener.take(), row["words"].split()
            if not take.hint and len(take.loud) >= fewest_frames(len(words)):
                example = Example(words, _levelled(take.narrowed()))
                heard.append((row["speaker"], samples, listener.kept_frames(), example))
    for _ in refine([example for *_, example in heard], whitening, (2, 2, 1, 1) + (0,) * 6 + (WARPED,) * 4):
        pass
    corpus: Corpus = defaultdict(lambda: defaultdict(list))
    hop = round(FRAME_S * RATE)
    for speaker, samples, kept, example in heard:
        for word, edges in zip(example.words, example.alignment.edges):
            clip = samples[kept[edges[0]] * hop : (kept[edges[-1] - 1] + 2) * hop]
            if 0.18 * RATE < len(clip) < RATE:
                corpus[speaker][word].append(clip / np.abs(samples).max())
    return {speaker: dict(words) for speaker, words in corpus.items()}


def _levelled(take: Take) -> Take:
    """With a flat long-term spectrum and a common floor, different speakers look more alike."""
    power = np.exp(take.frames)
    frames = np.log(power / np.square(np.sqrt(power[np.frombuffer(take.loud, bool)]).mean(0)) + 0.01) - 3
    noise = np.quantile(frames, 0.05, axis=0).astype(np.float32)
    return Take(frames, noise, take.loud, take.level_db, take.snr_db, take.hint)
