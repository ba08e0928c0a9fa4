from pathlib import Path

import pytest
from playwright.sync_api import expect

from rigs.browser import click, go

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow, pytest.mark.realtime]
PIN = "739158"


def test_each_report_is_shown_and_exported(page, sim, sim_client):
    for person_id, name in (("1", "<b>Zoë</b>"), ("2", "=Bo")):
        sim_client.call("people.add", id=person_id, pin=PIN, fields={"name": name, "pin_only": True})
    assert sim.enter("1", PIN).admitted
    go(page, "Reports")
    expect(page.get_by_role("link", name="<b>Zoë</b>")).to_be_visible()
    page.get_by_label("Day").fill("2020-01-01")
    click(page, "Show")
    expect(page.get_by_text("0 people came in on 2020-01-01.")).to_be_visible()

    page.get_by_label("Report", exact=True).select_option("door")
    expect(page.get_by_text("Added at this door: any time.")).to_have_count(2)
    page.get_by_label("Report", exact=True).select_option("absent")
    page.reload()
    expect(page.get_by_text("1 person has not come for 30 days")).to_be_visible()
    with page.expect_download() as download:
        click(page, "Export CSV")
    assert download.value.suggested_filename == "absent-30.csv"
    assert Path(download.value.path()).read_text("utf-8").splitlines() == [
        "\ufeffID,Name,Last entry,State,Groups",
        "2,'=Bo,never,PIN only,",
    ]
