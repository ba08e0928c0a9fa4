import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.errors import BoothError
from voicebooth.rules import cards


@pytest.mark.parametrize(
    "printed",
    [
        "123:45678",
        "123,45678",
        " 123 - 45678 ",
        "123/045678",
        "123\u00a045678",
        "FC 123 CN 45678",
        "FC:123 Card#45678",
        "Facility code 123, number 45678",
        "8106606",
        "0008106606",
        "0008106606 123,45678",
        "0x7BB26E",
        "007bb26e",
        "7B:B2:6E",
        "0x7B:0xB26E",
    ],
)
def test_a_card_reads_the_same_however_it_is_printed(printed):
    assert cards.parse(printed) == "123:45678" == cards.from_data(123 << 16 | 45678, 24)


@pytest.mark.parametrize("printed", ["FC 12 CN 34", "FC 12 34", "12:34"])
def test_short_numbers_are_not_taken_for_bytes(printed):
    assert cards.parse(printed) == "12:34"


def test_a_long_serial_number_is_kept_in_hex():
    assert cards.parse("04 a2 fc 1b 2c 5d 80") == "0x04A2FC1B2C5D80" == cards.from_data(0x04A2FC1B2C5D80, 56)


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("", "Write facility"),
        ("Alice", "Write facility"),
        ("12:34:00", "Write facility"),
        ("1:2:3", "Write facility"),
        ("7B:B26E", "Write facility"),
        ("١٢٣", "Write facility"),
        (8106606, "Write facility"),
        ("0", "number 0"),
        ("70000:1", "at most 65535"),
        ("1:600000", "at most 524287"),
        ("1.30435E+15", "spreadsheet"),
        ("0008106607 123,45678", "disagree"),
        ("f" * 33, "128 bits"),
    ],
)
def test_what_is_no_card_is_refused_with_the_cause(printed, cause):
    with pytest.raises(BoothError, match=cause):
        cards.parse(printed)


@given(st.sampled_from([24, 32, 35, 56, 128]), st.data())
def test_what_a_reader_sends_can_be_typed_and_sent_on(bits, data):
    value = data.draw(st.integers(1, (1 << bits) - 1))
    card = cards.from_data(value, bits)
    assert cards.parse(card) == card
    assert cards.to_data(card, bits) == value


@pytest.mark.parametrize(("card", "bits"), [("256:1", 24), ("1:65536", 32), ("0x0100000000", 35)])
def test_a_card_is_never_cut_to_fit_a_frame(card, bits):
    assert cards.to_data(card, bits) is None


@given(st.text("0123456789abcfxn:,- #+e.", max_size=24) | st.text(max_size=8))
def test_any_text_is_refused_or_gives_a_stable_number(text):
    try:
        card = cards.parse(text)
    except BoothError:
        return
    assert cards.parse(card) == card
