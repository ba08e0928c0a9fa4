"""Words that run into each other, in enrollment as at the door."""

import csv
import subprocess
from collections import defaultdict

import numpy as np
import pytest

from voicebooth.speech import vocabulary
from voicebooth.speech.dtw import align
from voicebooth.speech.evidence import THRESHOLD
from voicebooth.speech.filterbank import FRAME_S
from voicebooth.speech.listener import Listener
from voicebooth.speech.reference import Reference
from voicebooth.speech.scoring import Scoring
from voicebooth.speech.templates import Example, Templates, refine, spread
from voicebooth.speech.weights import Weights
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.evaluation.site import Site
from voicebooth_host.training.corpora import hear


def sentences_of_some_speakers(folder):
    said = defaultdict(list)
    with open(folder / "transcripts.csv", newline="") as file:
        for row in csv.DictReader(file):
            if 3 <= len(words := row["words"].split()) <= 10:
                said[row["speaker"]].append((words, folder / row["file"]))
    return [[(words, read_audio(path)) for words, path in said[who]] for who in list(said)[::7]]


def voiceprint_from(sentences, weights):
    examples = [Example(words, take) for words, samples in sentences if not (take := hear(samples)).hint]
    list(refine(examples, weights.whitening))
    templates = Templates(examples, examples[0].take.width)
    return templates.voiceprint(spread(examples, templates))


def first_four_words(words, samples, voiceprint, weights):
    listener = Listener(RATE)
    listener.feed(samples)
    end = align(listener.take(), Reference.of(voiceprint, words), weights.whitening).edges[3][-1]
    return hear(samples[: round((listener.kept_frames()[end - 1] + 2) * FRAME_S * RATE)])


def test_real_connected_speech_tells_its_speaker_from_the_others(shared):
    """A test of sanity and no figure: an4's words, cut apart, trained the network."""
    weights, speakers = Weights(), sentences_of_some_speakers(shared / "speech/an4")
    everyone = [voiceprint_from(sentences, weights) for sentences in speakers]
    genuine, others = [], []
    for who, sentences in enumerate(speakers):
        for place, (words, samples) in enumerate(sentences):
            rest = sentences[:place] + sentences[place + 1 :]
            if len(words) < 4 or not set(words) <= {word for said, _ in rest for word in said}:
                continue
            own = voiceprint_from(rest, weights)
            if set(words) <= own.templates.keys():
                take, words = first_four_words(words, samples, own, weights), words[:4]
                genuine.append(Scoring(weights, take, own, words).voice)
                rivals = [
                    each
                    for n, each in enumerate(everyone)
                    if n != who and set(words) <= each.templates.keys()
                ]
                others += [Scoring(weights, take, each, words).voice for each in rivals]
    assert len(genuine) >= 10 and len(others) >= 50
    assert np.mean(np.array(genuine)[:, None] > others) > 0.9
    assert np.mean(np.array(others) > THRESHOLD) < 0.02


@pytest.mark.needs("espeak-ng")
@pytest.mark.parametrize("name", vocabulary.SHIPPED)
def test_synthetic_phrases_spoken_in_one_breath(name, visitors, tmp_path):
    words, rng = vocabulary.load(name), visitors.rng

    def say(voice, phrase):
        manner = ["-s", str(rng.integers(140, 190)), "-p", str(rng.integers(47, 54))]
        subprocess.run(
            ["espeak-ng", "-v", voice, *manner, "-w", tmp_path / "said.wav", " ".join(phrase)], check=True
        )
        return visitors.visit(snr_db=25).say([read_audio(tmp_path / "said.wav")], rng)

    def entry(voice, spoken=lambda phrase: phrase):
        prompts = [words.draw(rng.bytes) for _ in range(3)]
        return site.enter("m", ((phrase, say(voice, spoken(phrase))) for phrase in prompts)).accepted

    site = Site()
    assert site.enroll("m", [(phrase, say("en-us", phrase)) for phrase in words.enrollment_script()])
    assert len(site.refused_takes) <= 1
    assert sum(entry("en-us") for _ in range(8)) >= 7
    assert not any(entry(voice) for voice in ("en-us+f1", "en-us+f2", "en-us+f4"))
    assert not any(entry("en-us", lambda _: words.draw(rng.bytes)) for _ in range(4))
