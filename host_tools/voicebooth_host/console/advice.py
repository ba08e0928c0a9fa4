"""Who should enroll again. Finding out reads thousands of events, which holds up a serial line."""

import threading
import time
from typing import Any

from voicebooth import events
from voicebooth_host.admin.log.logbook import Logbook
from voicebooth_host.admin.people.review import struggling
from voicebooth_host.client import Client

SHARE_OF_THE_LINE = 0.02


class Advice:
    """A finding is kept in proportion to the time it took, so a quick one is soon found again."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._lock = threading.Lock()
        self._found: list[dict[str, Any]] = []
        self._seq = 0
        self._good_until = 0.0

    def people(self) -> list[dict[str, Any]]:
        with self._lock:
            if (began := time.monotonic()) >= self._good_until:
                seq = self._client.call("log.page", limit=1)["last_seq"]
                self._found, self._seq = struggling(self._client), seq
                self._good_until = began + (time.monotonic() - began) / SHARE_OF_THE_LINE
            since = Logbook(self._client).entries(self._seq, kinds=[events.ENROLLED, events.PERSON_ERASED])
            settled = {entry["person"] for entry in since}
            return [person for person in self._found if person["number"] not in settled]
