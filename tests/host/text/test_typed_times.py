import contextlib
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.errors import BoothError
from voicebooth_host.text.dates import DAY_FIRST, MONTH_FIRST, read_date
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import duration, read_duration

NOON = int(datetime.fromisoformat("2030-03-31 12:00+02:00").timestamp())  # the day that summer time starts
BERLIN = SiteTime({"time": NOON, "time_zone": "CET-1CEST,M3.5.0,M10.5.0/3"})
days = st.dates(date(2000, 1, 1), date(2060, 12, 31))


@given(days, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%A, %B %d, %Y", "%d-%b-%y"]))
def test_unambiguous_spellings(day, form):
    assert read_date(day.strftime(form)) == day


@given(days, st.sampled_from("/.-"))
def test_day_and_month_are_never_guessed(day, mark):
    for form, order in [("%d/%m/%Y", DAY_FIRST), ("%m/%d/%Y", MONTH_FIRST)]:
        text = day.strftime(form.replace("/", mark))
        assert read_date(text, order) == day
        if day.day > 12 or day.day == day.month:
            assert read_date(text) == day
        else:
            with pytest.raises(BoothError, match="day or the month"):
                read_date(text)


@pytest.mark.parametrize("text", ["2029", "March 2029", "25 March", "friday", "2029-02-30", "31/31/2029", ""])
def test_a_part_of_a_date_is_no_date(text):
    with pytest.raises(BoothError, match="not a date"):
        read_date(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("today", "2030-03-31 00:00+01:00"),
        ("Yesterday 5:30 pm", "2030-03-30 17:30+01:00"),
        ("tuesday", "2030-03-26 00:00+01:00"),
        ("Tues 9:15", "2030-03-26 09:15+01:00"),
        ("sat 08:00", "2030-03-30 08:00+01:00"),
        ("Friday at 5:30 pm", "2030-03-29 17:30+01:00"),
        ("sunday", "2030-03-31 00:00+01:00"),
        ("last Sunday", "2030-03-24 00:00+01:00"),
        ("08:00", "2030-03-31 08:00+02:00"),
        ("1h30m ago", "2030-03-31 10:30+02:00"),
        ("2030-01-05T09:15:20", "2030-01-05 09:15:20+01:00"),
        ("2030-01-05T09:15:20Z", "2030-01-05 09:15:20+00:00"),
        ("2030-01-05 09:15:20+03:00", "2030-01-05 09:15:20+03:00"),
        ("5 August 2030 9:00", "2030-08-05 09:00+02:00"),
        ("5-Oct-2030", "2030-10-05 00:00+02:00"),
    ],
)
def test_times_are_the_sites(typed, meant):
    assert BERLIN.read(typed) == datetime.fromisoformat(meant).timestamp()


@given(st.text() | st.text("0123456789:-/ tzhdmarch+"))
def test_anything_typed_is_a_time_or_a_refusal(text):
    with contextlib.suppress(BoothError):
        assert BERLIN.read(text, end_of_day=True) >= 0


def test_lengths_of_time():
    typed = ["90s", "45 mins", "1.5h", "2 hrs", "1 day 2h", "2w"]
    assert list(map(read_duration, typed)) == [90, 2700, 5400, 7200, 93600, 1209600]
    assert [duration(0), duration(3601), duration(90061)] == ["0 seconds", "1 hour", "1 day 1 hour"]
    for text in ("8", "2 months", "-1h", "h", "500ms"):
        with pytest.raises(BoothError):
            read_duration(text)
