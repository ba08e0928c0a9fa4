import unicodedata

import pytest

from voicebooth.rules.search import folded


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O\u2019Brien", "o'brien"),
        ("O'Brien", "obrien"),
        ("Nguyễn Đức", "nguyen duc"),
        ("Groß", "GROSS"),
        ("İpek Łęcka-Ødegård", "ipek lecka odegard"),
        ("Kjær", "kjaer"),
        ("Фёдор", "федор"),
        ("Νίκος", "ΝΙΚΟΣ"),
    ],
)
def test_a_name_is_found_as_people_type_it(name, typed, form):
    assert folded(unicodedata.normalize(form, name)) == folded(typed)


def test_other_letters_stay_apart():
    assert len({folded(name) for name in ("李", "雷", "Lee", "Lea", "Ли")}) == 5
