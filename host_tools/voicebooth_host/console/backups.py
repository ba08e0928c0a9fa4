"""Backups that come and go through the browser."""

import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.backup.transfer import back_up, restore
from voicebooth_host.client import Client
from voicebooth_host.console.progress import RunningJobs

LARGEST_BACKUP = 2_000_000_000


def routes(client: Client, jobs: RunningJobs) -> Blueprint:
    api = Blueprint("backups", __name__)

    @api.post("/backup")
    def make_backup() -> ResponseReturnValue:
        with ExitStack() as cleanup, jobs.tracked("backup") as report:
            # Always the same place, so that a backup that was broken off goes on where it stopped.
            path = client.home.folder / "console-backup.vbk"
            saved = back_up(client, path, request.form["passphrase"], report)
            cleanup.callback(path.unlink, missing_ok=True)
            file = cleanup.enter_context(path.open("rb"))
            response = Response(iter(lambda: file.read(1 << 20), b""), mimetype="application/octet-stream")
            response.content_length = path.stat().st_size
            counts = {"people": saved.people, "voiceprints": saved.voiceprints, "damaged": len(saved.damaged)}
            response.headers["Backup-Summary"] = json.dumps(counts)
            response.call_on_close(cleanup.pop_all().close)
        return response

    @api.post("/restore")
    def restore_backup() -> ResponseReturnValue:
        request.max_content_length = LARGEST_BACKUP
        with TemporaryDirectory() as folder, jobs.tracked("restore") as report:
            path = Path(folder) / "backup"
            request.files["file"].save(path)
            return restore(client, path, request.form["passphrase"], report)

    return api
