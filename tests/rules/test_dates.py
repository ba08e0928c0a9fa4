from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.rules import dates


@given(st.dates(date(1970, 1, 1), date(2400, 12, 31)))
def test_day_numbers_agree_with_datetime(day):
    number = (day - date(1970, 1, 1)).days
    assert dates.day_number(day.year, day.month, day.day) == number
    assert dates.date_text(number) == day.isoformat()
    assert dates.weekday(number) == day.weekday()
    assert dates.is_date(day.isoformat())


@pytest.mark.parametrize(
    "text", ["2027-02-29", "2100-02-29", "2027-13-01", "2027-04-31", "2027-1-01", "٢٠٢٧-01-01", ""]
)
def test_what_is_no_date(text):
    assert not dates.is_date(text)
