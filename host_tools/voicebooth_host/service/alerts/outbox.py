"""The receivers, and the alerts that each has yet to get. Repeats are counted, so a flood takes no room."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from voicebooth.errors import CONFLICT, NOT_FOUND, TOO_LARGE, BoothError
from voicebooth_host.service.alerts.alert import Alert
from voicebooth_host.service.database import Database
from voicebooth_host.text.labels import in_words

MOST_RECEIVERS = 50
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Receiver:
    number: int
    address: str = field(repr=False)  # a secret
    service: str
    fault: str = ""  # why the last try failed

    def __str__(self) -> str:
        return f"receiver {self.number} ({self.service})"


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def receivers(self) -> list[Receiver]:
        return [Receiver(*row) for row in self._database.run("SELECT * FROM receivers ORDER BY number")]

    def add_receiver(self, address: str, service: str) -> Receiver:
        with self._database.together():
            known = self.receivers()
            if same := next((one for one in known if one.address == address), None):
                raise BoothError(CONFLICT, f"That address is {same} already.")
            if len(known) >= MOST_RECEIVERS:
                raise BoothError(TOO_LARGE, f"There can be {MOST_RECEIVERS} receivers. Remove one first.")
            self._database.run("INSERT INTO receivers (address, service) VALUES (?, ?)", address, service)
            return self.receivers()[-1]

    def remove_receiver(self, number: int) -> Receiver:
        for receiver in self.receivers():
            if receiver.number == number:
                self._database.run("DELETE FROM receivers WHERE number = ?", number)
                return receiver
        raise BoothError(NOT_FOUND, f"There is no receiver {number}. `voicebooth alerts` lists them.")

    def post(self, alert: Alert) -> None:
        """Call it `together` with the fact that the alert was raised, so that it is raised once."""
        log.warning("Alert: %s: %s. %s", alert.booth, in_words(alert.kind), alert.text)
        self._database.run(
            """INSERT INTO waiting
            SELECT number, ?, ?, ?, ?, ?, ?, ?, (SELECT coalesce(max(place), 0) + 1 FROM waiting)
            FROM receivers WHERE true
            ON CONFLICT (receiver, booth, kind, person) DO UPDATE SET
            text = excluded.text, latest = excluded.latest, place = excluded.place,
            count = count + excluded.count""",
            *alert,
        )

    def waiting(self, receiver: Receiver) -> list[Alert]:
        """In the order in which they last happened."""
        rows = self._database.run(
            """SELECT booth, kind, person, text, first, latest, count FROM waiting
            WHERE receiver = ? ORDER BY place""",
            receiver.number,
        )
        return [Alert(*row) for row in rows]

    def note_sent(self, receiver: Receiver, alerts: Sequence[Alert]) -> None:
        """Repeats that came while the message was on its way go on waiting."""
        with self._database.together():
            for alert in alerts:
                self._database.run(
                    """UPDATE waiting SET count = count - ?, first = latest
                    WHERE receiver = ? AND booth = ? AND kind = ? AND person = ?""",
                    alert.times,
                    receiver.number,
                    *alert.topic,
                )
            self._database.run("DELETE FROM waiting WHERE count <= 0")
            self.note_fault(receiver, "")

    def note_fault(self, receiver: Receiver, fault: str) -> None:
        self._database.run(
            "UPDATE receivers SET fault = ?1 WHERE number = ?2 AND fault != ?1", fault, receiver.number
        )
