"""The page of all doors: how each is, what has not reached it, and one log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flask import Blueprint
from flask.typing import ResponseReturnValue

from voicebooth.errors import BoothError
from voicebooth_host.admin import alarms, door
from voicebooth_host.admin.log.logbook import Search
from voicebooth_host.admin.log.merged import Logbooks
from voicebooth_host.admin.whole_site import orders, overview
from voicebooth_host.admin.whole_site.reach import every_booth
from voicebooth_host.client import Client
from voicebooth_host.console.incoming import given
from voicebooth_host.console.log import shown

_LATEST = 50


def routes(client: Client, untold: Callable[[], list[str]]) -> Blueprint:
    api = Blueprint("doors", __name__)

    @contextmanager
    def site() -> Iterator[list[Client]]:
        with suppress(BoothError):  # the others may answer all the same
            client.open()
        with every_booth(client.home, client if client.name else None) as clients:
            yield clients

    @api.get("/doors")
    def all_doors() -> ResponseReturnValue:
        with site() as clients:
            failures, warnings = overview.bring_up_to_date(clients)
            states = overview.of_each(clients, failures)
            live = [one for one in clients if any(s.overview and s.name == one.name for s in states)]
            events = list(Logbooks(live, Search(), warnings.append).read(_LATEST)) if live else []
        return {
            "doors": [_shown(state, state.name == client.name) for state in states],
            "events": shown(reversed(events)),
            "warnings": untold() + warnings,
        }

    @api.post("/doors/lockdown")
    def lockdown() -> ResponseReturnValue:
        with site() as clients:
            outcome = (orders.lock_down if given("on", bool) else orders.end_lockdown)(clients)
        return {**outcome.result[1], "warnings": list(outcome.warnings)}

    return api


def _shown(state: overview.BoothState, is_here: bool) -> dict[str, object]:
    shown: dict[str, object] = {
        "name": state.name,
        "here": is_here,
        "silent": state.is_silent,
        "waiting": state.waiting,
    }
    if not state.overview:
        return {**shown, "last_reached": overview.laptop_time(state.waiting["last_reached"])}
    now, named, concerns = state.overview
    return {
        **shown,
        "door": {**door.wording(now["door"], now["alarms"]), "lockdown": now["door"]["lockdown"]},
        "people": now["people"],
        "alarms": [{**alarm, **alarms.wording(alarm)} for alarm in named],
        "concerns": [concern["text"] for concern in concerns if concern["topic"] != "lockdown"],
    }
