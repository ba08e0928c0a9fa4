"""The booth's state, people, schedules and log, in the command line's wording."""

import os
import time
from typing import Any

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from voicebooth import events
from voicebooth.rules.person import unpack
from voicebooth.rules.pin_codes import generate_pin
from voicebooth.rules.schedules import parse_period
from voicebooth.speech.tables import Tables
from voicebooth_host.admin.log.logbook import Logbook, csv_of
from voicebooth_host.admin.people.personal_data import personal_data
from voicebooth_host.client import Client
from voicebooth_host.console.advice import Advice
from voicebooth_host.console.incoming import json_body
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import counted, door_state, standing
from voicebooth_host.text.zones import posix_rule

PEOPLE_ROWS = 50
HISTORY = 200
# The commands that pages may run as they are. Those of backup and sync carry keys, and stay out of a browser.
PASSED_ON = (
    "door",
    "alarms",
    "lockouts",
    "log",
    "people",
    "schedules",
    "holidays",
    "groups",
    "settings",
    "clock",
    "laptops",
)


def routes(client: Client) -> Blueprint:
    api = Blueprint("records", __name__)
    advice = Advice(client)

    @api.post("/booth/<topic>.<action>")
    def run_command(topic: str, action: str) -> ResponseReturnValue:
        if topic not in PASSED_ON:
            abort(404, "The console has no such command.")
        return client.call(f"{topic}.{action}", **json_body()) or {}

    @api.get("/status")
    def status() -> ResponseReturnValue:
        facts: dict[str, Any] = client.call("status")
        return facts | {"door_text": door_state(facts["door"]), "known_as": client.name}

    @api.post("/clock")
    def set_clock() -> ResponseReturnValue:
        if zone := json_body().get("zone"):
            client.call("settings.set", values={"time_zone": posix_rule(str(zone))})
        return dict(client.call("clock.set", time=round(time.time())))

    @api.get("/pin")
    def new_pin() -> ResponseReturnValue:
        return {"pin": generate_pin(os.urandom)}

    @api.get("/people")
    def people() -> ResponseReturnValue:
        search, after = request.args.get("search", ""), request.args.get("after", "")
        page: dict[str, Any] = client.call("people.list", search=search, after=after, limit=PEOPLE_ROWS)
        site_time = SiteTime(client.call("clock.get"))
        return page | {"people": [_with_standing(person, site_time) for person in unpack(page)]}

    @api.get("/people/<person_id>")
    def one_person(person_id: str) -> ResponseReturnValue:
        person, book = client.call("people.get", id=person_id), Logbook(client)
        wording = {
            "refusal_text": events.REASONS.get(person["refusal"], ""),
            "enrolled_on": book.time.text(person["enrolled_at"]),
            "pass_ends": book.time.text(person["pass_until"]) if person["pass_until"] > book.time.now else "",
        }
        return {
            "person": _with_standing(person, book.time) | wording,
            "entries": book.page(person=person["number"], limit=HISTORY)[0],
            "threshold": Tables.load().threshold,
        }

    @api.get("/people/<person_id>/data")
    def their_data(person_id: str) -> ResponseReturnValue:
        return personal_data(client, person_id)

    @api.get("/advice")
    def whom_to_enroll() -> ResponseReturnValue:
        unused = [
            notice
            | {
                "label": "Unused",
                "advice": f"Their voiceprint will be erased in {counted(notice['days_left'], 'day')}.",
            }
            for notice in client.call("retention.list")["notices"]
        ]
        return [person | {"label": "Voice"} for person in advice.people()] + unused

    @api.get("/schedules")
    def schedules() -> ResponseReturnValue:
        listed = client.call("schedules.list")["schedules"]
        return [one | {"spans": [parse_period(period) for period in one["periods"]]} for one in listed]

    @api.get("/log")
    def log() -> ResponseReturnValue:
        book = Logbook(client)
        limit, before = request.args.get("limit", 50, int), request.args.get("before", type=int)
        entries, older = book.page(limit=limit, before=before, **_filters(book))
        return {"entries": entries, "next": older, "last_seq": book.last_seq}

    @api.get("/log.csv")
    def log_csv() -> ResponseReturnValue:
        book = Logbook(client)
        # Read whole before answering, so that a broken link cannot pass for a short log.
        return Response(list(csv_of(book.entries(**_filters(book)))), mimetype="text/csv")

    return api


def _with_standing(person: dict[str, Any], site_time: SiteTime) -> dict[str, Any]:
    today = site_time.local(site_time.now).date().isoformat()
    return person | {"standing": standing(person, site_time.now, today)}


def _filters(book: Logbook) -> dict[str, Any]:
    typed = {name: request.args.get(name, "").strip() for name in ("person_id", "since", "until")}
    return book.filters(kinds=request.args.getlist("kinds"), **typed)
