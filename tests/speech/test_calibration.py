import numpy as np
import pytest

from rigs.speech.visitors import DIGITS, Visitors
from tests.speech.conftest import MEMBERS
from voicebooth.speech.calibration import PANEL
from voicebooth.speech.evidence import THRESHOLD
from voicebooth.speech.filterbank import WIDE
from voicebooth.speech.matcher import Matcher
from voicebooth.speech.voiceprint import Voiceprint
from voicebooth_host.audio.files import RATE, resample
from voicebooth_host.evaluation.site import answer


class Voiceprints(dict):
    def __init__(self, voiceprints):
        super().__init__(enumerate(voiceprints, 1))
        self.read = []

    def numbers(self):
        return sorted(self)

    def enrolled(self, number):
        self.read.append(number)
        return self.get(number)

    def adapted(self, number):
        return None


def calibrated(stored):
    matcher = Matcher(stored, RATE)
    list(matcher.calibrate(DIGITS.words))
    return matcher


def score(matcher, number, phrase):
    attempt = matcher.attempt(number)
    answer(attempt, *phrase, RATE)
    return attempt.score


def near_voices(visitors, speeds):
    """George as his brothers might sound."""
    made = []
    for speed in speeds:
        visit, takes = visitors.visit(snr_db=25, speed=speed), iter(range(10**6))
        said = [
            (
                words,
                visit.say([visitors.clips["george"][word][next(takes) % 30] for word in words], visitors.rng),
            )
            for words in DIGITS.enrollment_script()
        ]
        made.append(visitors.site([]).enroll("", said))
    return made


def test_near_voices_make_a_site_stricter_and_are_named_until_they_leave(visitors, voiceprints):
    phrase, stored = visitors.entry("george")[0], Voiceprints(voiceprints.values())
    matcher = calibrated(stored)
    usual, before = score(matcher, 1, phrase), matcher.report
    stored.update(enumerate(near_voices(visitors, (0.98, 1.02, 1.03)), 5))
    list(matcher.calibrate())
    assert score(matcher, 1, phrase) < usual - 2 and matcher.report.stricter_by > before.stricter_by + 2
    assert before.pairs == [] and {(1, 5), (1, 6)} <= set(matcher.report.pairs)
    assert not any(2 in pair for pair in matcher.report.pairs)
    for number in (5, 6, 7):
        del stored[number]
    list(matcher.calibrate())
    assert (score(matcher, 1, phrase), matcher.report.pairs) == (usual, [])


def test_a_second_id_is_warned_of_and_both_still_work(site, visitors):
    again = site.enroll("again", visitors.enrollment("george"))
    assert sorted(filter(None, site.matcher.lookalikes(again))) == [1, 5]
    assert site.matcher.report.pairs == [(1, 5)]
    assert all(site.enter(who, visitors.entry("george")).accepted for who in ("george", "again") * 3)


def test_nothing_at_the_keypad_moves_the_standard(site, visitors):
    phrase = visitors.entry("george")[0]
    before = score(site.matcher, 1, phrase)
    for who in ("theo", "nicolas", "lucas") * 3:
        site.learn(site.enter("george", visitors.entry(who)))
    for who in MEMBERS[1:] * 2:
        site.learn(site.enter(who, visitors.entry(who)))
    list(site.matcher.calibrate())
    assert any(map(site.adapted, site.numbers())) and score(site.matcher, 1, phrase) == before


def test_a_booth_is_stricter_until_it_has_measured_itself(visitors, voiceprints):
    phrase, stored = visitors.entry("george")[0], Voiceprints(voiceprints.values())
    matcher = Matcher(stored, RATE)
    scores = [score(matcher, 1, phrase) for _ in matcher.calibrate()]
    assert scores[0] < scores[-1] - 1 and max(scores) == scores[-1]


def test_two_takes_through_a_narrow_band_are_held_to_more(visitors, voiceprints):
    phrase, hasty = visitors.entry("george")[0], Voiceprint.from_bytes(voiceprints["george"])
    hasty.takes = 2
    four, two = (
        score(calibrated(Voiceprints([each])), 1, phrase)
        for each in (voiceprints["george"], hasty.to_bytes())
    )
    assert two < four - 3


def test_the_report_blames_a_narrow_microphone_and_no_other(shared):
    visitors = Visitors(shared / "speech", corpus="arabic")
    wide, narrow = visitors.site([]), visitors.site([])
    for who in visitors.names[:4]:
        assert wide.matcher.report.strangers_admitted is None
        phrases = visitors.enrollment(who)
        wide.enroll(who, phrases)
        narrow.enroll(
            who, [(words, resample(resample(said, RATE, 7000), 7000, RATE)) for words, said in phrases]
        )
    assert (wide.matcher.report.narrow_microphone, narrow.matcher.report.narrow_microphone) == (False, True)
    assert 0 < wide.matcher.report.strangers_admitted < 0.01


def test_a_try_reads_one_voiceprint_and_a_huge_site_is_measured_against_a_panel(visitors, voiceprints):
    stored = Voiceprints(list(voiceprints.values()) * 2500)
    matcher = Matcher(stored, RATE)
    steps = matcher.calibrate()
    for _ in range(2 * PANEL[WIDE] ** 2):
        next(steps)
    assert len(set(stored.read)) < 3 * PANEL[WIDE]
    stored.read.clear()
    assert score(matcher, 9997, visitors.entry("george")[0]) > -5
    assert stored.read == [9997]


def test_calibrating_again_measures_only_what_changed(voiceprints):
    stored = Voiceprints(voiceprints.values())
    matcher = Matcher(stored, RATE)
    assert len(list(matcher.calibrate())) >= len(list(matcher.calibrate())) + 4 * 3


def test_a_voiceprint_with_an_impossible_spread_is_damaged(voiceprints):
    assert 0 < Voiceprint.from_bytes(voiceprints["george"]).spread < 2
    with pytest.raises(ValueError, match="damaged"):
        Voiceprint.from_bytes(voiceprints["george"][:5] + b"\xff\xff" + voiceprints["george"][7:])


def test_a_damaged_voiceprint_harms_only_its_owner(visitors, voiceprints):
    matcher = calibrated(Voiceprints([b"VP\1 torn", voiceprints["george"]]))
    assert matcher.attempt(1).number is None and matcher.attempt(None).voiceprint
    assert np.mean([score(matcher, 2, phrase) for phrase in visitors.entry("george")]) > THRESHOLD
