"""Backups that come and go through the browser."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.backup import restoring
from voicebooth_host.admin.backup.contents import open_backup
from voicebooth_host.admin.backup.plan import Plan
from voicebooth_host.admin.backup.preview import preview
from voicebooth_host.admin.backup.saving import back_up
from voicebooth_host.admin.whole_site import replacement
from voicebooth_host.client import Client
from voicebooth_host.console.answers import answer
from voicebooth_host.console.progress import RunningJobs

LARGEST_BACKUP = 2_000_000_000
_MOST_WARNINGS = 20  # they travel in a header


def routes(client: Client, jobs: RunningJobs) -> Blueprint:
    api = Blueprint("backups", __name__)

    @api.post("/backup")
    def make_backup() -> ResponseReturnValue:
        with ExitStack() as cleanup, jobs.tracked("backup") as report:
            # Always the same place, so that a backup that was broken off goes on where it stopped.
            path = client.home.folder / "console-backup.vbk"
            path.unlink(missing_ok=True)
            saved, warnings = back_up(client, path, request.form["passphrase"], client.home.folder, report)
            cleanup.callback(path.unlink, missing_ok=True)
            file = cleanup.enter_context(path.open("rb"))
            response = Response(iter(lambda: file.read(1 << 20), b""), mimetype="application/octet-stream")
            response.content_length = path.stat().st_size
            summary = {
                **saved,
                "file": "",
                "damaged": len(saved["damaged"]),
                "warnings": warnings[-_MOST_WARNINGS:],
            }
            response.headers["Backup-Summary"] = json.dumps(summary)
            response.call_on_close(cleanup.pop_all().close)
        return response

    @contextmanager
    def uploaded_plan() -> Iterator[Plan]:
        request.max_content_length = LARGEST_BACKUP
        with TemporaryDirectory() as folder:
            path, form = Path(folder) / "That file", request.form
            request.files["file"].save(path)
            with open_backup(path, form["passphrase"]) as saved:
                yield replacement.plan_restore(client, saved, "replace" in form, "keep_settings" in form)

    @api.post("/restore/preview")
    def preview_restore() -> ResponseReturnValue:
        with uploaded_plan() as plan:
            return answer(preview(plan))

    @api.post("/restore")
    def restore_backup() -> ResponseReturnValue:
        with jobs.tracked("restore") as report, uploaded_plan() as plan:
            if plan.fingerprint != request.form["fingerprint"]:
                raise restoring.stale()
            return answer(replacement.restore(client, plan, report))

    return api
