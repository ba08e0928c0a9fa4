import pytest

from voicebooth.speech.vocabulary import load
from voicebooth_host.admin.enrollment.folder import words_in_name


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("seven_01", "seven"),
        ("Seven (2)", "seven"),
        ("seven2", "seven"),
        ("7_jackson_12", "seven"),
        ("three-seven-one-nine_2", "three seven one nine"),
        ("3719", "three seven one nine"),
        ("3 7 1 9 take 2", "three seven one nine"),
        ("seventy_01", ""),
        ("01", ""),
        ("20270102_1200", ""),
    ],
)
def test_a_files_name_says_what_is_in_it(name, said):
    assert words_in_name(name, load("digits").words) == said.split()


def test_a_sites_words_may_hold_separators_accents_and_digits():
    words = ["dix", "dix-sept", "zéro", "1", "2"]
    assert words_in_name("dix-sept_dix_ze\u0301ro_1_2", words) == ["dix-sept", "dix", "zéro", "1"]
    assert words_in_name("1_2", words) == ["1"]
