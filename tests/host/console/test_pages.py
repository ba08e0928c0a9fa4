"""The console and the booth page in Chromium, with the real firmware behind them."""

import queue
import re
import webbrowser

import numpy as np
import pytest
from playwright.sync_api import expect

from rigs import voices
from rigs.browser import PHONE, click, go, say, visit
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.console import Console
from voicebooth_host.simulator import Simulator

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

PIN = "739184"
MARKUP = '<img src=x onerror="alert(1)"> Example'


@pytest.mark.realtime
def test_add_enroll_enter_and_find_it_in_the_log(browser, tmp_path):
    enrolling, entering = voices.enrolling("tenor"), voices.entering("tenor")
    with (
        Simulator(tmp_path) as sim,
        Console(sim.client(), simulator=sim) as console,
        visit(browser, console.url("booth")) as page,
    ):
        click(page, "Add a person")
        page.get_by_label("Name").fill("Zoë Example")
        page.get_by_label("ID", exact=True).fill("0042")
        page.get_by_label("PIN", exact=True).fill(PIN)
        click(page, "Add")

        page.get_by_label("has read this, and agrees").check()
        click(page, "Start")
        takes, enrolled = page.locator("ol li:has(.badge)"), page.get_by_text("The voiceprint is stored")
        cue = page.get_by_text("Say, in your usual voice")
        while expect(cue.or_(enrolled)).to_be_visible() or not enrolled.is_visible():
            given = takes.count()
            say(page, enrolling(page.locator(".phrase").inner_text().split()))
            expect(takes).to_have_count(given + 1)

        click(page, "Try the door")
        expect(page.get_by_text("Locked", exact=True)).to_be_visible()
        page.keyboard.type(f"0042#{PIN}#")
        cue, verdict = page.get_by_text("Now say"), page.get_by_text(re.compile("^(Admitted|Refused)$"))
        while expect(cue.or_(verdict).first).to_be_visible() or not verdict.is_visible():
            say(page, entering(page.locator(".screen p").inner_text().split()))
            expect(cue).to_be_hidden()
        expect(verdict).to_have_text("Admitted", timeout=1000)
        expect(page.get_by_role("img", name="Energy in each channel")).to_be_visible()
        assert [state for _, state in sim.timeline()][:2] == [False, True]

        page.keyboard.type("9#111222#*")
        expect(page.get_by_text("Nobody has that ID.")).to_be_visible()
        expect(page.get_by_role("img", name="Energy in each channel")).to_be_hidden()

        go(page, "Log")
        entry = page.get_by_role("row").filter(has_text="Admitted")
        entry.get_by_role("link", name="Zoë Example").click()
        expect(page.get_by_role("img", name="1 try, 1 admitted")).to_be_visible()


@pytest.mark.realtime
def test_the_meter_follows_the_microphone_and_a_clipped_take_is_not_kept(page, console, sim_client):
    sim_client.call("people.add", id="7")
    page.goto(console.url("enroll/7"))
    page.get_by_label("has read this, and agrees").check()
    click(page, "Start")
    expect(page.get_by_text("Say, in your usual voice")).to_be_visible()
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "-70")
    say(page, np.sign(np.sin(np.arange(40_000) / 30)))
    page.wait_for_selector("[role=meter]:is([aria-valuenow='0'], [aria-valuenow='-1'])")
    expect(page.get_by_role("listitem").filter(has_text="Not kept")).to_contain_text("clipped")
    expect(page.get_by_text("0 of 10 phrases")).to_be_visible()


def test_the_booths_switches_move_the_door_and_raise_alarms(page, sim):
    go(page, "Booth")
    click(page, "Open")
    expect(page.get_by_text("The door is locked.")).to_be_visible()
    click(page, "Force")
    expect(page.locator(".doorway.open")).to_be_visible()
    expect(page.get_by_text("Siren")).to_be_visible()
    expect(page.locator(".door .badge")).to_have_text("Open")
    click(page, "Close")
    page.get_by_label("Fire alarm").check()
    expect(page.locator(".doorway.released")).to_be_visible()
    page.get_by_label("Fire alarm").uncheck()
    expect(page.locator(".doorway.released")).to_be_hidden()
    click(page, "Exit button")
    sim.wait_for(lambda: [state for _, state in sim.timeline()].count(True) == 2)

    click(page, "See alarms")
    page.get_by_role("listitem").filter(has_text="Forced").get_by_role("button", name="Acknowledge").click()
    expect(page.get_by_text("All is well")).to_be_visible()
    assert not sim.outputs()["alarm"]


def test_door_state_is_live_and_never_stale(page, sim, sim_client):
    state = page.locator(".door-state strong")
    click(page, "Lock down…")
    click(page, "Lock down")
    expect(state).to_have_text("Lockdown")
    sim_client.call("door.lockdown", on=False)
    expect(state).to_have_text("Locked")
    sim_client.patience = 0
    sim.stop()
    expect(state).to_have_text("Unknown")


def test_the_focus_survives_a_redraw_and_one_press_too_many_does_not_unlock(page, sim, sim_client):
    sim_client.call("door.lockdown", on=True)
    page.get_by_role("button", name="Lift lockdown").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Unlock…")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    assert len(sim.timeline()) == 1
    click(page, "Unlock")
    sim.wait_for(lambda: len(sim.timeline()) > 1)


def test_someone_who_keeps_failing_is_pointed_out_and_can_enroll_again(page, sim, sim_client):
    number = sim_client.call("people.add", id="7", pin=PIN, fields={"name": "Ada Example"})["number"]
    for _ in range(3):
        sim.in_booth(lambda: sim.booth.audit.write("refused", "voice_mismatch", number, score=-2.0))
    advice = page.get_by_text("did not match in 3 of the last 3 tries")
    expect(page.get_by_role("row").filter(has_text="The voice did not match.")).to_have_count(3)
    click(page, "Ada Example")
    expect(page.get_by_role("img", name="3 tries, 0 admitted")).to_be_visible()
    expect(advice).to_be_visible()
    click(page, "Enroll again")
    page.get_by_label("Synthetic voice: bass").check()
    page.get_by_label("has read this, and agrees").check()
    click(page, "Start")
    expect(page.get_by_text("The voiceprint is stored")).to_be_visible()
    go(page, "Overview")
    expect(page.get_by_text("All is well")).to_be_visible()


def test_adding_and_finding_a_person_by_keyboard_alone(page, sim_client):
    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(40):
            if target.evaluate("(element) => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError("Tab never reached it")

    tab_to(page.get_by_role("button", name="Add a person"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name")).to_be_focused()
    for text, key in [(MARKUP, "Tab"), ("0042", "Tab"), ("1234", "Enter")]:
        page.keyboard.type(text)
        page.keyboard.press(key)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("PIN")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(f"{PIN}\n")
    expect(page.get_by_role("heading", name="Enroll a voice")).to_be_visible()

    import_people(
        sim_client,
        [{"id": f"00{number:04}", "name": "Other Example"} for number in range(42)]
        + [{"id": f"0000{number:04}", "name": "Other Example"} for number in range(20)],
    )
    tab_to(page.get_by_role("navigation").get_by_role("link", name="People"))
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(50)
    tab_to(page.get_by_label("Search"))
    page.keyboard.type("img")
    expect(page.locator("tbody a")).to_have_text([MARKUP])


def test_changing_and_erasing_a_person(page, sim_client):
    sim_client.call("people.add", id="7", pin=PIN, fields={"name": "Ada Example"})
    go(page, "People")
    click(page, "Ada Example")
    click(page, "Edit…")
    page.get_by_label("Last day").fill("2031-05-04")
    sim_client.call("people.change", id="7", fields={"name": "Ada Renamed"})
    click(page, "Save")
    expect(page.get_by_role("heading", name="Ada Renamed")).to_be_visible()
    click(page, "Disable")
    expect(page.get_by_text("They would be refused now")).to_be_visible()
    person = sim_client.call("people.get", id="7")
    assert (person["valid_until"], person["enabled"]) == ("2031-05-04", False)

    with page.expect_download() as download:
        click(page, "Export their data")
    assert "Ada Renamed" in download.value.path().read_text()
    click(page, "Erase this person…")
    expect(page.get_by_role("dialog")).to_be_visible()
    click(page, "Erase for good")
    expect(page.get_by_text("Nobody yet")).to_be_visible()


def test_the_schedule_editor_saves_an_overnight_period(page, sim_client):
    go(page, "Schedules")
    click(page, "New schedule")
    page.get_by_label("Name").fill("Nights")
    page.get_by_label("From").fill("22:00")
    page.get_by_label("To", exact=True).fill("06:00")
    page.locator(".days").get_by_text("Sun").click()
    expect(page.locator("dialog .week rect")).to_have_count(12)
    click(page, "Save")
    expect(page.get_by_role("heading", name="nights")).to_be_visible()
    assert sim_client.call("schedules.list")["schedules"][0]["periods"] == ["mon-fri,sun 22:00-06:00"]


def test_settings_are_saved(page, sim_client):
    go(page, "Settings")
    page.get_by_label("Unlock seconds").fill("9")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Doors: saved.")).to_be_visible()
    assert sim_client.call("settings.get")["unlock_seconds"] == 9


def test_import_then_back_up_then_restore_onto_another_booth(page, browser, tmp_path):
    staff = tmp_path / "staff.csv"
    staff.write_text("ID;Name;Valid until\n0042;Zoë Example;03/04/2031\n", "utf-8")
    go(page, "Backup", "Import and backup")
    page.get_by_label("Staff list").set_input_files(staff)
    click(page, "Show what will change")
    page.get_by_label("Dates such as").select_option("day-first")
    click(page, "Show what will change")
    with page.expect_download() as pins:
        click(page, "Apply to 1 person")
    assert "Zoë Example" in pins.value.path().read_text("utf-8")

    for label in ("Passphrase", "Passphrase again"):
        page.get_by_label(label, exact=True).fill("a long passphrase")
    with page.expect_download() as backup:
        click(page, "Back up")
    expect(page.get_by_text("Saved and checked: 1 person")).to_be_visible()

    with Simulator(tmp_path / "new") as new, Console(client := new.client()) as console:
        with visit(browser, console.url("data")) as other:
            other.get_by_label("Backup file").set_input_files(backup.value.path())
            for passphrase, answer in [
                ("not the passphrase", "passphrase"),
                ("a long passphrase", "takes the place"),
            ]:
                other.get_by_label("The backup's passphrase").fill(passphrase)
                click(other, "Preview the restore")
                expect(other.locator(".notice").first).to_contain_text(answer)
            other.get_by_role("button", name="Restore", exact=True).click()
            expect(other.get_by_text("1 added")).to_be_visible()
        assert client.call("people.get", id="0042")["valid_until"] == "2031-04-03"


def test_every_page_fits_a_phone_and_labels_its_controls(browser, console, sim_client):
    sim_client.call("people.add", id="123456789012", fields={"name": "W" * 80})
    sim_client.call("schedules.set", name="w" * 64, periods=["daily 00:00-24:00"])
    names = ["", "people", "people/123456789012", "enroll/123456789012", "schedules", "log", "data"]
    for name in [*names, "settings", "booth"]:
        with visit(browser, console.url(name), viewport=PHONE) as page:
            expect(page.get_by_role("heading", level=1)).not_to_have_text("This page cannot be shown")
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name
            unlabelled = "(controls) => controls.filter((one) => !one.labels.length && !one.ariaLabel).length"
            assert page.locator("input, select").evaluate_all(unlabelled) == 0, name


def test_the_browser_is_started_with_a_link_that_works_once(browser, console, monkeypatch):
    opened = queue.SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    console.open_in_browser("people")
    link = opened.get()
    for heading in ("People", "This page cannot be shown"):
        with visit(browser, link) as page:
            expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def test_without_the_token_the_page_says_what_to_do(browser, console):
    with visit(browser, console.url().partition("?")[0]) as page:
        expect(page.get_by_role("main")).to_contain_text("Open the link that the console printed")
