"""Sends what is changed in the console to the other booths, and keeps the booth in hand up to date."""

import json
import threading
from collections import deque

from flask import Flask, Response, request

from voicebooth.errors import BoothError
from voicebooth_host.admin.whole_site import courier
from voicebooth_host.client import Client

_EVERY_SECONDS = 15
_MOST_KEPT = 20
# These change no record, must not wait, or sync in their own way.
_LEFT_ALONE = (None, "overview", "booth_page", "backups", "log", "doors")


class Courier:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._stopping = threading.Event()
        self._untold: deque[str] = deque(maxlen=_MOST_KEPT)

    def attach(self, app: Flask) -> None:
        @app.before_request
        def catch_up() -> None:
            if _may_change_records():
                self._catch_up()

        @app.after_request
        def spread(response: Response) -> Response:
            if _may_change_records() and response.status_code == 200:
                self._untold += courier.spread(self._client)
                if self._untold and isinstance(answer := response.get_json(silent=True), dict):
                    answer["warnings"] = [*answer.get("warnings", []), *self.warnings()]
                    response.set_data(json.dumps(answer))
            return response

    def warnings(self) -> list[str]:
        """Those that no page has been given yet."""
        untold, self._untold = self._untold, deque(maxlen=_MOST_KEPT)
        return list(dict.fromkeys(untold))

    def run(self) -> None:
        """Until `stop`. So plugging the laptop in, and opening the console, is enough to deliver."""
        while not self._stopping.is_set():
            if len(self._client.home.real_booths()) > 1:
                self._catch_up()
            self._stopping.wait(_EVERY_SECONDS)

    def stop(self) -> None:
        self._stopping.set()

    def _catch_up(self) -> None:
        try:
            self._client.open()
        except BoothError:
            return  # the pages say that it is out of reach
        self._untold += [one for one in courier.catch_up(self._client) if one not in self._untold]


def _may_change_records() -> bool:
    return request.method == "POST" and request.blueprint not in _LEFT_ALONE
