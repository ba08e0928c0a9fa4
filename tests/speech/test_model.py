"""The voice model beside the templates."""

import numpy as np
import pytest

from rigs.speech.visitors import Visitors
from tests.speech.conftest import MEMBERS
from voicebooth.boards.pi import voice_model as campplus
from voicebooth.speech.cohort import FEWEST_EMBEDDED
from voicebooth.speech.take import Take
from voicebooth.speech.voiceprint import Voiceprint
from voicebooth_host.audio.files import RATE
from voicebooth_host.evaluation.site import Site

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def embed(voice_model):
    return campplus.load(voice_model)


@pytest.fixture(scope="module")
def embedded(shared, embed):
    site = Visitors(shared / "speech").site(MEMBERS, embed)
    return {who: site.enrolled(number) for number, who in enumerate(MEMBERS, 1)}


def site_of(voiceprints, embed):
    site = Site(embed=embed)
    for who, voiceprint in voiceprints.items():
        site.store(who, voiceprint)
    return site


def test_members_get_in_and_others_do_not(embedded, embed, visitors):
    site = site_of(embedded, embed)
    for speaker in visitors.names:
        phrases = visitors.entry(speaker)
        assert [who for who in MEMBERS if site.enter(who, phrases).accepted] == [speaker] * (
            speaker in MEMBERS
        )


def test_the_model_has_a_say(embedded, embed, visitors):
    phrase, other = visitors.entry("george")[:1], embed(visitors.say("theo", visitors.prompt()))
    own, swapped = (
        site_of(embedded, each).enter("george", phrase).score for each in (embed, lambda _: other)
    )
    assert swapped < own - 3


def broken(samples):
    raise RuntimeError("out of order")


@pytest.mark.parametrize("failing", [broken, lambda _: np.full(192, np.nan), lambda _: np.zeros(192)])
def test_when_it_fails_the_templates_go_on_at_their_own_standard(embedded, visitors, failing):
    site, without = site_of(embedded, failing), site_of(embedded, None)
    for who in ("george", "theo"):
        phrases = visitors.entry(who)
        assert site.enter("george", phrases).scores == without.enter("george", phrases).scores
    assert site.matcher.model.fault and not site.matcher.model.works


def test_a_failure_in_the_middle_of_a_try_keeps_the_models_doubt(embedded, embed, visitors):
    phrases, answers = visitors.entry("lucas"), [embed(visitors.say("theo", visitors.prompt()))]
    doubted = site_of(embedded, lambda _: answers[0]).enter("george", phrases).scores
    plain = site_of(embedded, None).enter("george", phrases).scores
    failing = site_of(embedded, lambda _: answers.pop()).enter("george", phrases).scores
    assert doubted[0] != plain[0] and failing == [min(doubted[0], plain[0]), *plain[1:]]


def test_a_voiceprint_without_the_models_part_works_and_gains_it(voiceprints, embed, visitors):
    site, without = site_of(voiceprints, embed), site_of(voiceprints, None)
    phrases = visitors.entry("george")
    assert site.enter("george", phrases).scores == without.enter("george", phrases).scores
    for who in ["theo"] * 3 + ["george"] * (FEWEST_EMBEDDED + 3):
        assert who == "george" or site.adapted(1) is None
        site.learn(site.enter("george", visitors.entry(who)))
    assert Voiceprint.from_bytes(site.adapted(1)).embedded >= FEWEST_EMBEDDED
    without._adapted = site._adapted
    assert site.enter("george", phrases).scores != without.enter("george", phrases).scores
    assert [site.enter("george", visitors.entry(who)).accepted for who in ("george", "theo")] == [True, False]


@pytest.mark.parametrize(
    ("claim", "speaker"), [("george", "theo"), ("nobody", "george"), ("george", "george")]
)
def test_it_runs_once_a_phrase_and_never_after_the_end_of_a_refused_one(
    embedded, embed, visitors, claim, speaker
):
    """Or the wait before a refusal would show who is enrolled, and how near a try came."""
    calls, words = [], visitors.prompt()
    site = site_of(embedded, lambda samples: calls.append(fed) or embed(samples))
    said = np.concatenate([np.zeros(RATE // 2, np.float32), *visitors.later_takes(speaker, words)])
    sound = 0.3 * np.pad(said, (0, 3 * RATE)) + visitors.hush(len(said) / RATE + 3)
    attempt = site.attempt(claim)
    attempt.begin(words)
    for fed in range(800, len(sound), 800):
        if attempt.feed(sound[fed - 800 : fed]):
            break
    assert len(calls) == 1 and attempt.accepted == (claim == speaker)
    assert attempt.accepted or calls[0] < fed - RATE // 2


def test_the_embedding_crosses_the_link_with_the_features(embed, visitors):
    listener = Site(embed=embed).matcher.listener()
    listener.feed(visitors.say("george", visitors.prompt()))
    take = listener.take()
    assert np.dot(Take.from_bytes(take.to_bytes()).embedding, take.embedding) == pytest.approx(1, abs=0.01)
