import numpy as np

from rigs.speech import experiments
from tests.speech.conftest import MEMBERS
from voicebooth.speech.reference import Reference
from voicebooth.speech.voiceprint import Voiceprint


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
    words, said = next(each for each in visitors.entry("george") if site.enter("george", [each]).accepted)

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
