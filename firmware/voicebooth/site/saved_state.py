"""What the booth itself must remember over a restart: lockdown, holds, alarms and failed tries.

These take effect whether or not the disk works, so a write that fails is kept and tried again.
"""

import json

from voicebooth.errors import BoothError
from voicebooth.storage.formats import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.storage.store import Store

TABLE = "state"
_LONGEST_REMEMBERED = 1024  # bytes; what is longer is written often enough anyway


class SavedState:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._unsaved: dict[str, Any] = {}
        self._in_force: dict[str, bytes] = {}

    def load(self, key: str, absent: "Any", damaged: "Any" = None) -> "Any":
        try:
            value = self._store.get(TABLE, key, absent)
        except BoothError:
            value = absent if damaged is None else damaged
        self._remember(key, value)
        return value

    def save(self, key: str, value: "Any") -> bool:
        """Whether the value is now safely on the disk. None deletes it."""
        self._remember(key, value)
        try:
            if value is None:
                self._store.delete(TABLE, key)
            else:
                self._store.put(TABLE, key, value, urgent=True)
        except BoothError:
            self._unsaved[key] = value
            return False
        self._unsaved.pop(key, None)
        return True

    def save_soon(self, key: str, value: "Any") -> None:
        """At the next `retry`, for a value that may change many times a second."""
        self._unsaved[key] = value

    def mend(self, key: str) -> None:
        """Write a damaged record again, with the value that the booth is acting on."""
        if key in self._in_force and key not in self._unsaved:
            self.save(key, json.loads(self._in_force[key]))

    def _remember(self, key: str, value: "Any") -> None:
        self._in_force[key] = to_json(value)
        if len(self._in_force[key]) > _LONGEST_REMEMBERED:
            del self._in_force[key]

    def retry(self) -> None:
        for key, value in list(self._unsaved.items()):
            self.save(key, value)
