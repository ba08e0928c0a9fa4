"""Importing a staff list in the console, in Chromium."""

import pytest
from playwright.sync_api import expect

from rigs.browser import click, go
from voicebooth_host.admin.people.listing import everyone

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.realtime]


@pytest.fixture
def preview(page, tmp_path):
    def show(text, encoding="utf-8"):
        (tmp_path / "staff.csv").write_text(text, encoding)
        go(page, "Backup", "Import and backup")
        page.get_by_label("Staff list").set_input_files(tmp_path / "staff.csv")
        click(page, "Show what will change")
        return page.get_by_role("region", name="Changes")

    return show


def test_each_answer_draws_the_preview_anew_and_that_is_what_is_applied(page, preview, sim_client):
    changes = preview("id;name;Koniec;Status\n7;Paweł Żak;03/04/2091;Urlop\n", "cp1250")
    expect(page.get_by_role("region", name="Problems")).to_contain_text("The column 'Koniec' holds dates")
    page.get_by_label("Meaning of Koniec").select_option("Last day")
    page.get_by_label("Dates such as").select_option("day-first")
    page.get_by_label("Someone who is “Urlop”").select_option("disabled")
    expect(changes).to_contain_text("enabled: no; last day: 2091-04-03")
    page.get_by_label("Dates such as").select_option("month-first")
    expect(changes).to_contain_text("last day: 2091-03-04")
    expect(changes).to_contain_text("Paweł Żak")
    page.get_by_label("Encoding").select_option("cp1252")
    expect(changes).to_contain_text("Pawe³")
    click(page, "Apply to 1 person")
    expect(page.get_by_text("Imported: 1 added")).to_be_visible()
    assert sim_client.call("people.get", id="7")["valid_until"] == "2091-03-04"
    expect(preview("id;name;Koniec;Status\n8;Bo;30/04/2091;Urlop\n")).to_contain_text("last day: 2091-04-30")


def test_leavers_are_shut_out_and_the_disabled_let_in_only_by_a_tick(page, preview, sim_client):
    for person_id, name, enabled in [("6", "Al", False), ("7", "Ada", False), ("8", "Bo", True)]:
        sim_client.call("people.add", id=person_id, fields={"name": name, "enabled": enabled}, pin="830417")
    changes = preview("id,name,status\n6,Al,Active\n7,Ada,Active\n")
    expect(page.get_by_text("will stay disabled: Al (6), Ada (7)")).to_be_visible()
    page.get_by_label("Let Ada (7) back in").check()
    expect(changes).to_contain_text("enabled: no -> yes")
    page.get_by_label("Disable those who are not in the file").check()
    expect(changes).to_contain_text("enabled: yes -> no")

    sim_client.call("people.change", id="7", fields={"valid_until": "2090-01-01"})
    click(page, "Apply to 2 people")
    expect(page.get_by_text("after the preview")).to_be_visible()
    assert [person["enabled"] for person in everyone(sim_client)] == [False, False, True]
    with page.expect_response("**/import/plan"):
        click(page, "Show what will change")
    click(page, "Apply to 2 people")
    expect(page.get_by_text("Imported: 0 added, 2 changed")).to_be_visible()
    assert [person["enabled"] for person in everyone(sim_client)] == [False, True, False]
