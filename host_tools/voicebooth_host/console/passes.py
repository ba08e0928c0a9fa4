"""Giving passes, and adding visitors."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.people import passes
from voicebooth_host.client import Client
from voicebooth_host.client.operations.people import Fields
from voicebooth_host.console.answers import answer, ask_the_page
from voicebooth_host.console.incoming import given


def routes(client: Client) -> Blueprint:
    api = Blueprint("passes", __name__)

    @api.post("/people/<person_id>/pass")
    def give_pass(person_id: str) -> ResponseReturnValue:
        return answer(passes.give(client, person_id, _times(), ask_the_page))

    @api.post("/people/<person_id>/end_pass")
    def end_pass(person_id: str) -> ResponseReturnValue:
        return answer(passes.end(client, person_id))

    @api.post("/visitors")
    def add_visitor() -> ResponseReturnValue:
        fields: Fields = {"name": given("name", str), "groups": given("groups", list)}
        outcome = passes.add_visitor(client, "", fields, _times())
        return answer(outcome) | {"text": passes.sentence(client, outcome.result)}

    return api


def _times() -> passes.Times:
    start, until, hours = (given(name, str) for name in ("start", "until", "hours"))
    return passes.Times(start, until, f"{hours}h" if hours and not until else "")
