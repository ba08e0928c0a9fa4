from hypothesis import given
from hypothesis import strategies as st

from voicebooth.rules.overlap import common_periods, covers
from voicebooth.rules.schedules import starting_days

PERIOD = st.builds(
    lambda days, start, length: f"{days} {start:02d}:00-{(start + length - 1) % 24 + 1:02d}:00",
    st.sampled_from(["mon", "tue", "mon-fri", "sun-mon", "daily"]),
    st.integers(0, 23),
    st.integers(1, 23),
)
PERIODS = st.lists(PERIOD, min_size=1, max_size=3)


def hours(periods):
    """Each open hour of a week, with the day whose holiday would close it."""
    return {(hour, day) for hour in range(24, 192) for day in starting_days(periods, hour * 3600)}


@given(PERIODS, PERIODS)
def test_the_common_periods_are_exactly_the_hours_of_both(first, second):
    common = common_periods([first, second])
    assert hours(common) == hours(first) & hours(second)
    assert covers(first, common) and covers(second, common)
    assert not covers(first, second) or hours(second) <= hours(first)
