"""Puts the console's parts together, and serves them on loopback."""

import logging
import mimetypes
import socket
import threading
import webbrowser
from typing import TYPE_CHECKING, Self

from flask import Flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.serving import make_server

from voicebooth import errors, events
from voicebooth_host.admin.people.states import FILTERS
from voicebooth_host.client import Client
from voicebooth_host.console import (
    backups,
    booth_page,
    cards,
    codes,
    doors,
    enrolling,
    log,
    overview,
    passes,
    people,
    reports,
    rules,
    settings,
    staff_lists,
)
from voicebooth_host.console.courier import Courier
from voicebooth_host.console.guard import LOOPBACK, Tokens, guard
from voicebooth_host.console.progress import RunningJobs
from voicebooth_host.simulator.voices import SYNTHETIC
from voicebooth_host.text.labels import capitalised, label, with_settings_labelled

if TYPE_CHECKING:
    from voicebooth_host.simulator import Simulator

LARGEST_REQUEST = 25_000_000


def make_app(
    client: Client, tokens: Tokens, simulator: "Simulator | None" = None, courier: Courier | None = None
) -> Flask:
    # Windows takes this from its registry, where it is often wrong, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_url_path="")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.json.sort_keys = False  # type: ignore[attr-defined]  # pages show facts in the order given
    guard(app, tokens)
    courier = courier or Courier(client)
    courier.attach(app)
    jobs = RunningJobs()
    parts = [
        *(page.routes(client) for page in (overview, people, cards, passes, codes, rules, log, settings)),
        enrolling.routes(client, simulator),
        reports.routes(client),
        jobs.routes(),
        doors.routes(client, courier.warnings),
        staff_lists.routes(client, jobs),
        backups.routes(client, jobs),
    ]
    for part in parts + ([booth_page.routes(simulator)] if simulator else []):
        app.register_blueprint(part, url_prefix="/api")
    app.add_url_rule("/", "static", defaults={"filename": "index.html"})

    @app.get("/api/about")
    def about() -> ResponseReturnValue:
        return {
            "kinds": sorted(((kind, label(kind)) for kind in events.KINDS), key=lambda pair: pair[1]),
            "states": [(name, capitalised(one.label)) for name, one in FILTERS.items()],
            "several_doors": not simulator and len(client.home.real_booths()) > 1,
            "simulator": simulator and {"voices": SYNTHETIC},
        }

    @app.errorhandler(errors.BoothError)
    def refused(error: errors.BoothError) -> ResponseReturnValue:
        return {"code": error.code, "message": with_settings_labelled(error.message)}, 422

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
        return {"code": errors.TOO_LARGE, "message": "That file is larger than the console accepts."}, 413

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        return {"code": "http", "message": error.description}, error.code or 500

    return app


class Console:
    """Serves, on a thread of its own, for as long as it is entered. Port 0 takes any free one."""

    def __init__(self, client: Client, port: int = 0, simulator: "Simulator | None" = None) -> None:
        self._tokens = Tokens()
        self._courier = Courier(client)
        # Its lines would hold people's IDs and what was searched for.
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError as error:
            raise errors.BoothError(errors.BUSY, f"Cannot listen on port {port}: {error.strerror}.") from None
        with listener:
            app = make_app(client, self._tokens, simulator, self._courier)
            self._server = make_server(LOOPBACK, port, app, threaded=True, fd=listener.fileno())

    def url(self, page: str = "") -> str:
        return self._address(page, self._tokens.printed)

    def open_in_browser(self, page: str = "") -> None:
        address = self._address(page, self._tokens.ticket())
        # Some browsers' launchers do not return until the browser is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    def _address(self, page: str, token: str) -> str:
        return f"http://{LOOPBACK}:{self._server.port}/#/{page}?token={token}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, name="console", daemon=True).start()
        threading.Thread(target=self._courier.run, name="courier", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._courier.stop()
        self._server.shutdown()
