from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from voicebooth.errors import BoothError
from voicebooth_host.text.validity import read_limit


def berlin(moment):
    return datetime.fromtimestamp(moment, ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    "typed",
    [
        "2027-11-25 15:00",
        "2027-11-25T15:00:00.000",
        "25.11.2027, 15.00 Uhr",
        "11/25/27 3:00:00\N{NARROW NO-BREAK SPACE}PM",
        "25 Nov 2027 at 3pm",
        "25. Nov. 2027 um 15 Uhr",
        "25 novembre 2027 15h00",
        "Thu Nov 25 15:00:00 2027",
        "Thu Nov 25 2027 09:00:00 GMT-0500 (Eastern Standard Time)",
        "2027-11-25T14:00:00Z",
        "2027-11-25 19:30:00+05:30",
        "2027-11-25 14:00:00+00",
        "2027/11/25 06:00:00 PST",
        "20271125140000.0Z",
        "46716.625",
        "1827151200",
        "/Date(1827151200000)/",
        "134716248000000000",
    ],
)
def test_a_time_of_day_is_kept_in_site_time(typed):
    assert read_limit(typed, True, berlin) == read_limit(typed, False, berlin) == "2027-11-25 15:00"


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("", "", ""),
        ("25 11 2027", "2027-11-25", "2027-11-25"),
        ("25 de marzo de 2027", "2027-03-25", "2027-03-25"),
        ("2027年3月5日", "2027-03-05", "2027-03-05"),
        ("3/15/98", "1998-03-15", "1998-03-15"),
        ("15-MAR-75", "1975-03-15", "1975-03-15"),
        ("2027-11-25 00:00", "2027-11-25", "2027-11-24"),
        ("2027-11-25 23:59", "2027-11-25 23:59", "2027-11-25"),
    ],
)
def test_whole_days(typed, first, last):
    assert (read_limit(typed, False, berlin), read_limit(typed, True, berlin)) == (first, last)


@pytest.mark.parametrize(
    "typed", ["2027-11-25 25:00", "2027-11-25 15", "25 Nov 2027 15", "15:00", "2027-11-25 15:00 IST"]
)
def test_a_time_that_is_not_understood_is_never_dropped(typed):
    with pytest.raises(BoothError, match="not a date"):
        read_limit(typed, True, berlin)
