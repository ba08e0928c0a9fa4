import hmac
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.errors import BoothError
from voicebooth.rules.pin_codes import check_pin, generate_pin, pin_hash

TRIVIAL = "0000 1234 4321 7890 2468 1212 123123 1122 112233 123321 2580 0852 147258 1984 0001 000042"


def allowed(pin):
    try:
        return check_pin(pin) == pin
    except BoothError:
        return False


@pytest.mark.parametrize("pin", TRIVIAL.split())
def test_trivial_pins_are_refused_without_being_repeated(pin):
    with pytest.raises(BoothError, match="too easy") as refusal:
        check_pin(pin, "000042")
    assert pin not in str(refusal.value)


@pytest.mark.parametrize("pin", ["", "739", "7391 ", "73a1", "٧٣٩١", "7391528460173", 7391, None])
def test_a_pin_is_four_to_twelve_keypad_digits(pin):
    assert not allowed(pin)


def test_most_short_pins_remain():
    assert sum(allowed(f"{number:04}") for number in range(10_000)) > 9000


def test_generated_pins_are_allowed_and_varied():
    source = random.Random(1)
    pins = [generate_pin(source.randbytes) for _ in range(2000)]
    assert all(map(allowed, pins))
    assert len(set(pins)) > 1990


@given(st.binary(min_size=32, max_size=32), st.text("0123456789"), st.text("0123456789"))
def test_the_hash_is_hmac_sha256(key, person_id, pin):
    assert (
        pin_hash(key, person_id, pin)
        == hmac.new(key, f"{person_id}:{pin}".encode(), "sha256").hexdigest()[:32]
    )
