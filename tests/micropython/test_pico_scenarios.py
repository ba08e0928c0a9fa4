"""A day at a Pico booth, with synthetic voices, under MicroPython with `machine` faked."""

import json

import pytest

from tests.micropython.fittings import BOARD
from tests.micropython.interpreters import run_with_ulab
from voicebooth import settings, ticks

pytestmark = pytest.mark.slow


def run_day(flash, voices, first_tick):
    return json.loads(run_with_ulab(BOARD / "a_day.py", flash, voices, first_tick))


@pytest.fixture(scope="module")
def day(flash, voices):
    return run_day(flash, voices, 0)


def test_people_enroll_at_the_booth_in_under_90_seconds(day):
    for name in ("tenor", "alto"):
        assert day[f"enrolled {name}"]["state"] == "done"
        assert "silence" not in day[f"enrolled {name}"]["hints"]
        assert day[f"enrolled {name}"]["ms"] < 90_000


@pytest.mark.parametrize("visit", ["member", "other member", "member after the wait"])
def test_a_member_gets_one_pulse_of_the_relay_also_after_a_power_cut(day, visit):
    assert day[visit]["admitted"]
    assert day[visit]["spoken"][-1] == "verified"
    released, locked = day[visit]["lock"]
    assert locked - released == pytest.approx(settings.defaults()["unlock_seconds"] * 1000, abs=20)


@pytest.mark.parametrize("visit", ["stranger", "replay", "wrong PIN"])
def test_a_refusal_takes_three_phrases_and_leaves_the_relay_still(day, visit):
    assert not day[visit]["admitted"]
    assert day[visit]["phrases"] == 3
    assert day[visit]["spoken"][-1] == "not_verified"
    assert day[visit]["lock"] == []


@pytest.mark.parametrize("visit", ["locked out", "locked out after the power cut"])
def test_three_failures_lock_the_id_out(day, visit):
    assert (day[visit]["spoken"], day[visit]["lock"]) == (["locked_out"], [])


def test_the_log_has_it_all_and_the_watchdog_was_fed(day):
    assert [day["log"].count(kind) for kind in ("started", "enrolled", "admitted", "fault")] == [2, 2, 3, 0]
    assert day["longest watchdog hunger"] < 1000


def test_nothing_changes_when_the_ticks_wrap_while_the_booth_listens(day, flash, voices):
    released, _ = day["member"]["lock"]
    assert run_day(flash, voices, ticks.PERIOD - (released - 1000)) == day
