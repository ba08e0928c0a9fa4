from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.errors import BoothError
from voicebooth.rules.timezone import Zone, check_zone
from voicebooth_host.text.zones import published_rule, read_zone, zone_names


def unix(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


def test_every_zones_rule_agrees_with_zoneinfo_to_the_second():
    # Far enough ahead that zoneinfo has no listed changes left, even for Morocco. 2096 is a leap year.
    rules = dict(published_rule(name) for name in zone_names())
    changes = 0
    for rule, table in rules.items():
        zone = Zone(rule)

        def offset(moment, table=table):
            return datetime.fromtimestamp(moment, table).utcoffset().total_seconds()

        for day in range(unix(2095, 1, 1), unix(2098, 1, 1), 86400):
            moments = [day]
            if offset(day) != offset(day + 86400):
                changes += 1
                moments += [day + step + edge for step in range(900, 86401, 900) for edge in (-1, 0)]
            for moment in moments:
                assert zone.local(moment) - moment == offset(moment), (rule, moment)
    assert len(rules) > 60 and changes > 120


@pytest.mark.parametrize(
    ("rule", "moment", "hours"),
    [
        ("AAA0BBB,J60/0,J300", (2028, 2, 29, 12), 0),  # J never counts the leap day
        ("AAA0BBB,J60/0,J300", (2028, 3, 1, 12), 1),
        ("AAA0BBB,59/0,300", (2028, 2, 29, 12), 1),
        ("EST5EDT,0/0,J365/25", (2027, 12, 31, 23), -4),  # summer time all year
        ("EST5EDT,0/0,J365/25", (2028, 1, 1, 5), -4),
    ],
)
def test_rules_by_day_of_the_year(rule, moment, hours):
    assert Zone(rule).local(unix(*moment)) - unix(*moment) == hours * 3600


@pytest.mark.parametrize(
    "rule", ["", "Europe/Berlin", "CET", "CET-1CEST", "UTC25", "UTC0,M3.5.0,M10.5.0", "UTC1:2:3:4"]
)
def test_what_is_no_rule(rule):
    with pytest.raises(BoothError, match="not a POSIX"):
        Zone(rule)


@given(st.text("MJ0123456789.,/-+:", max_size=24))
def test_any_text_is_refused_or_gives_an_offset_within_a_day(changes):
    try:
        zone = Zone("CET-1CEST," + changes)
    except BoothError:
        return
    assert zone.local(unix(2027, 6, 1)) - unix(2027, 6, 1) in (3600, 7200)


@pytest.mark.parametrize("text", ["Europe/Berlin", " europe/berlin", "berlin", "CET-1CEST,M3.5.0,M10.5.0/3"])
def test_a_zone_is_named_as_people_name_it(text):
    assert read_zone(text).rule == "CET-1CEST,M3.5.0,M10.5.0/3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Europe/Berln", "Did you mean Europe/Berlin"),
        ("CET+1", "westwards"),
        ("EST-5", "westwards"),
        ("EEST+3", "westwards"),
        ("UTC2", "ahead of UTC or behind"),
        ("../zones", "no time zone"),
    ],
)
def test_an_unclear_zone_is_refused(text, message):
    with pytest.raises(BoothError, match=message):
        read_zone(text)


def test_a_zone_that_no_rule_describes_is_refused(monkeypatch):
    monkeypatch.setattr("time.time", lambda: unix(2024, 1, 1))  # Morocco's clocks went back for Ramadan
    with pytest.raises(BoothError, match=r"No yearly rule.*UTC\+01:00,"):
        read_zone("Africa/Casablanca")


@pytest.mark.parametrize(
    ("text", "hours", "name", "warned"),
    [
        ("UTC+2", 2, "", True),
        ("GMT -03:30", -3.5, "", True),
        ("utc", 0, "", False),
        ("EST", -5, "", True),
        ("Etc/GMT+2", -2, "", True),
        ("São Paulo", -3, "America/Sao_Paulo", False),
        ("W. Europe Standard Time", 1, "Europe/Berlin", False),
        ("JST-9", 9, "", False),
    ],
)
def test_a_zone_is_taken_as_people_write_it(text, hours, name, warned):
    zone = read_zone(text)
    assert (Zone(zone.rule).standard_offset / 3600, zone.name, bool(zone.warnings)) == (hours, name, warned)
    assert check_zone(zone.rule) == zone.rule


def test_the_booth_takes_every_published_rule_with_its_meaning():
    for rule in {published_rule(name)[0] for name in zone_names()}:
        assert Zone(check_zone(rule)).local(unix(2027, 7, 1)) == Zone(rule).local(unix(2027, 7, 1))
