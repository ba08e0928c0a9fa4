from hypothesis import given
from hypothesis import strategies as st

from voicebooth.speech.evidence import THRESHOLD, objection

PHRASES = st.lists(st.tuples(st.floats(-30, 30), st.floats(-30, 30)), min_size=1, max_size=3)


def test_the_voice_and_the_words_must_pass_in_the_same_phrase():
    assert objection([20, -12], [-5, 4]) == "wrong_words"
    assert objection([12, 2], [-5, 4]) == ""


def test_after_wrong_words_a_doubtful_phrase_is_not_enough():
    assert objection([9], [1]) == objection([9] * 3, [-20, -20, 3]) == objection([9] * 2, [-0.5, -0.5]) == ""
    assert objection([9] * 2, [-20, 1]) == objection([9] * 3, [-20, 1, -20]) == "wrong_words"


def test_a_voice_that_stays_short_does_not_get_in_by_saying_more():
    assert objection([THRESHOLD - 1.5] * 3, [5] * 3) == "voice_mismatch"
    assert objection([THRESHOLD], [5]) == ""


@given(PHRASES, st.integers(0, 2), st.floats(0, 10), st.floats(0, 10))
def test_a_worse_phrase_never_turns_a_refusal_into_an_admission(phrases, place, voice, words):
    worse, place = list(phrases), place % len(phrases)
    worse[place] = worse[place][0] - voice, worse[place][1] - words
    assert objection(*map(list, zip(*worse))) or not objection(*map(list, zip(*phrases)))


def test_a_score_that_is_not_a_number_refuses():
    assert objection([float("nan")], [5]) and objection([20], [float("nan")])
