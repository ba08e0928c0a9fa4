import pytest
from playwright.sync_api import expect

from rigs.browser import chromium, visit
from voicebooth_host.console import Console


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def console(sim, sim_client, monkeypatch):
    monkeypatch.setattr("voicebooth_host.console.advice.SHARE_OF_THE_LINE", 1)  # always fresh
    with Console(sim_client, simulator=sim) as console:
        yield console


@pytest.fixture
def page(browser, console):
    with visit(browser, console.url()) as page:
        expect(page.get_by_role("heading", name="Overview")).to_be_visible()
        yield page
