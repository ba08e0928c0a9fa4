"""What each booth has yet to be told that is not a record: a lockdown, a laptop's revocation, new words.

The end of a lockdown is never kept for later. By then the booth may be in another admin's.
"""

import json
import time
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from voicebooth.errors import CONFLICT, FORBIDDEN, INVALID, BoothError
from voicebooth_host.admin.sync.database import Database
from voicebooth_host.client.operations import Booth, door, laptops, vocabulary

Topic = Literal["lockdown", "laptop", "vocabulary"]
REFUSED_FOR_GOOD = (CONFLICT, FORBIDDEN, INVALID)


class Order(NamedTuple):
    topic: Topic
    key: str  # a laptop's fingerprint
    since: int
    details: dict[str, Any]

    @property
    def revokes(self) -> bool:
        return self.topic != "vocabulary"

    @property
    def text(self) -> str:
        return {
            "lockdown": "the lockdown",
            "laptop": f"the laptop {self.details.get('name')}: revoked",
            "vocabulary": "the new vocabulary",
        }[self.topic]


class Orders:
    def __init__(self, database: Database) -> None:
        self._database = database

    def give(self, booths: Iterable[int], topic: Topic, key: str = "", **details: object) -> None:
        with self._database.transaction():
            for booth in booths:
                self._database.run(
                    "REPLACE INTO orders VALUES (?, ?, ?, ?, ?)",
                    *(booth, topic, key, int(time.time()), json.dumps(details)),
                )

    def give_words(
        self, booths: Iterable[int], definition: Mapping[str, object] | None, recordings: Mapping[str, bytes]
    ) -> None:
        """With no `definition`, each booth keeps its words, and only its announcements change."""
        digests = {name: sha256(audio).hexdigest() for name, audio in recordings.items()}
        with self._database.transaction():
            for name, audio in recordings.items():
                self._database.run("REPLACE INTO recordings VALUES (?, ?)", digests[name], audio)
            self.give(booths, "vocabulary", words=definition, digests=digests)
            self._drop_spare_recordings()

    def cancel(self, booths: Iterable[int], topic: Topic, key: str = "") -> None:
        with self._database.transaction():
            for booth in booths:
                self._database.run(
                    "DELETE FROM orders WHERE booth = ? AND topic = ? AND key = ?", booth, topic, key
                )
            self._drop_spare_recordings()

    def cancel_all(self, topic: Topic) -> None:
        self.cancel([booth for (booth,) in self._database.run("SELECT id FROM booths")], topic)

    def of(self, booth: int) -> list[Order]:
        """The most urgent first."""
        query = "SELECT topic, key, since, details FROM orders WHERE booth = ?"
        rows = self._database.run(query + " ORDER BY topic != 'lockdown', topic, key", booth)
        return [Order(topic, key, since, json.loads(details)) for topic, key, since, details in rows]

    def carry_out(self, booth: int, client: Booth, urgent: bool) -> list[str]:
        """Those that take access away, or the others. Gives a warning for each that the booth refuses."""
        warnings = []
        for order in self.of(booth):
            if order.revokes == urgent:
                try:
                    self._carry_out(order, client)
                except BoothError as error:
                    if error.code not in REFUSED_FOR_GOOD:
                        raise
                    warnings.append(f"{client.name} refused {order.text}. {error.message}")
                self.cancel([booth], order.topic, order.key)
        return warnings

    def _carry_out(self, order: Order, client: Booth) -> None:
        if order.topic == "lockdown":
            door.lockdown(client, True)
        elif order.topic == "laptop":
            for laptop in laptops.get_all(client):  # it may have another name here
                if laptop["fingerprint"] == order.key:
                    laptops.revoke(client, laptop["name"])
        else:
            digests = order.details["digests"]
            words = order.details["words"] or vocabulary.get(client)["definition"]
            for name in vocabulary.propose(client, words, digests)["missing"]:
                audio = self._database.value("SELECT audio FROM recordings WHERE digest = ?", digests[name])
                vocabulary.put_recording(client, name, audio)
            vocabulary.install(client)

    def _drop_spare_recordings(self) -> None:
        self._database.run(
            "DELETE FROM recordings WHERE digest NOT IN"
            " (SELECT value FROM orders, json_each(details, '$.digests'))"
        )
