from datetime import UTC, datetime, timedelta

import pytest

from tests.host.cli.running import data, error, run


def site_text(moment):
    return f"{datetime.fromtimestamp(moment, UTC) + timedelta(hours=9):%Y-%m-%d %H:%M}"


def test_a_visitor_is_added_in_one_step_and_gets_in_until_the_pass_is_ended(booth):
    visitor = data("people", "visitor", "Ana Guest", "2h")
    assert visitor["pass_until"] - visitor["pass_from"] == 7200 and visitor["state"] == "on_pass"
    assert booth.enter(visitor["id"], visitor["pin"]).admitted
    run("people", "pass", visitor["id"], "--end")
    assert data("people", "show", visitor["id"])["state"] == "pass_ended"


def test_a_pass_is_timed_by_the_sites_clocks(booth):
    run("clock", "zone", "Tokyo")
    run("people", "add", "1")
    day = datetime.fromisoformat(data("clock")["local"]).date() + timedelta(days=1)
    for start, until, expected in [
        ("tomorrow 9am", "17:30", (f"{day} 09:00", f"{day} 17:30")),
        (str(day), str(day), (f"{day} 00:00", f"{day + timedelta(days=1)} 00:00")),
        (f"{day}T00:00Z", f"{day} 15:00", (f"{day} 09:00", f"{day} 15:00")),
    ]:
        person = data("people", "pass", "1", "--from", start, "--until", until)
        assert (site_text(person["pass_from"]), site_text(person["pass_until"])) == expected
    assert (
        f"from {day} 00:00 until {day} 08:00" in run("people", "pass", "1", "8h", "--from", "tomorrow").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "either a length"), (["90m"], "whole hours"), (["--until", "2020-01-01"], "ended already")],
)
def test_a_visitor_without_a_sound_end_is_refused(booth, arguments, message):
    assert message in error("people", "visitor", "Ana Guest", *arguments)
    assert data("status")["people"] == 0


def test_the_admin_is_told_what_a_pass_takes_away_and_what_it_does_not_give(booth):
    run("people", "add", "1", "--pin-only")
    run("people", "disable", "1")
    warnings = " ".join(run("people", "pass", "1", "8h").stderr.split())
    assert "ends when the pass does" in warnings and "The person is disabled" in warnings
