"""The list of people, and one person's page."""

from collections.abc import Callable, Mapping
from typing import cast

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from voicebooth.speech.evidence import THRESHOLD
from voicebooth_host.admin.log.logbook import Logbook
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people import changes
from voicebooth_host.admin.people.access import (
    access_lines,
    code_text,
    conflict_warnings,
    pass_text,
    why_refused,
)
from voicebooth_host.admin.people.cards import state_text
from voicebooth_host.admin.people.listing import damage_warnings
from voicebooth_host.admin.people.states import FILTERS, Wording, wording
from voicebooth_host.admin.whole_site.personal_data import from_every_booth
from voicebooth_host.client import Client
from voicebooth_host.client.operations import people
from voicebooth_host.console.answers import answer, ask_the_page
from voicebooth_host.console.incoming import given
from voicebooth_host.console.log import shown
from voicebooth_host.text.labels import capitalised

ROWS = 50
HISTORY = 200
_PLAIN_JOBS: dict[str, Callable[[Client, str], Outcome[Mapping[str, object]]]] = {
    "enable": changes.enable,
    "disable": changes.disable,
    "reset_voice": changes.reset_voice,
    "erase_voice": changes.erase_voice,
    "erase": changes.erase,
}


def routes(client: Client) -> Blueprint:
    api = Blueprint("people", __name__)

    @api.get("/people")
    def listing() -> ResponseReturnValue:
        search, after, state = (request.args.get(name, "") for name in ("search", "after", "state"))
        page = people.page(client, search, after, ROWS, FILTERS[state].states if state in FILTERS else ())
        rows = [{**person, "badge": _badge(person)} for person in page["people"]]
        return {**page, "people": rows, "damaged": damage_warnings(page["damaged"])}

    @api.get("/people/<person_id>")
    def one_person(person_id: str) -> ResponseReturnValue:
        person, book = people.get(client, person_id), Logbook(client)
        return {
            "person": {
                **person,
                "badge": _badge(person),
                "refusal_text": why_refused(person),
                "access": access_lines(client, person),
                "cards": _cards(person),
                "conflicts": conflict_warnings(person),
                "consent": capitalised(person["consent"]),
                "enrolled_on": book.time.text(person["enrolled_at"]),
                "code": code_text(person, book.time),
                "pass": capitalised(pass_text(person, book.time)),
            },
            "events": shown(book.page({"person": person["number"]}, HISTORY)[0]),
            "threshold": THRESHOLD,
        }

    @api.get("/people/<person_id>/data")
    def their_data(person_id: str) -> ResponseReturnValue:
        return dict(from_every_booth(client, person_id).result)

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

    @api.post("/people/<person_id>/<job>")
    def plain_job(person_id: str, job: str) -> ResponseReturnValue:
        if job not in _PLAIN_JOBS:
            abort(404, "The console has no such command.")
        return answer(_PLAIN_JOBS[job](client, person_id))

    return api


def _fields() -> people.Fields:
    return cast(people.Fields, given("fields", dict))  # the booth checks each one


def _cards(person: people.Person) -> list[dict[str, object]] | None:
    if "cards" not in person:
        return None
    return [{**card, "text": capitalised(state_text(card["state"]))} for card in person["cards"]]


def _badge(person: people.Summary) -> Wording:
    state = wording(person["state"])
    return {**state, "label": capitalised(state["label"])}
