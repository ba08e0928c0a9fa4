"""Issuing and cancelling enrollment codes."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.enrollment import codes
from voicebooth_host.admin.enrollment.sheet import as_html
from voicebooth_host.client import Client
from voicebooth_host.console.answers import answer
from voicebooth_host.console.incoming import given


def routes(client: Client) -> Blueprint:
    api = Blueprint("codes", __name__)

    @api.post("/codes")
    def issue_to_all() -> ResponseReturnValue:
        outcome = codes.issue_to_all(client, given("group", str), _length(), renew=given("again", bool))
        return answer(outcome) | {"sheet": as_html(outcome.result)}

    @api.post("/people/<person_id>/code")
    def issue(person_id: str) -> ResponseReturnValue:
        outcome = codes.issue(client, [person_id], _length(), replace=given("replace", bool))
        return answer(outcome) | {"sheet": as_html(outcome.result)}

    @api.post("/people/<person_id>/cancel_code")
    def cancel(person_id: str) -> ResponseReturnValue:
        return answer(codes.cancel(client, [person_id]))

    return api


def _length() -> str:
    return f"{given('days', int)}d"
