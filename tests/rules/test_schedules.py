import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.errors import BoothError
from voicebooth.rules.schedules import check_periods, parse_period, starting_days

NAMES = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
MONDAY = 4  # 1970-01-05
WEEK = 7 * 1440


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Monday \u2013 Friday 8:00 - 18:00", "mon-fri 08:00-18:00"),
        ("weekends, wed 22:00-06:00", "wed,sat-sun 22:00-06:00"),
        ("fri-mon 22:00-6:00", "mon,fri-sun 22:00-06:00"),
        ("mon-sun 00:00-24:00", "daily 00:00-24:00"),
        ("tues 18:00-00:00", "tue 18:00-24:00"),
    ],
)
def test_periods_as_people_type_them(typed, standard):
    assert check_periods([typed]) == [standard]


@pytest.mark.parametrize(
    "typed",
    [
        "Mon,Wed,Fri 08:30-11:30,13:45-17:00 sat 09:00-12:00",
        "Mon, Wed and Fri: 8:30 to 11:30 & 13:45 - 17:00; Saturday 9:00-12:00",
        "mon/wed/fri 08.30\u201311.30 13.45\u201317.00, sat 09.00\u201312.00",
    ],
)
def test_one_text_may_hold_several_periods(typed):
    assert check_periods([typed]) == ["mon,wed,fri 08:30-11:30", "mon,wed,fri 13:45-17:00", "sat 09:00-12:00"]


@pytest.mark.parametrize(
    "typed", ["mon 08:00-12:00, 13:00", "mon 08:00-12:00 except fri", "08:00-12:00 mon", ""]
)
def test_no_part_of_a_text_is_dropped(typed):
    with pytest.raises(BoothError, match="not a period"):
        check_periods([typed])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("mon-fri 9:00-5:00", "17:00 for the same day"),
        ("mon 9am-5pm", "24-hour"),
        ("08:00-18:00", "not a period"),
        ("t 08:00-18:00", "not a day"),
        ("mon 08:00-08:00", "ends as it starts"),
        ("mon 08:60-25:00", "outside"),
    ],
)
def test_unclear_periods_are_refused(typed, message):
    with pytest.raises(BoothError, match=message):
        parse_period(typed)


@given(st.sets(st.integers(0, 6), min_size=1), st.integers(0, 1439), st.integers(1, 1439))
def test_a_period_covers_exactly_its_minutes(days, start, length):
    end = (start + length) % 1440
    names = ",".join(NAMES[day] for day in days)
    text = f"{names} {start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"
    periods = check_periods([text])
    assert check_periods(periods) == periods
    covered = {(day * 1440 + start + step) % WEEK: day for day in days for step in range(length)}
    for day in range(7):
        for edge in (start - 1, start, end - 1, end, 0, 1439):
            minute = (day * 1440 + edge) % WEEK
            found = starting_days(periods, (MONDAY * 1440 + WEEK + minute) * 60 + 59)
            assert [(number - MONDAY) % 7 for number in found] == (
                [covered[minute]] if minute in covered else []
            )
