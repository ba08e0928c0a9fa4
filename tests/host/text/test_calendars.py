from datetime import date

import pytest

from voicebooth.errors import BoothError
from voicebooth_host.text.calendars import read_calendar

TODAY = date(2030, 6, 1)


def calendar(*events):
    lines = [line for event in events for line in ["BEGIN:VEVENT", *event.split("|"), "END:VEVENT"]]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR", ""]).encode()


def test_whole_days_are_read_however_they_are_written():
    data = calendar(
        "UID:1|SUMMARY:Past|DTSTART;VALUE=DATE:20300101",
        "UID:2|SUMMARY:Break\\, summer|DTSTART;VALUE=DATE:20300805|DTEND;VALUE=DATE:20300807",
        "UID:3|SUMMARY:Fête|DTSTART:20300714",
        "UID:4|SUMMARY:Timed|DTSTART;TZID=Europe/Berlin:20301003T000000|DURATION:P1D",
        "UID:5|SUMMARY:In UTC|DTSTART:20301031T230000Z|DTEND:20301101T230000Z",
        "UID:6|SUMMARY:Same day|DTSTART;VALUE=DATE:20300714|DTEND;VALUE=DATE:20300714",
    )
    assert read_calendar(b"\xef\xbb\xbf" + data, TODAY) == (
        {
            "2030-07-14": "Fête / Same day",
            "2030-08-05": "Break, summer",
            "2030-08-06": "Break, summer",
            "2030-10-03": "Timed",
            "2030-11-01": "In UTC",
        },
        [],
    )


def test_repeating_events_are_worked_out_for_some_years():
    rule = "RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH|EXDATE;VALUE=DATE:20311127"
    days, warnings = read_calendar(calendar(f"SUMMARY:Thanks|DTSTART;VALUE=DATE:20201126|{rule}"), TODAY)
    assert list(days) == ["2030-11-28", "2032-11-25", "2033-11-24"]
    assert warnings == ["Events that repeat are entered up to the end of 2033: Thanks."]


def test_what_is_no_holiday_is_named():
    days, warnings = read_calendar(
        calendar(
            "UID:1|SUMMARY:Closed|DTSTART;VALUE=DATE:20301225",
            "UID:2|SUMMARY:Meeting|DTSTART:20301001T090000|DTEND:20301001T100000",
            "UID:3|SUMMARY:Halloween|DESCRIPTION:Observance|DTSTART;VALUE=DATE:20301031",
            "UID:4|SUMMARY:Outing|STATUS:CANCELLED|DTSTART;VALUE=DATE:20301101",
        ),
        TODAY,
    )
    assert list(days) == ["2030-12-25"]
    assert [warning.split(": ")[1] for warning in warnings] == ["Meeting.", "Halloween.", "Outing."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"id,name\n", "not a calendar"),
        (calendar(), "no whole-day event"),
        (calendar("DTSTART;VALUE=DATE:20301225")[:-15], "cut short"),
        (calendar("DTSTART;VALUE=DATE:20301325"), "damaged"),
        (calendar("SUMMARY:No start"), "damaged"),
        (calendar("DTSTART:20000101T000000|RRULE:FREQ=SECONDLY"), "repeat secondly"),
        (calendar("DTSTART;VALUE=DATE:20300101|DTEND;VALUE=DATE:20990101"), "over 1,000 days"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BoothError, match=cause):
        read_calendar(data, TODAY)
