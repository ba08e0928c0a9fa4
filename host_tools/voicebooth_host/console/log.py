"""The log page."""

from collections.abc import Iterable

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from voicebooth_host.admin.log.logbook import Event, Logbook, Search, csv_of
from voicebooth_host.admin.log.sentences import detail_in_words
from voicebooth_host.client.operations import Booth, log
from voicebooth_host.text.labels import label


def routes(booth: Booth) -> Blueprint:
    api = Blueprint("log", __name__)

    @api.get("/log")
    def page() -> ResponseReturnValue:
        book = Logbook(booth)
        limit, before = request.args.get("limit", 50, int), request.args.get("before", type=int)
        events, older = book.page(book.filters(_search()), limit, before)
        return {"events": shown(events), "next": older, "last_seq": book.last_seq}

    @api.get("/log/length")
    def length() -> ResponseReturnValue:
        return {"last_seq": log.page(booth, {}, limit=1)["last_seq"]}

    @api.get("/log.csv")
    def export() -> ResponseReturnValue:
        book = Logbook(booth)
        # Read whole before answering, so that a broken link cannot pass for a short log.
        return Response(list(csv_of(book.events(book.filters(_search())))), mimetype="text/csv")

    @api.post("/log/verify")
    def verify() -> ResponseReturnValue:
        return dict(log.verify(booth))

    return api


def shown(events: Iterable[Event]) -> list[dict[str, object]]:
    return [
        {**event, "label": label(event["kind"]), "detail": detail_in_words(event["kind"], event["detail"])}
        for event in events
    ]


def _search() -> Search:
    person, since, until = (request.args.get(name, "").strip() for name in ("person", "since", "until"))
    return Search(person, request.args.getlist("kinds"), since, until)
