"""Retention's notices by ID, and the running hours that they are timed in. Damage only lengthens one."""

from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.storage.store import Batch, Store

_NOTICES, _HOURS = "notices", "retention"


class Notices:
    """A notice holds the last use that it is about (`used`), and the `hours` at which it was given."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def count(self) -> int:
        return self._store.count(_NOTICES)

    def ids(self) -> "list[str]":
        return self._store.keys(_NOTICES)

    def has(self, person_id: str) -> bool:
        return self._store.has(_NOTICES, person_id)

    def get(self, person_id: str) -> "dict[str, int] | None":
        try:
            notice: dict[str, int] | None = self._store.get(_NOTICES, person_id)
        except DamagedRecord:
            return None
        return notice

    def give(self, person_id: str, used: int) -> None:
        self._store.put(_NOTICES, person_id, {"used": used, "hours": self.hours()})

    def withdraw(self, person_id: str, batch: "Batch | None" = None) -> None:
        (batch or self._store).delete(_NOTICES, person_id)

    def hours(self) -> int:
        try:
            hours: int = self._store.get(_HOURS, "hours", 0)
        except DamagedRecord:
            return 0
        return hours

    def count_hours(self, hours: int) -> None:
        """They are counted, and so written, only while somebody is on notice."""
        if self.count():
            self._store.put(_HOURS, "hours", self.hours() + hours)
