import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.entry.keypad_input import LONGEST, Typing


def typed(keys, pin_optional=False):
    typing = Typing(pin_optional)
    for key in keys:
        if not typing.done:
            typing.pause() if key == " " else typing.press(key)
    return (typing.id, typing.pin) if typing.done else None


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("0042#2580#", ("0042", "2580")),
        ("9*42#11*42#2580#", ("42", "2580")),
        ("##42##2580#", ("42", "2580")),
        ("4A2#25D80#", ("42", "2580")),
        ("42#", None),
        ("42#25 80#", None),
        ("42# 7#1#", ("7", "1")),
    ],
)
def test_id_and_pin(keys, result):
    assert typed(keys) == result


@pytest.mark.parametrize(
    ("keys", "result"), [("42# ", ("42", "")), ("42##", ("42", "")), ("42#71#", ("42", "71")), ("42 ", None)]
)
def test_where_voice_is_enough_a_pin_may_still_follow(keys, result):
    assert typed(keys, pin_optional=True) == result


@given(st.text("0123456789", min_size=LONGEST + 1, max_size=500))
def test_overlong_input_is_bounded_and_never_cut_to_a_valid_length(digits):
    assert [len(part) for part in typed(f"{digits}#{digits}#")] == [LONGEST + 1] * 2
