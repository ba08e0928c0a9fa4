"""The page of all doors, on three simulated booths."""

import pytest
from playwright.sync_api import expect

from rigs.browser import visit
from rigs.three_doors import ThreeDoors
from voicebooth_host.client import Client
from voicebooth_host.console import Console


@pytest.mark.slow
def test_every_door_is_on_one_page_with_what_has_not_reached_it(browser, tmp_path):
    with ThreeDoors(tmp_path, by_cable=False) as site:
        site.run("groups grant staff front lab store")
        site.run("people add 7 'Ada Example' --groups staff --booth front")
        site.sims["store"].enter("7", "111222")
        site.sims["lab"].stop()
        with (
            Client(site.home, "front") as client,
            Console(client) as console,
            visit(browser, console.url("people/7")) as page,
        ):
            page.get_by_role("button", name="Disable").click()
            page.get_by_role("link", name="See all doors").click()
            lab = page.locator("section", has=page.get_by_role("heading", name="lab", exact=True))
            expect(lab).to_contain_text("Revocation not arrived 7 Ada Example: disabled")
            expect(page.get_by_role("row").filter(has_text="Refused")).to_contain_text("store")
            assert site.why("7", "front", "store") == ["disabled"] * 2

            page.get_by_role("button", name="Lock down all doors…").click()
            page.get_by_role("button", name="Lock down", exact=True).click()
            expect(lab).to_contain_text("the lockdown")
            site.switch_on("lab")
            expect(lab).to_contain_text("Up to date")
            expect(lab).to_contain_text("Lockdown")
            assert site.why("7", "lab") == ["disabled"]
