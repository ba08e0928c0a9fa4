from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.speech.visitors import DIGITS
from tests.speech.conftest import MEMBERS
from voicebooth.speech import hints
from voicebooth.speech.enrollment import TWO_VOICES
from voicebooth.speech.take import Take
from voicebooth.speech.voiceprint import Voiceprint
from voicebooth_host.audio.files import RATE, resample
from voicebooth_host.evaluation.site import Site
from voicebooth_host.training.corpora import hear


def built(site, phrases):
    enrollment = site.matcher.enrollment()
    assert not any(enrollment.add(words, hear(samples)).hint for words, samples in phrases)
    list(enrollment.build())
    return enrollment


def test_a_voiceprint_of_digits_fits_16_kb(voiceprints):
    assert max(map(len, voiceprints.values())) <= 16_000


@pytest.mark.parametrize("who", MEMBERS)
def test_a_take_of_other_words_is_named_and_can_be_given_again(site, visitors, who):
    phrases = visitors.enrollment(who)
    words, good = phrases[3]
    phrases[3] = words, visitors.say(who, [word for word in visitors.clips[who] if word not in words][:4])
    enrollment = built(site, phrases)
    place, hint, word = enrollment.refused
    assert (enrollment.voiceprint, place, hint) == (None, 3, hints.WRONG_WORDS) and word in words
    enrollment.add(words, hear(good))
    list(enrollment.build())
    assert enrollment.voiceprint and not enrollment.refused


@pytest.mark.parametrize(("who", "other"), list(zip(MEMBERS, ("lucas", "theo", "nicolas", "george"))))
def test_a_second_voice_is_named(site, visitors, who, other):
    phrases = visitors.enrollment(who)
    phrases[6] = phrases[6][0], visitors.say(other, phrases[6][0])
    assert built(site, phrases).refused == (6, hints.OTHER_VOICE, "")


def test_two_people_cannot_share_a_voiceprint(visitors):
    site = visitors.site([])
    site.enroll("both", visitors.enrollment("george")[:5] + visitors.enrollment("lucas")[5:])
    assert not all(site.enter("both", visitors.entry(who)).accepted for who in ("george", "lucas"))
    assert site.refused_takes


@pytest.mark.parametrize("pair", [("theo", "nicolas"), ("george", "jackson"), ("lucas", "yweweler")])
def test_alternate_takes_of_two_people_are_refused(visitors, pair):
    site, heard, visit = visitors.site([]), Counter(), visitors.visit(snr_db=35)

    def take(word):
        heard[word] += 1
        return visitors.clips[pair[heard[word] % 2]][word][heard[word]]

    phrases = [
        (words, visit.say(list(map(take, words)), visitors.rng)) for words in DIGITS.enrollment_script()
    ]
    assert site.enroll("both", phrases) is None
    assert site.failures == {"both": TWO_VOICES}


@pytest.mark.parametrize("who", MEMBERS)
@pytest.mark.parametrize("fault", ["other words", "two missing"])
def test_a_wrong_take_is_found_before_the_last_and_is_never_called_good(site, visitors, who, fault):
    phrases, enrollment = visitors.enrollment(who), site.matcher.enrollment()
    asked = phrases[3][0]
    said = asked[::2] if fault == "two missing" else [word for word in DIGITS.words if word not in asked][:4]
    phrases[3] = asked, visitors.say(who, said, gap_s=0.4)
    for words, samples in phrases[:7]:
        if enrollment.add(words, hear(samples)).hint:
            assert words == asked
            return
        list(enrollment.review())
        if enrollment.refused:
            break
        assert enrollment.checked[3:4] != [True]
    assert enrollment.refused[:2] in [(3, hints.WRONG_WORDS), (3, hints.TOO_SHORT)]


def test_honest_takes_are_checked_as_they_come(site, visitors):
    enrollment = site.matcher.enrollment()
    for words, samples in visitors.enrollment("george")[:6]:
        enrollment.add(words, hear(samples))
        list(enrollment.review())
        assert not enrollment.refused
    assert sum(enrollment.checked) >= 4


@pytest.mark.parametrize(("enrolled_at", "heard_at"), [(8000, 8000), (8000, RATE), (RATE, 8000)])
def test_the_14_channels_work_alone_and_with_either_kind_of_voiceprint(visitors, enrolled_at, heard_at):
    def at(rate, phrases):
        return [(words, resample(samples, RATE, rate)) for words, samples in phrases]

    booth = Site(heard_at)
    booth.store("george", Site(enrolled_at).enroll("", at(enrolled_at, visitors.enrollment("george"))))
    verdicts = {
        who: booth.enter("george", at(heard_at, visitors.entry(who))).accepted for who in visitors.names
    }
    assert verdicts == {who: who == "george" for who in visitors.names}


def test_features_cross_the_link_with_little_loss(visitors):
    take = hear(visitors.say("george", visitors.prompt()))
    again = Take.from_bytes(take.to_bytes())
    assert again.loud == take.loud and np.abs(again.frames - np.maximum(take.frames, -20)).max() < 0.05


@pytest.fixture(scope="module")
def stored(voiceprints):
    said = np.sin(np.arange(RATE, dtype=np.float32)) * (np.arange(RATE) > RATE // 3) / 4
    return {Voiceprint: voiceprints["george"], Take: hear(said).to_bytes()}


@pytest.mark.parametrize("kind", [Voiceprint, Take])
@given(at=st.integers(0, 90), patch=st.binary(max_size=3), cut=st.integers(0, 2))
def test_damaged_bytes_are_refused_or_read_as_something_whole(stored, kind, at, patch, cut):
    data = stored[kind][:at] + patch + stored[kind][at + cut :]
    try:
        read = kind.from_bytes(data)
    except ValueError:
        assert data != stored[kind]
    else:
        assert kind.from_bytes(read.to_bytes()).to_bytes() == read.to_bytes()


def test_a_newer_voiceprint_is_refused_by_name(voiceprints):
    with pytest.raises(ValueError, match="version 3"):
        Voiceprint.from_bytes(b"VP\3" + voiceprints["george"][3:])


def test_a_voiceprint_of_version_1_has_the_same_templates_and_no_embedding(voiceprints):
    now = voiceprints["george"]
    assert Voiceprint.from_bytes(b"VP\1" + now[3:-1]).to_bytes() == now
