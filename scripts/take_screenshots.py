"""Photographs the console and the booth page, on a simulator whose people have the synthetic voices.

python -m scripts.take_screenshots              the two pictures in docs/images
python -m scripts.take_screenshots --all DIR    every page, at desktop and phone width
"""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from rigs.browser import DESKTOP, PHONE, chromium, click, say, visit
from voicebooth_host.admin.enrollment.guide import guide
from voicebooth_host.client import Client
from voicebooth_host.console import Console
from voicebooth_host.simulator import Simulator, SyntheticVoice

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FOR_THE_README = {"width": 1200, "height": 1020}
PIN = "739184"
VOICES = {"0042": "alto", "0107": "bass", "0215": "soprano"}
PAGES = ("", "people", "people/0042", "enroll/0042", "schedules", "log", "data", "settings", "booth")


def furnish(simulator: Simulator, client: Client) -> None:
    client.call("settings.set", values={"name": "Example door", "unlock_seconds": 20})
    client.call("schedules.set", name="office", periods=["mon-fri 08:00-18:00", "sat 09:00-13:00"])
    client.call("schedules.set", name="nights", periods=["mon-fri 22:00-06:00"])
    client.call("holidays.set", date="01-01", name="New Year")
    client.call("people.add", id="0300", pin=PIN, fields={"name": "Visitor Example", "schedule": "office"})
    for person_id, voice in VOICES.items():
        client.call("people.add", id=person_id, pin=PIN, fields={"name": f"{voice.title()} Example"})
        simulator.voice = SyntheticVoice(voice)
        for _ in guide(client, person_id):
            pass
    for person_id, voice in [("0107", "bass"), ("0042", "tenor"), ("0215", "soprano"), ("9999", "tenor")]:
        if simulator.enter(person_id, PIN, SyntheticVoice(voice)).admitted:
            simulator.push("door_open")


def enter(page: Page) -> None:
    page.get_by_label("Who answers").select_option(VOICES["0042"])
    page.keyboard.type(f"0042#{PIN}#")
    expect(page.get_by_text("Verified, thank you")).to_be_visible()
    expect(page.get_by_text("Unlocked")).to_be_visible()


def photograph(page: Page, path: Path, whole: bool = False) -> None:
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    page.wait_for_timeout(900)  # for the first polls, and for what moves to stop
    page.screenshot(path=path, full_page=whole)


def photograph_all(browser: Browser, console: Console, folder: Path) -> None:
    for size, viewport in {"desktop": DESKTOP, "phone": PHONE}.items():
        for name in PAGES:
            with visit(browser, console.url(name), viewport=viewport) as page:
                photograph(page, folder / f"{size}-{name.replace('/', '-') or 'overview'}.png", whole=True)
        for name, opener in {"people": "Add a person", "schedules": "Edit…"}.items():
            with visit(browser, console.url(name), viewport=viewport) as page:
                click(page, opener)
                photograph(page, folder / f"{size}-{name}-dialog.png")
        with visit(browser, console.url("enroll/0300"), viewport=viewport) as page:
            page.get_by_label("has read this, and agrees").check()
            click(page, "Start")
            expect(page.get_by_text("Say, in your usual voice")).to_be_visible()
            for take in range(2):
                say(page, SyntheticVoice("tenor")(page.locator(".phrase").inner_text().split()))
                expect(page.locator("ol .badge")).to_have_count(take + 1)
            photograph(page, folder / f"{size}-enrolling.png")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--all", type=Path, metavar="DIR")
    everything = parser.parse_args().all
    with tempfile.TemporaryDirectory() as state, Simulator(state, fast=True) as simulator:
        client = simulator.client()
        furnish(simulator, client)
        with Console(client, simulator=simulator) as console, chromium() as browser:
            with visit(browser, console.url("booth"), viewport=FOR_THE_README) as page:
                enter(page)
                photograph(page, (everything or IMAGES) / "booth.png")
                simulator.push("door_open")
                click(page, "Overview")
                photograph(page, (everything or IMAGES) / "console.png")
            if everything:
                photograph_all(browser, console, everything)


if __name__ == "__main__":
    main()
