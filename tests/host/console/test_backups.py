"""Backup and restore in the console show what the command line shows."""

import pytest
from playwright.sync_api import expect

from rigs.backups import back_up
from rigs.browser import click, go

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

SECRET = "a long passphrase"


def test_a_restore_is_previewed_and_applies_only_what_was_shown(page, sim_client, tmp_path):
    sim_client.call("settings.set", values={"mode": "id_and_voice"})
    sim_client.call("people.add", id="1")
    back_up(sim_client, tmp_path / "site.vbk", SECRET)
    sim_client.call("settings.set", values={"mode": None})
    sim_client.call("people.remove", id="1")
    go(page, "Backup", "Import and backup")
    page.get_by_label("Backup file").set_input_files(tmp_path / "site.vbk")
    page.get_by_label("The backup's passphrase").fill(SECRET)
    restore = page.get_by_role("button", name="Restore", exact=True)

    click(page, "Preview the restore")
    expect(page.get_by_text("becomes ID and voice, with no PIN")).to_be_visible()
    expect(page.get_by_text("not brought back: 1")).to_be_visible()
    sim_client.call("settings.set", values={"unlock_seconds": 1})
    restore.click()
    expect(page.get_by_text("has changed since the preview")).to_be_visible()
    assert sim_client.call("status")["mode"] == "pin_and_voice"

    page.get_by_label("Keep this booth's settings").check()
    expect(restore).to_be_hidden()
    page.get_by_label("Keep this booth's settings").uncheck()
    click(page, "Preview the restore")
    restore.click()
    expect(page.get_by_text("Settings put back: entry needs, unlock seconds")).to_be_visible()
    expect(page.get_by_text("cloned speech")).to_be_visible()


def test_an_incomplete_backup_is_named_so(page, sim, sim_client):
    sim_client.call("people.add", id="1")
    for file in sim.folder.glob("booth/records-*/tables/people*/1"):
        file.unlink()
    go(page, "Backup", "Import and backup")
    for label in ("Passphrase", "Passphrase again"):
        page.get_by_label(label, exact=True).fill(SECRET)
    with page.expect_download() as download:
        click(page, "Back up")
    assert download.value.suggested_filename.endswith(".incomplete.vbk")
    expect(page.get_by_text("the record of ID 1")).to_be_visible()
