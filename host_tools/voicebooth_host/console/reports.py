"""The reports page."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.reports.absence import A_MONTH, absence
from voicebooth_host.admin.reports.attendance import attendance
from voicebooth_host.admin.reports.door_access import door_access
from voicebooth_host.admin.reports.reach import whole_site
from voicebooth_host.admin.reports.report import Report, csv_of
from voicebooth_host.client import Client
from voicebooth_host.console.answers import answer


def routes(client: Client) -> Blueprint:
    api = Blueprint("reports", __name__)

    @api.get("/reports")
    def choices() -> ResponseReturnValue:
        client.open()
        with whole_site(client) as booths:
            return {"booths": [booth.name for booth in booths], "here": client.name, "days": A_MONTH}

    @api.get("/reports/<name>")
    def show(name: str) -> ResponseReturnValue:
        """With its CSV, so that the file is what the page shows, and comes with the same warnings."""
        outcome = make(name)
        return answer(outcome) | {"csv": "".join(csv_of(outcome.result))}

    def make(name: str) -> Outcome[Report]:
        with whole_site(client) as booths:
            if name == "day":
                return attendance(booths, request.args.get("day", ""))
            if name == "absent":
                return absence(booths, request.args.get("days", 0, int))
            if name == "door":
                return door_access(booths, request.args.get("door", ""))
        return abort(404, "There is no such report.")

    return api
