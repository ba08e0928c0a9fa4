"""Visitors, duress, office hours and the clock, from the console."""

import time

import pytest
from playwright.sync_api import expect

from rigs.browser import click, go

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow, pytest.mark.realtime]


def test_a_visitor_gets_in_with_what_the_page_shows(page, sim):
    go(page, "People")
    click(page, "Add a visitor")
    page.get_by_label("Name", exact=True).fill("Ana Guest")
    page.get_by_role("dialog").get_by_role("button", name="Add").click()
    shown = page.get_by_role("dialog", name="Hand these over now").locator("code")
    expect(shown).to_have_count(2)
    assert sim.enter(*shown.all_inner_texts()).admitted
    click(page, "Done")
    click(page, "End the pass")
    expect(page.get_by_text("pass has ended").first).to_be_visible()


def test_each_duress_alarm_is_acknowledged_by_itself(page, sim, sim_client):
    for person_id, name in [("1", "Ana"), ("2", "Ben")]:
        sim_client.call("people.add", id=person_id, pin="739184", fields={"name": name, "pin_only": True})
        sim_client.call("people.set_pin", id=person_id, pin="8352", duress=True)
        sim.enter(person_id, "8352")
    alarms = page.locator(".items li", has_text="duress PIN")
    expect(alarms).to_contain_text(["active", "active"])
    alarms.filter(has_text="Ana").get_by_role("button", name="Acknowledge").click()
    expect(alarms).to_have_count(1)
    expect(alarms).to_contain_text("Ben")


def test_office_hours_can_be_called_off_before_they_begin_and_resumed(page, sim_client):
    sim_client.call("schedules.set", name="office", periods=["daily 00:00-24:00"])
    sim_client.call("settings.set", values={"office_hours": "office"})
    click(page, "Stay locked today")
    expect(page.locator(".door-state")).to_contain_text("Office hours are ended for today")
    click(page, "Resume office hours")
    expect(page.get_by_role("button", name="Stay locked today")).to_be_visible()


def test_the_page_asks_before_it_turns_the_clock_back(page, sim, sim_client):
    sim_client.call("clock.set", time=round(time.time()) + 400 * 86400)
    click(page, "Set the clock")
    expect(page.get_by_role("dialog")).to_contain_text("before what the booth has already seen")
    click(page, "Do it anyway")
    expect(page.get_by_role("button", name="Set the clock")).to_have_count(0)
    assert sim_client.call("clock.get")["time"] < time.time() + 60
