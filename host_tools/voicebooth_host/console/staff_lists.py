"""Staff lists that come and go through the browser."""

import secrets

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from voicebooth.errors import STALE, BoothError
from voicebooth_host.admin.people import cards
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.admin.staff_lists import importing
from voicebooth_host.admin.staff_lists.choices import MEANINGS, Choices
from voicebooth_host.admin.staff_lists.describing import change_text, summary, widens
from voicebooth_host.admin.staff_lists.importing import Preview
from voicebooth_host.admin.staff_lists.plan import Wishes
from voicebooth_host.admin.staff_lists.writing import write_staff_list
from voicebooth_host.client import Client
from voicebooth_host.console.answers import answer
from voicebooth_host.console.incoming import given
from voicebooth_host.console.progress import RunningJobs
from voicebooth_host.text.decoding import OLD_ENCODINGS

MOST_ADDED_SHOWN = 500
_MOST_PREVIEWS = 4


def routes(client: Client, jobs: RunningJobs) -> Blueprint:
    api = Blueprint("staff_lists", __name__)
    previews: dict[str, Preview] = {}  # by ticket, so that Apply does what its own tab has shown

    @api.get("/people.xlsx")
    def export_people() -> ResponseReturnValue:
        workbook = write_staff_list(everyone(client), xlsx=True, cards=cards.for_export(client))
        return Response(workbook, mimetype="application/octet-stream")

    @api.post("/import/plan")
    def plan_import() -> ResponseReturnValue:
        shown = importing.preview(client, request.files["file"].read(), _choices(), _wishes())
        if shown.problems:
            return _reading(shown)
        ticket = secrets.token_hex(8)
        previews[ticket] = shown
        for old in list(previews)[:-_MOST_PREVIEWS]:
            previews.pop(old, None)
        return _reading(shown) | {"plan": _plan(shown) | {"ticket": ticket}}

    @api.post("/import/apply")
    def apply_import() -> ResponseReturnValue:
        ticket = given("ticket", str)
        if not (shown := previews.get(ticket)):
            raise BoothError(STALE, "This preview is out of date. Show what will change again.")
        with jobs.tracked("import") as report:
            done = importing.apply(client, shown, report)
        previews.pop(ticket, None)
        return answer(done) | {"pins": shown.pin_sheet().decode()}

    return api


def _named(prefix: str) -> dict[str, str]:
    return {
        name.removeprefix(prefix): value for name, value in request.form.items() if name.startswith(prefix)
    }


def _choices() -> Choices:
    return Choices(
        _named("column:"),
        {word: meaning == "enabled" for word, meaning in _named("status:").items()},
        request.form.get("date_order", ""),
        request.form.get("encoding", ""),
        request.form.get("sheet", ""),
        skip_without_id="skip_without_id" in request.form,
    )


def _wishes() -> Wishes:
    return Wishes("new_pins" in request.form, "disable_missing" in request.form, set(_named("enable:")))


def _reading(shown: Preview) -> dict[str, object]:
    staff = shown.staff
    return {
        "problems": [problem._asdict() for problem in shown.problems],
        "remarks": staff.warnings,
        "meanings": list(MEANINGS.items()),
        "columns": [
            {"heading": column.heading, "meaning": column.meaning, "examples": column.examples()}
            for column in staff.columns
        ],
        "statuses": list(staff.odd_statuses.items())[:50],
        "sheets": staff.sheets,
        "encoding": staff.encoding_note(),
        "encodings": list(OLD_ENCODINGS.items()),
    }


def _plan(shown: Preview) -> dict[str, object]:
    plan = shown.plan
    # Changes to people who are there already come first, and all of them: they are the ones to check.
    changed = sorted((one for one in plan.changes if one["action"] == "change"), key=widens, reverse=True)
    added = [one for one in plan.changes if one["action"] == "add"][:MOST_ADDED_SHOWN]
    return {
        "summary": summary(plan),
        "pending": len(plan.rows),
        "rows": [{**one, "text": change_text(one), "widens": widens(one)} for one in changed + added],
        "notes": shown.notes,
        "kept_out": plan.kept_disabled + plan.kept_erased,
    }
