"""Who gets in, and what the booth does with sounds that are not a phrase."""

import numpy as np
import pytest

from rigs.speech import experiments, mishaps
from tests.speech.conftest import MEMBERS
from voicebooth.speech import hints, vocabulary
from voicebooth.speech.attempt import SPARE_PROMPTS
from voicebooth.speech.evidence import MOST_PHRASES
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.evaluation.site import Site, answer, play
from voicebooth_host.simulator.voices import VOICES, RecordedVoice

SECONDS = np.arange(2 * RATE) / RATE


@pytest.mark.parametrize("mishap", [mishaps.nothing, *mishaps.MISHAPS])
def test_members_get_in_and_strangers_do_not(site, visitors, mishap):
    assert experiments.admitted(site, visitors, MEMBERS, mishap, rounds=4) >= 0.75
    for stranger in ("nicolas", "theo"):
        for who in MEMBERS:
            assert not site.enter(
                who, visitors.entry(stranger, lambda clips: mishap(visitors, clips))
            ).accepted


@pytest.mark.parametrize(
    "part",
    [slice(3), slice(1, 4), slice(2), slice(None, None, -1)],
    ids=["no last word", "no first word", "half", "backwards"],
)
def test_the_right_voice_must_say_the_whole_phrase_in_order(site, visitors, part):
    for who in MEMBERS * 3:
        assert not site.enter(who, visitors.entry(who, lambda clips: clips[part])).accepted


def test_a_word_that_was_not_said_is_not_found_beside_the_others(site, visitors):
    """A recording can hold three of the prompt's words in order, with another before or between them."""
    for who in MEMBERS * 15:
        digits = list(visitors.rng.permutation(vocabulary.load().words))
        asked, said = digits[:4], digits[:4]
        del said[visitors.rng.integers(4)]
        said.insert(visitors.rng.integers(4), digits[4])
        assert not site.enter(who, [(asked, visitors.say(who, said))]).accepted


def test_a_word_is_not_found_in_a_pause():
    """This synthetic voice's "eight" is short and faint, and could fit the pause before "two"."""
    rng, site = np.random.default_rng(1), Site()

    def say(voice, words):
        said = np.pad(voice(words), (0, 2 * RATE))
        return said + 2e-4 * rng.standard_normal(len(said), np.float32)

    enrolled, later = (RecordedVoice.from_folder(VOICES, "alto", range(n, n + 4)) for n in (0, 4))
    site.enroll("m", [(words, say(enrolled, words)) for words in vocabulary.load().enrollment_script()])
    asked, said = ["five", "one", "eight", "two"], ["eight", "five", "one", "two"]
    assert not any(site.enter("m", [(asked, say(later, said))]).accepted for _ in range(4))
    assert site.enter("m", [(asked, say(later, asked))]).accepted


def test_other_words_are_named_as_the_reason(site, visitors):
    tries = [[(visitors.prompt(), said) for _, said in visitors.entry(who)] for who in MEMBERS]
    assert [site.enter(who, phrases).reason for who, phrases in zip(MEMBERS, tries)] == ["wrong_words"] * 4


def test_reciting_more_words_than_were_asked_for_is_refused(site, visitors):
    digits = vocabulary.load().words
    for who in MEMBERS:
        phrases = [(digits[first::2][:4], visitors.say(who, digits)) for first in (0, 1, 2)]
        assert not site.enter(who, phrases).accepted


NOT_SPEECH = {
    "digital silence": lambda visitors: np.zeros(2 * RATE),
    "nothing at all": lambda visitors: np.zeros(0),
    "a quiet room": lambda visitors: visitors.hush(2),
    "loud hiss": lambda visitors: 200 * visitors.hush(2),
    "bursts of hiss": lambda visitors: 200 * visitors.hush(2) * (SECONDS % 0.5 < 0.35),
    "dishes": lambda visitors: visitors.noises[0][: 3 * RATE],
    "a tone": lambda visitors: 0.3 * np.sin(2 * np.pi * 440 * SECONDS),
    "beeps": lambda visitors: 0.3 * np.sin(2 * np.pi * 700 * SECONDS) * (SECONDS % 0.5 < 0.35),
    "a buzz at a man's pitch": lambda visitors: 0.3 * (120 * SECONDS % 1 - 0.5) * (SECONDS % 0.5 < 0.35),
    "a stuck converter": lambda visitors: np.ones(2 * RATE),
    "not numbers": lambda visitors: np.where(SECONDS % 0.5 < 0.3, np.nan, 0.0),
}


@pytest.mark.parametrize("sound", NOT_SPEECH)
def test_what_is_not_speech_never_admits_and_the_try_ends(site, visitors, sound):
    for who in MEMBERS:
        prompts = [visitors.prompt() for _ in range(MOST_PHRASES + SPARE_PROMPTS)]
        attempt = site.enter(
            who, ((words, NOT_SPEECH[sound](visitors).astype(np.float32)) for words in prompts)
        )
        assert attempt.over and not attempt.accepted and attempt.reason


def test_the_booths_own_prompts_admit_nobody(site, visitors):
    def prompt(words):
        return visitors.visit().say(
            [read_audio(vocabulary.prompt_path(word)) for word in words], visitors.rng
        )

    for who in MEMBERS:
        assert not site.enter(who, ((words, prompt(words)) for words, _ in visitors.entry(who))).accepted


@pytest.mark.parametrize(
    ("spoil", "hint"),
    [
        (lambda said: np.clip(said * 40, -1, 1), hints.CLIPPED),
        (lambda said: said / 500, hints.TOO_QUIET),
        (lambda said: said * 0, hints.SILENCE),
        (lambda said: said[: RATE // 2], None),
    ],
)
def test_hints_depend_on_the_sound_alone_and_cost_no_phrase(site, visitors, spoil, hint):
    words = visitors.prompt()
    said = spoil(visitors.say("george", words))
    attempts = [site.enter(who, [(words, said)]) for who in ("george", "lucas", "nobody")]
    assert (
        len({attempt.hint for attempt in attempts}) == 1
        and attempts[0].hint == (hint or attempts[0].hint) != ""
    )
    assert [(attempt.phrases, attempt.over) for attempt in attempts] == [(0, False)] * 3


def test_somebody_unknown_is_heard_out_even_with_the_voice_that_stands_in(site, visitors, voiceprints):
    stand_in = site.attempt("nobody").voiceprint.to_bytes()
    attempt = site.enter("nobody", visitors.entry({data: who for who, data in voiceprints.items()}[stand_in]))
    assert attempt.scores[0] > 0
    assert (attempt.accepted, attempt.phrases, attempt.reason, attempt.picture()) == (
        False,
        3,
        "not_enrolled",
        None,
    )


def test_an_empty_site_refuses_in_three_phrases(visitors):
    attempt = visitors.site([]).enter("nobody", visitors.entry("george"))
    assert (attempt.accepted, attempt.phrases, attempt.over) == (False, 3, True)


def test_a_pause_admits_but_only_a_long_silence_refuses(site, visitors):
    waits = {True: [], False: []}
    for who in ["george"] * 5 + ["theo"] * 5:
        words, attempt = visitors.prompt(), site.attempt("george")
        said = np.concatenate([np.zeros(RATE // 2, np.float32), *visitors.later_takes(who, words)])
        sound = np.pad(said, (0, 3 * RATE))
        heard = answer(attempt, words, 0.3 * sound + visitors.hush(len(sound) / RATE), RATE)
        waits[attempt.accepted].append((heard - len(said)) / RATE)
    assert waits[True] and max(waits[True]) < 0.35
    assert waits[False] and min(waits[False]) > 1 and max(waits[False]) < 1.6


def test_the_size_of_the_blocks_does_not_change_the_verdict(site, visitors):
    words = visitors.prompt()
    said, scores = visitors.say("theo", words), []
    for rate_for_blocks in (RATE // 7, RATE, 100 * RATE):
        attempt = site.attempt("george")
        attempt.begin(words)
        play(said, rate_for_blocks, attempt.feed)
        attempt.finish()
        scores += attempt.scores
    assert np.ptp(scores) < 1
