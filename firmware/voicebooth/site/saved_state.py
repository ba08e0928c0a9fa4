"""What the booth itself must remember over a restart: lockdown, holds, alarms and failed tries.

These take effect whether or not the disk works, so a write that fails is kept and tried again.
"""

from voicebooth.errors import BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.storage.store import Store

_TABLE = "state"


class SavedState:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._unsaved: dict[str, Any] = {}

    def load(self, key: str, absent: "Any", damaged: "Any" = None) -> "Any":
        try:
            return self._store.get(_TABLE, key, absent)
        except BoothError:
            return absent if damaged is None else damaged

    def save(self, key: str, value: "Any") -> bool:
        """Whether the value is now safely on the disk. None deletes it."""
        try:
            if value is None:
                self._store.delete(_TABLE, key)
            else:
                self._store.put(_TABLE, key, value, urgent=True)
        except BoothError:
            self._unsaved[key] = value
            return False
        self._unsaved.pop(key, None)
        return True

    def save_soon(self, key: str, value: "Any") -> None:
        """At the next `retry`, for a value that may change many times a second."""
        self._unsaved[key] = value

    def retry(self) -> None:
        for key, value in list(self._unsaved.items()):
            self.save(key, value)
