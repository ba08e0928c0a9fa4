"""Small things that the service remembers over a restart."""

import json
from typing import Any

from voicebooth.link.certificates import fingerprint
from voicebooth_host.client import KnownBooth
from voicebooth_host.service.database import Database


class Facts:
    """Those of one booth, or of the service itself."""

    def __init__(self, database: Database, booth: KnownBooth | None = None) -> None:
        self._database = database
        # Not by name: a booth may be renamed, and its replacement has another log.
        self._topic = fingerprint(booth.certificate).hex() if booth else ""

    def get(self, key: str, default: object = None) -> Any:
        rows = self._database.run("SELECT value FROM facts WHERE topic = ? AND key = ?", self._topic, key)
        return json.loads(rows[0][0]) if rows else default

    def set(self, key: str, value: object) -> None:
        self._database.run("REPLACE INTO facts VALUES (?, ?, ?)", self._topic, key, json.dumps(value))
