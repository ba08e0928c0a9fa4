"""Keeps an admin's change from going unlogged, and from being called refused once it is stored.

A change is logged after it is stored, and the power or the disk can fail in between. So each commit of a
command carries a receipt, which is cleared when the log has caught up. One found at the start is logged then.
"""

import asyncio

from voicebooth import events
from voicebooth.errors import IN_DOUBT, BoothError, fault_text
from voicebooth.storage.records import DamagedRecord, key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.people import People
    from voicebooth.storage.log import AuditLog
    from voicebooth.storage.store import Batch, Store

_TABLE, _KEY = "receipts", "unlogged"
_MOST_KEPT = 50
_MOST_NAMED = 20  # records in one receipt
# A booth makes these for itself at its first change, even at one that it then refuses.
_INCIDENTAL = (
    "identity/booth",
    "identity_spare/booth",
    "identity/author",
    "identity_spare/author",
    "keys/",
    "keys_spare/",
)
# Not people's tables: an ID must not stay in the log after an erasure.
_SHOWN = ("settings", "schedules", "holidays", "groups", "identity", "state", "vocabulary")


class Receipts:
    def __init__(self, store: "Store", log: "AuditLog", audit: "Audit", people: "People") -> None:
        self._store = store
        self._log = log
        self._audit = audit
        self._people = people
        self._waiting = False  # for the log to reach the disk

    def log_leftovers(self) -> None:
        """At the start."""
        for receipt in self._stored():
            self._write_event(receipt)
            self._waiting = True
        self.clear_if_logged()

    async def during(self, laptop: str, command: str, run: "Callable[[], Awaitable[object]]") -> object:
        """Run a command that may change records."""
        task, earlier, last_seq = asyncio.current_task(), self._stored(), self._log.last_seq
        self._waiting = False

        def add_receipt(batch: "Batch") -> None:
            paths = [path for path in batch.paths() if not any(map(path.startswith, _INCIDENTAL))]
            if paths and asyncio.current_task() is task:  # and not somebody's entry meanwhile
                receipt = {"by": laptop, "command": command, "after": last_seq, "about": _about(paths)}
                batch.put(_TABLE, _KEY, (self._stored() + [receipt])[-_MOST_KEPT:])

        self._store.before_each_commit(add_receipt)
        try:
            return await run()
        except Exception as error:
            stored = self._stored()
            if stored == earlier:
                raise
            self._write_event(stored[-1])
            cause = error.message if isinstance(error, BoothError) else fault_text(error) + "."
            raise BoothError(IN_DOUBT, "The change was stored, but then this went wrong: " + cause) from None
        finally:
            self._store.before_each_commit(None)
            self._waiting = bool(self._stored())
            self.clear_if_logged()

    def clear_if_logged(self) -> None:
        if self._waiting:
            self._log.flush()
            try:
                if not self._log.fault:
                    self._store.put(_TABLE, _KEY, [])
                    self._waiting = False
            except BoothError:
                pass  # the disk's alarm tells of it, and this is tried again

    def _stored(self) -> "list[dict[str, Any]]":
        try:
            receipts: list[dict[str, Any]] = self._store.get(_TABLE, _KEY, [])
        except DamagedRecord:
            return [{"by": "unknown", "command": "", "about": []}]
        return receipts

    def _write_event(self, receipt: "dict[str, Any]") -> None:
        shown, numbers = [], set()
        for table, name in (path.split("/") for path in receipt["about"]):
            if table == "numbers":
                numbers.add(int(name))
            elif table == "people":
                numbers.add(self._number_of(name))
            else:
                shown.append(f"{table}: {key_of(name)}")
        detail = ", ".join([receipt["by"]] + shown)
        for number in sorted(numbers - {events.NOBODY}) or [events.NOBODY]:
            self._audit.write(events.CHANGE_RECOVERED, receipt["command"], number, detail)

    def _number_of(self, person_id: str) -> int:
        try:
            person = self._people.find(person_id)
        except DamagedRecord:
            person = None
        return person.number if person else events.NOBODY


def _about(paths: "list[str]") -> "list[str]":
    return [path for path in paths if path.split("/")[0] in _SHOWN + ("people", "numbers")][:_MOST_NAMED]
