"""The cohort, and adaptation."""

import numpy as np
import pytest

from rigs.speech import experiments
from tests.speech.conftest import MEMBERS
from voicebooth.speech import cohort
from voicebooth.speech.matcher import Matcher
from voicebooth.speech.reference import Reference
from voicebooth.speech.voiceprint import Voiceprint
from voicebooth_host.audio.files import RATE
from voicebooth_host.evaluation.site import answer


class Shelf(dict):
    def __init__(self, voiceprints):
        super().__init__(enumerate(voiceprints, 1))
        self.read = set()

    def numbers(self):
        return sorted(self)

    def enrolled(self, number):
        self.read.add(number)
        return self.get(number)

    def adapted(self, number):
        return None


def score(matcher, number, phrase):
    attempt = matcher.attempt(number)
    answer(attempt, *phrase, RATE)
    return attempt.score


def test_a_removed_person_leaves_every_cohort(site, visitors, voiceprints):
    phrase, shelf = visitors.entry("george")[0], Shelf(voiceprints.values())
    shelf[5] = site.enroll("twin", visitors.enrollment("george"))
    matcher = Matcher(site.tables, shelf)
    with_twin = score(matcher, 1, phrase)
    del shelf[5]
    matcher.refresh()
    assert (
        score(matcher, 1, phrase)
        == score(Matcher(site.tables, Shelf(voiceprints.values())), 1, phrase)
        > with_twin
    )


def test_a_second_id_is_warned_of_and_both_still_work(site, visitors):
    again = site.enroll("again", visitors.enrollment("george"))
    assert sorted(filter(None, site.matcher.lookalikes(again))) == [1, 5]
    assert all(site.enter(who, visitors.entry("george")).accepted for who in ("george", "again") * 3)


def test_a_huge_site_reads_no_more_voiceprints_than_a_small_one(site, visitors, voiceprints):
    shelf = Shelf(list(voiceprints.values()) * 2500)
    score(Matcher(site.tables, shelf), 9997, visitors.entry("george")[0])
    assert len(shelf.read) == cohort.SIZE + 1


def test_a_voiceprint_with_an_impossible_spread_is_damaged(voiceprints):
    assert 0 < Voiceprint.from_bytes(voiceprints["george"]).spread < 2
    with pytest.raises(ValueError, match="damaged"):
        Voiceprint.from_bytes(voiceprints["george"][:5] + b"\xff\xff" + voiceprints["george"][7:])


def test_a_damaged_voiceprint_harms_only_its_owner(site, visitors, voiceprints):
    matcher = Matcher(site.tables, Shelf([b"VP\1 torn", voiceprints["george"]]))
    assert matcher.attempt(1).number is None and matcher.attempt(None).voiceprint
    assert np.mean([score(matcher, 2, phrase) for phrase in visitors.entry("george")]) > matcher.threshold


def test_adaptation_lowers_rejections_as_a_voice_drifts(site, visitors):
    fixed = experiments.rejected_under_drift(site, visitors, MEMBERS, 45, learning=False)
    following = experiments.rejected_under_drift(site, visitors, MEMBERS, 45, learning=True)
    assert following < fixed * 0.7


def test_near_misses_teach_nothing(site, visitors):
    for who, impostor in experiments.closest_impostors(site, visitors, MEMBERS).items():
        for _ in range(10):
            site.learn(site.enter(who, visitors.entry(impostor)))
    assert [site.adapted(number) for number in site.numbers()] == [None] * len(MEMBERS)


def test_adaptation_does_not_help_impostors(site, visitors):
    impostors = experiments.closest_impostors(site, visitors, MEMBERS)
    tries = [(who, visitors.entry(impostors[who])) for who in MEMBERS * 5]
    before = [site.enter(*each).score for each in tries]
    for who in MEMBERS * 20:
        site.learn(site.enter(who, visitors.entry(who)))
    after = [site.enter(*each) for each in tries]
    assert all(site.adapted(number) for number in site.numbers())
    assert not any(attempt.accepted for attempt in after)
    assert np.mean([attempt.score for attempt in after]) < np.mean(before) + 0.5


def test_however_often_a_take_is_learned_the_templates_stay_short_of_it(site, visitors):
    words, said = visitors.entry("george")[0]

    def distance():
        attempt = site.enter("george", [(words, said)])
        site.learn(attempt)
        return attempt.last.comparison.residual.std()

    distances = [distance() for _ in range(40)]
    assert 0.3 * distances[0] < distances[-1] < 0.8 * distances[0]
    untouched = [word for word in visitors.clips["george"] if word not in words]
    now, then = (
        Reference.of(Voiceprint.from_bytes(read(1)), untouched) for read in (site.adapted, site.enrolled)
    )
    assert np.array_equal(now.states, then.states)
