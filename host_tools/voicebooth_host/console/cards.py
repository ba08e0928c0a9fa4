"""A person's cards."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.people import cards
from voicebooth_host.client import Client
from voicebooth_host.client.operations.cards import listen
from voicebooth_host.console.answers import answer, ask_the_page
from voicebooth_host.console.incoming import given


def routes(client: Client) -> Blueprint:
    api = Blueprint("cards", __name__)

    @api.post("/people/<person_id>/add_card")
    def add_card(person_id: str) -> ResponseReturnValue:
        return answer(cards.give(client, person_id, given("card", str), ask_the_page))

    @api.post("/people/<person_id>/remove_card")
    def remove_card(person_id: str) -> ResponseReturnValue:
        return answer(cards.remove(client, person_id, given("card", str)))

    @api.post("/people/<person_id>/lost_card")
    def lost_card(person_id: str) -> ResponseReturnValue:
        return answer(cards.mark_lost(client, person_id, given("card", str)))

    @api.post("/cards/listen")
    def shown_card() -> ResponseReturnValue:
        return {"card": listen(client, given("token", str))}

    return api
