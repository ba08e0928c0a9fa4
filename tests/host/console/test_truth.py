"""The console says what is so, and does what was meant."""

import csv
import re
import time

import pytest
from playwright.sync_api import expect

from rigs.browser import click, go, say, visit
from rigs.voices import enrolling
from voicebooth_host.admin import vocabulary
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.audio.word_sets import shipped_words

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

PIN = "739184"
CODE = re.compile(r"\b[a-z]+_[a-z_]+\b")


@pytest.fixture
def add(sim_client):
    return lambda id, name, **fields: sim_client.call(
        "people.add", id=id, pin=PIN, fields={"name": name, **fields}
    )


def open_page(page, address, heading):
    page.evaluate("(address) => (location.hash = address)", f"#/{address}")
    expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()


def start_enrolling(page, person_id):
    open_page(page, f"enroll/{person_id}", "Enroll a voice")
    page.get_by_label("has read this, and agrees").check()
    click(page, "Start")


def test_a_forced_or_open_door_is_never_shown_as_locked(page, sim, sim_client):
    state = page.locator(".door-state")

    def shows(title, tone):
        expect(state.locator("strong")).to_have_text(title)
        expect(state).to_have_class(f"door-state {tone}")

    shows("Locked", "good")
    sim.set_input("door_open", True)
    shows("Forced open", "bad")
    click(page, "Acknowledge")
    expect(page.get_by_text("Acknowledged, but it stays listed")).to_be_visible()
    expect(page.get_by_role("listitem").filter(has_text="Forced")).to_contain_text("acknowledged")
    shows("Forced open", "bad")
    sim.set_input("door_open", False)
    shows("Locked", "good")

    sim_client.call("settings.set", values={"held_open_seconds": 5})
    sim_client.call("door.unlock")
    sim.set_input("door_open", True)
    shows("Open", "warn")
    shows("Open too long", "bad")


def test_the_hold_can_be_ended_whatever_else_releases_the_door(page, sim, sim_client):
    sim_client.call("door.hold_open", minutes=30)
    for name, cause in [("exit_button", "(exit)"), ("fire", "(fire)")]:
        sim.set_input(name, True)
        expect(page.locator(".door-state")).to_contain_text(cause)
        expect(page.get_by_role("button", name="End the hold")).to_be_visible()
    click(page, "End the hold")
    expect(page.get_by_role("button", name="Hold open…")).to_be_visible()
    assert sim_client.call("status")["door"]["hold_seconds"] == 0


@pytest.mark.parametrize("counted", [True, False], ids=["mouse", "touch"])
def test_a_double_click_is_one_act(page, add, sim_client, counted):
    """A mouse numbers its clicks, and a finger may not."""

    def double_click(name, replaced):
        button = page.get_by_role("button", name=name, exact=True).first
        expect(button).to_be_enabled()
        button.hover()
        page.clock.pause_at(time.time() + 1)  # however slowly the page redraws, the clicks are a moment apart
        for count in (1, 2 if counted else 1):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(replaced).to_be_visible()
        page.clock.resume()

    add("7", "Ada Example")
    page.clock.install()
    open_page(page, "people/7", "Ada Example")
    with page.expect_request("**/disable"):
        double_click("Disable", page.get_by_role("button", name="Enable"))
    sim_client.call("door.lockdown", on=True)
    go(page, "Overview")
    double_click("Lift lockdown", page.get_by_role("button", name="Unlock…"))
    expect(page.get_by_role("button", name="Unlock…")).to_be_enabled()
    assert page.locator("dialog").count() == 0
    assert not sim_client.call("people.get", id="7")["enabled"]


def test_the_second_click_of_a_pair_ticks_no_box_in_the_dialog_that_the_first_opened(page, add):
    add("7", "Ada Example")
    open_page(page, "people/7", "Ada Example")
    click(page, "Edit…")
    box = page.get_by_label("PIN only")
    box.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert not box.is_checked()
    box.check()


@pytest.mark.realtime
def test_each_tab_acts_on_its_own_enrollment(page, browser, console, add, sim_client):
    add("7", "Ada Example")
    add("8", "Bob Example")
    cue = "Say, in your usual voice"
    start_enrolling(page, "7")
    expect(page.get_by_text(cue)).to_be_visible()
    with visit(browser, console.url()) as second:
        expect(second.get_by_role("heading", name="Overview")).to_be_visible()
        start_enrolling(second, "8")
        expect(second.get_by_text("Ada Example (7) is being enrolled in another tab")).to_be_visible()
        say(page, enrolling("alto")(page.locator(".phrase").inner_text().split()))
        expect(page.get_by_text("1 of 10 phrases")).to_be_visible()

        start_enrolling(second, "7")
        expect(page.get_by_text("started again in another tab")).to_be_visible()
        page.close()
        say(second, enrolling("alto")(second.locator(".phrase").inner_text().split()))
        expect(second.get_by_text("1 of 10 phrases")).to_be_visible()
    assert not sim_client.call("people.get", id="8")["enrolled"]


def test_a_refused_microphone_is_asked_for_again(page, add):
    refuse_once = """() => {
      const allow = navigator.mediaDevices.getUserMedia;
      window.allowed = false;
      navigator.mediaDevices.getUserMedia = async () => {
        navigator.mediaDevices.getUserMedia = () => ((window.allowed = true), allow());
        throw new DOMException("Permission denied", "NotAllowedError");
      };
      window.allow = () => (navigator.mediaDevices.getUserMedia = allow);
    }"""
    go(page, "Booth")
    page.evaluate(refuse_once)
    page.keyboard.press("1")
    expect(page.get_by_text("The browser gave no microphone")).to_be_visible()
    assert not page.evaluate("allowed")
    page.keyboard.press("*")
    expect(page.get_by_role("meter")).to_be_visible()
    page.wait_for_function("() => allowed")

    add("7", "Ada Example")
    page.evaluate("allow()")
    page.evaluate(refuse_once)
    start_enrolling(page, "7")
    expect(page.locator("form").get_by_text("The browser gave no microphone")).to_be_visible()
    click(page, "Start")
    expect(page.get_by_text("Say, in your usual voice")).to_be_visible()


def test_the_log_exports_what_its_form_says_and_keeps_its_filters(page, add):
    add("7", "Ada Example")
    add("8", "Bob Example")
    go(page, "Log")
    page.get_by_label("Name or ID").fill("ada")
    page.get_by_label("Event").select_option("person_added")
    with page.expect_download() as download:
        click(page, "Export CSV")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["id"], row["kind"]) for row in rows] == [("7", "person_added")]

    click(page, "Ada Example")
    expect(page.get_by_role("heading", name="Ada Example")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_label("Name or ID")).to_have_value("ada")
        expect(page.get_by_label("Event")).to_have_value("person_added")
        expect(page.locator("tbody tr")).to_have_count(1)


def test_an_unknown_door_and_a_second_holiday_are_warned_of(page, sim_client):
    sim_client.call("holidays.set", date="2031-12-25", name="Christmas")
    go(page, "Schedules")
    click(page, "Grant…")
    page.get_by_label("Group", exact=True).fill("staff")
    page.get_by_label("Door", exact=True).fill("lba")
    click(page, "Grant")
    expect(page.get_by_text("knows no booth called lba")).to_be_visible()
    click(page, "Add…")
    page.get_by_label("Name").fill("Stocktaking")
    page.get_by_label("Date").fill("2031-12-25")
    click(page, "Add")
    expect(page.get_by_text("takes the place of Christmas")).to_be_visible()


def test_holidays_are_imported_after_a_preview(page, sim_client, tmp_path):
    day = f"{time.gmtime().tm_year + 1}0501"
    event = f"BEGIN:VEVENT\nUID:1\nDTSTART;VALUE=DATE:{day}\nSUMMARY:May Day\nEND:VEVENT"
    (tmp_path / "days.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n")
    go(page, "Schedules")
    click(page, "Import…")
    page.get_by_label("Calendar file").set_input_files(tmp_path / "days.ics")
    click(page, "Show the days")
    expect(page.get_by_role("dialog")).to_contain_text("May Day")
    assert sim_client.call("holidays.list")["holidays"] == []
    click(page, "Add 1 holiday")
    expect(page.get_by_role("main")).to_contain_text("May Day")


def test_a_person_is_shown_with_the_hours_of_their_groups(page, add, sim_client):
    sim_client.call("schedules.set", name="office", periods=["mon-fri 08:00-18:00"])
    sim_client.call("groups.name_door", door="front")
    sim_client.call("groups.grant", name="staff", door="front", schedule="office")
    add("7", "Ada Example", groups=["staff"])
    open_page(page, "people/7", "Ada Example")
    expect(
        page.get_by_text("front: office (mon-fri 08:00-18:00; not on holidays), as one of staff")
    ).to_be_visible()
    assert "any time" not in page.get_by_role("main").inner_text().lower()


def test_a_disabling_warns_that_other_booths_do_not_know(page, add, sim, sim_client):
    sim_client.home.remember("lab", b"lab")
    sim_client.home.rename(sim_client.name, "front")
    sim_client.name = "front"
    add("7", "Ada Example")
    open_page(page, "people/7", "Ada Example")
    click(page, "Disable")
    expect(page.get_by_text("1 revocation has not reached lab (7 Ada Example: disabled)")).to_be_visible()


def test_a_drifted_clock_is_pointed_out_and_setting_it_keeps_unsaved_edits(page, sim):
    sim.clock.offset = 7230
    drift = page.get_by_text("2 hours ahead of this laptop's")
    expect(drift).to_be_visible()
    go(page, "Settings")
    expect(drift).to_be_visible()
    page.get_by_label("Unlock seconds").fill("9")
    click(page, "Set time and zone…")
    page.get_by_label("The site's time zone").select_option("Asia/Tokyo")
    click(page, "Set")
    expect(page.get_by_text("before what the booth has already seen")).to_be_visible()
    click(page, "Do it anyway")
    expect(page.get_by_role("main").get_by_text("UTC+09:00")).to_be_visible()
    expect(drift).to_be_hidden()
    expect(page.get_by_label("Unlock seconds")).to_have_value("9")


def test_no_code_reaches_the_screen(page, add, sim, sim_client):
    add("7", "Ada Example", pin_only=True, extra_time=True, valid_until="2090-01-01")
    sim_client.call("people.set_pin", id="7", pin="594031", duress=True)
    sim.enter("7", PIN)
    sim_client.call(
        "settings.set", values={"held_open_seconds": 5, "mode": "id_and_voice", "key_beeps": False}
    )
    sim_client.call("door.hold_open", minutes=1)
    sim.in_booth(lambda: [sim.booth.alarms.set("held_open", present) for present in (True, False)])
    pages = {
        "log": "Log",
        "": "Overview",
        "people": "People",
        "people/7": "Ada Example",
        "settings": "Settings",
    }
    for address, heading in pages.items():
        open_page(page, address, heading)
        assert CODE.findall(page.locator("body").inner_text()) == [], address


def test_the_last_phrase_agrees_with_its_verdict_after_a_cancelled_enrollment(page, enroll, sim, add):
    enroll("7", PIN, enrolling("bass"))
    sim.enter("7", PIN, enrolling("bass"))
    start_enrolling(page, "7")
    click(page, "Cancel")
    go(page, "Booth")
    expect(page.get_by_text("Voice score")).to_be_visible()
    expect(page.locator("figure.picture").or_(page.get_by_text("will be drawn here"))).to_be_visible()
    expect(page.get_by_text("No phrase was compared")).to_be_hidden()


def test_each_duress_pin_is_a_live_alarm_with_who_and_when(page, add, sim, sim_client):
    alarms = page.get_by_role("listitem").filter(has_text="A duress PIN was typed")
    for count, (person_id, name) in enumerate([("7", "Ada Example"), ("8", "Bob Example")], 1):
        add(person_id, name, pin_only=True)
        sim_client.call("people.set_pin", id=person_id, pin="594031", duress=True)
        sim.enter(person_id, "594031")
        expect(alarms).to_have_count(count)
        expect(alarms.filter(has_text=name)).to_contain_text(
            re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d · active")
        )
    alarms.first.get_by_role("button", name="Acknowledge").dblclick(delay=150)
    expect(alarms).to_have_count(1)
    expect(alarms.get_by_role("button", name="Acknowledge")).to_be_enabled()
    assert len(sim_client.call("alarms.list")["alarms"]) == 1


def shown_everywhere(page, label, reason):
    open_page(page, "people/7", "Ada Example")
    expect(page.locator("header .badge.bad")).to_have_text(label)
    expect(page.get_by_text("They would be refused now")).to_contain_text(reason)
    go(page, "Overview")
    expect(page.get_by_text("1 person cannot get in")).to_be_visible()
    click(page, "List them")
    expect(page.get_by_role("row").filter(has_text="Ada Example").locator(".badge.bad")).to_have_text(label)


def test_removing_the_last_group_warns_first_and_then_shows(page, add, sim_client):
    sim_client.call("groups.name_door", door="front")
    sim_client.call("groups.grant", name="staff", door="front")
    add("7", "Ada Example", groups=["staff"], pin_only=True)
    open_page(page, "people/7", "Ada Example")
    click(page, "Edit…")
    page.get_by_label("Groups").fill("")
    for answer in ("Go back", "Do it anyway"):
        click(page, "Save")
        expect(page.get_by_role("dialog").get_by_text("This shuts out Ada Example (7)")).to_be_visible()
        assert sim_client.call("people.get", id="7")["groups"] == ["staff"]
        click(page, answer)
    shown_everywhere(page, "No door here", "None of the person's groups")


def test_a_change_of_vocabulary_shows_who_must_enroll_again(page, enroll, sim_client):
    enroll("7", PIN, enrolling("bass"), "Ada Example")
    expect(page.get_by_role("link", name="Can get in")).to_contain_text("1")
    words = shipped_words("sentences")
    proposal = vocabulary.propose(sim_client, words)
    assert "1 person must enroll again" in vocabulary.consequence(proposal)
    vocabulary.install(sim_client, words, proposal["missing"], lambda done, total: None)
    shown_everywhere(page, "Must enroll again", "other words")


def test_the_unenrolled_are_counted_listed_and_paged(page, add, sim_client):
    rows = [{"id": f"{100 + n}", "name": "Some Example", "pin": PIN, "pin_only": n < 3} for n in range(120)]
    import_people(sim_client, rows)
    expect(page.get_by_text("117 people cannot get in: voice not enrolled")).to_be_visible()
    click(page, "List them")
    expect(page.get_by_text("117 found")).to_be_visible()
    page.get_by_label("Show").select_option("Everyone")
    page.get_by_label("Search").fill("example")
    page.reload()
    for first in ("150", "200"):
        click(page, "Next")
        expect(page.locator("tbody code").first).to_have_text(first)
    expect(page.locator("tbody tr")).to_have_count(20)
    expect(page.get_by_text("120 found")).to_be_visible()


def test_an_expired_person_is_not_green(page, add):
    add("7", "Ada Example", pin_only=True, valid_until="2020-01-01")
    go(page, "People")
    expect(page.locator("tbody .badge.warn")).to_have_text("Expired")
