"""Who should enroll again. Finding out reads thousands of events, which holds up a serial line."""

import threading
import time

from voicebooth import events
from voicebooth_host.admin.log.logbook import Logbook
from voicebooth_host.admin.people.poorly_recognised import PoorlyRecognised, poorly_recognised
from voicebooth_host.client.operations import Booth, log

SHARE_OF_THE_LINE = 0.02


class KeptFindings:
    """A finding is kept in proportion to the time it took, so a quick one is soon found again."""

    def __init__(self, booth: Booth) -> None:
        self._booth = booth
        self._lock = threading.Lock()
        self._found: list[PoorlyRecognised] = []
        self._seq = 0
        self._good_until = 0.0

    def people(self) -> list[PoorlyRecognised]:
        with self._lock:
            if (began := time.monotonic()) >= self._good_until:
                seq = log.page(self._booth, {}, limit=1)["last_seq"]
                self._found, self._seq = poorly_recognised(self._booth), seq
                self._good_until = began + (time.monotonic() - began) / SHARE_OF_THE_LINE
            since = Logbook(self._booth).events({"kinds": [events.ENROLLED, events.PERSON_ERASED]}, self._seq)
            settled = {event["person"] for event in since}
            return [person for person in self._found if person["number"] not in settled]
