"""The list of people, and one person's page."""

from collections.abc import Callable, Mapping
from typing import cast

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from voicebooth import events
from voicebooth.speech.tables import Tables
from voicebooth_host.admin.log.logbook import Logbook
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people import changes
from voicebooth_host.admin.people.access import access_lines, conflict_warnings
from voicebooth_host.admin.people.listing import damage_warnings
from voicebooth_host.admin.people.personal_data import personal_data
from voicebooth_host.client import Client
from voicebooth_host.client.operations import clock, people
from voicebooth_host.console.answers import answer, ask_the_page
from voicebooth_host.console.incoming import given
from voicebooth_host.console.log import shown
from voicebooth_host.text.labels import capitalised
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import standing

ROWS = 50
HISTORY = 200
_PLAIN_JOBS: dict[str, Callable[[Client, str], Outcome[Mapping[str, object]]]] = {
    "enable": changes.enable,
    "disable": changes.disable,
    "end_pass": changes.end_pass,
    "reset_voice": changes.reset_voice,
    "erase_voice": changes.erase_voice,
    "erase": changes.erase,
}


def routes(client: Client) -> Blueprint:
    api = Blueprint("people", __name__)

    @api.get("/people")
    def listing() -> ResponseReturnValue:
        page = people.page(client, request.args.get("search", ""), request.args.get("after", ""), ROWS)
        time = SiteTime(clock.get(client))
        rows = [{**person, "state": _state(person, time)} for person in page["people"]]
        return {**page, "people": rows, "damaged": damage_warnings(page["damaged"])}

    @api.get("/people/<person_id>")
    def one_person(person_id: str) -> ResponseReturnValue:
        person, book = people.get(client, person_id), Logbook(client)
        return {
            "person": {
                **person,
                "state": _state(person, book.time),
                "refusal_text": events.REASONS.get(person["refusal"], ""),
                "access": access_lines(client, person),
                "conflicts": conflict_warnings(person),
                "consent": capitalised(person["consent"]),
                "enrolled_on": book.time.text(person["enrolled_at"]),
                "pass_ends": book.time.text(person["pass_until"]) * (person["pass_until"] > book.time.now),
            },
            "events": shown(book.page({"person": person["number"]}, HISTORY)[0]),
            "threshold": Tables.load().threshold,
        }

    @api.get("/people/<person_id>/data")
    def their_data(person_id: str) -> ResponseReturnValue:
        return dict(personal_data(client, person_id))

    @api.get("/pin")
    def new_pin() -> ResponseReturnValue:
        return {"pin": changes.new_pin()}

    @api.post("/people")
    def add() -> ResponseReturnValue:
        return answer(changes.add(client, given("id", str), _fields(), given("pin", str)))

    @api.post("/people/<person_id>/edit")
    def edit(person_id: str) -> ResponseReturnValue:
        return answer(changes.edit(client, person_id, _fields(), ask_the_page))

    @api.post("/people/<person_id>/pin")
    def set_pin(person_id: str) -> ResponseReturnValue:
        return answer(changes.set_pin(client, person_id, given("pin", str), given("duress", bool)))

    @api.post("/people/<person_id>/pass")
    def give_pass(person_id: str) -> ResponseReturnValue:
        return answer(changes.give_pass(client, person_id, given("hours", int) * 3600))

    @api.post("/people/<person_id>/<job>")
    def plain_job(person_id: str, job: str) -> ResponseReturnValue:
        if job not in _PLAIN_JOBS:
            abort(404, "The console has no such command.")
        return answer(_PLAIN_JOBS[job](client, person_id))

    return api


def _fields() -> people.Fields:
    return cast(people.Fields, given("fields", dict))  # the booth checks each one


def _state(person: people.Summary, time: SiteTime) -> dict[str, str]:
    words = standing(person, time.now, time.today)
    tone = (
        "bad" if words == "disabled" else "good" if words in ("enrolled", "PIN only", "on a pass") else "warn"
    )
    return {"label": capitalised(words), "tone": tone}
