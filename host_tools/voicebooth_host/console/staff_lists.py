"""Staff lists that come and go through the browser."""

from collections import Counter
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.admin.staff_lists import Roster, read_roster, write_roster
from voicebooth_host.admin.staff_lists.plan import change_text, plan_roster
from voicebooth_host.client import Client
from voicebooth_host.console.progress import RunningJobs

PLAN_ROWS = 500


def routes(client: Client, jobs: RunningJobs) -> Blueprint:
    api = Blueprint("staff_lists", __name__)

    @api.get("/people.xlsx")
    def export_people() -> ResponseReturnValue:
        return Response(write_roster(list(everyone(client)), xlsx=True), mimetype="application/octet-stream")

    @api.post("/import/plan")
    def plan_import() -> ResponseReturnValue:
        roster = _uploaded_roster()
        changes = plan_roster(everyone(client), roster).changes
        counts = Counter(change["action"] for change in changes)
        # Changes to people who are there already come first: they are the ones to check.
        shown = [change for action in ("change", "add") for change in changes if change["action"] == action]
        return {
            **{action: counts[action] for action in ("add", "change", "same")},
            "rows": [change | {"text": change_text(change)} for change in shown[:PLAN_ROWS]],
            "ignored": roster.ignored,
        }

    @api.post("/import/apply")
    def apply_import() -> ResponseReturnValue:
        plan = plan_roster(everyone(client), _uploaded_roster(), bool(request.form.get("give_pins")))
        with jobs.tracked("import") as report:
            done: dict[str, Any] = import_people(client, plan.rows, report)
        return done | {"unchanged": len(plan.changes) - len(plan.rows), "pins": plan.pin_sheet.decode()}

    return api


def _uploaded_roster() -> Roster:
    return read_roster(request.files["file"].read(), request.form.get("date_order", ""))
