"""Cards, from the console."""

import pytest
from playwright.sync_api import expect

from rigs.browser import click, go

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow, pytest.mark.realtime]


def test_a_card_is_learned_opens_the_door_and_is_marked_lost(page, sim, sim_client):
    sim_client.call("people.add", id="42", pin="739184", fields={"name": "Ann", "pin_only": True})
    go(page, "People")
    click(page, "Ann")
    with page.expect_response("**/cards/listen"):
        click(page, "Add a card…")
    sim.show_card("8106606")
    expect(page.get_by_label("Card number")).to_have_value("123:45678")
    click(page, "Add the card")
    expect(page.get_by_text("In use")).to_be_visible()

    go(page, "Booth")
    page.get_by_label("Who answers").select_option(index=1)
    page.get_by_label("Card at the reader").press_sequentially("123,45678")
    with page.expect_response("**/sim/card"):
        page.keyboard.press("Enter")
    page.keyboard.type("739184#")
    expect(page.get_by_text("Admitted", exact=True)).to_be_visible()

    go(page, "People")
    click(page, "Ann")
    click(page, "Mark as lost: 123:45678")
    expect(page.get_by_role("button", name="Found again")).to_be_visible()
    assert sim_client.call("cards.get", card="123:45678")["state"] == "lost"
