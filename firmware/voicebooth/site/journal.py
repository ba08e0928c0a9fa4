"""Which shared records have changed since a laptop last asked, so that it need not list them all.

It is kept in memory. A restart, damage or a flood of changes ends every cursor, and costs one full listing.
"""

from voicebooth.rules.merge import fingerprint
from voicebooth.site.people import ERASED, PEOPLE
from voicebooth.site.replica import KINDS
from voicebooth.storage.records import key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from voicebooth.storage.store import Store

MOST_CHANGES = 500


class Journal:
    def __init__(self, store: "Store", run: str) -> None:
        """`run` must differ after each restart."""
        self._store = store
        self._run = run
        self._count = 0
        self._forgotten = 0
        self._changed_at: dict[tuple[str, str], int] = {}
        store.after_each_write(self._note)

    def cursor(self) -> str:
        return f"{fingerprint([self._run, sorted(self._store.damaged), self._store.fault])}-{self._count}"

    def since(self, cursor: str) -> "list[tuple[str, str]] | None":
        """Each one's kind and key, or None if the cursor has ended."""
        run, _, count = cursor.partition("-")
        if run != self.cursor().partition("-")[0] or not count.isdigit() or int(count) < self._forgotten:
            return None
        if int(count) == self._count:
            return []
        return sorted([record for record, at in self._changed_at.items() if at > int(count)])

    def _note(self, paths: "Iterable[str]") -> None:
        for path in paths:
            table, _, name = path.partition("/")
            if table in KINDS or table == ERASED:
                self._count += 1
                self._changed_at[PEOPLE if table == ERASED else table, key_of(name)] = self._count
                if len(self._changed_at) > MOST_CHANGES:
                    self._forgotten = self._count - MOST_CHANGES // 2
                    self._changed_at = {
                        record: at for record, at in self._changed_at.items() if at > self._forgotten
                    }
