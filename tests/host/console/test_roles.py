"""Laptops and their roles, in the browser."""

import pytest
from playwright.sync_api import expect

from rigs.browser import click, go

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow, pytest.mark.realtime]


def test_an_owner_adds_a_laptop_and_changes_its_role(page, sim_client):
    go(page, "Settings")
    page.get_by_role("button", name="Add a laptop…").click()
    page.get_by_role("dialog").get_by_label("Name").fill("desk")
    page.get_by_label("Fingerprint").fill("AB" * 32)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("voicebooth laptops join ")
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Role…").click()
    page.get_by_role("dialog").get_by_label("Role").select_option("reception")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_role("row", name="desk")).to_contain_text("Reception")
    assert sim_client.call("laptops.list")["laptops"][0]["role"] == "reception"


def test_reception_is_offered_only_what_it_may_do(page, sim, sim_client):
    sim.in_booth(lambda: sim.booth.link.laptops.trust("office", b"the owner who stays"))
    expect(page.get_by_role("button", name="Lock down…")).to_be_visible()
    sim_client.call("laptops.set_role", name="laptop", role="reception")
    expect(page.get_by_role("button", name="Lock down…")).to_be_hidden()
    expect(page.get_by_role("button", name="Unlock…")).to_be_visible()
    expect(page.get_by_role("link", name="Backup")).to_be_hidden()
    go(page, "People")
    expect(page.get_by_role("button", name="Add a visitor")).to_be_visible()
    expect(page.get_by_role("button", name="Add a person")).to_be_hidden()


def test_reception_issues_codes_to_all_and_to_one(page, sim, sim_client):
    sim_client.call("people.add", id="7", fields={"name": "Ann"})
    sim.in_booth(lambda: sim.booth.link.laptops.trust("office", b"the owner who stays"))
    sim_client.call("laptops.set_role", name="laptop", role="reception")
    go(page, "People")
    click(page, "Enrollment codes")
    expect(page.get_by_role("dialog")).to_be_visible()
    with page.expect_download() as download:
        click(page, "Issue")
    assert "Ann" in download.value.path().read_text(encoding="utf-8")
    expect(page.get_by_role("dialog", name="1 code issued")).to_be_visible()
    click(page, "Done")
    click(page, "Ann")
    click(page, "Cancel the code")
    expect(page.get_by_text("Enrollment code: good until")).to_be_hidden()
    click(page, "Issue a code…")
    click(page, "Issue")
    code = page.get_by_role("dialog", name="1 code issued").locator("code").last.inner_text()
    assert sim.in_booth(lambda: sim.booth.enrollment_codes.is_code(sim.booth.people.require("7"), code))
