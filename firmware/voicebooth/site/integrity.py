"""Looks for damaged and missing files before anybody needs them, and mends what has a second copy."""

import asyncio

from voicebooth import events
from voicebooth.errors import BoothError
from voicebooth.rules.dates import DAY_SECONDS
from voicebooth.site.cards import BY_ID
from voicebooth.site.people import ERASED, NUMBERS, PEOPLE, SPARE
from voicebooth.site.saved_state import TABLE as STATE
from voicebooth.site.twice_stored import mend_copy
from voicebooth.site.voiceprints import ADAPTED, VOICEPRINTS
from voicebooth.storage.log_check import LogCheck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.site.cards import Cards
    from voicebooth.site.people import People
    from voicebooth.site.saved_state import SavedState
    from voicebooth.storage.log import AuditLog
    from voicebooth.storage.store import Store

    Record = tuple[str, str]

LOG = "log"
_RECORDS_A_STEP = 20
_MOST_IN_STATUS = 10
# The booth does without a damaged one of these already, and makes another when it needs one.
_DISPOSABLE = (
    ADAPTED,
    "notices",
    "retention",
    "receipts",
    "predecessors",
    "staged_prompts",
    "staged_vocabulary",
)


class Integrity:
    def __init__(
        self,
        store: "Store",
        log: "AuditLog",
        people: "People",
        cards: "Cards",
        saved_state: "SavedState",
        on_damage: "Callable[[str], object]",
    ) -> None:
        """Made before the first event of this run is logged."""
        self._store = store
        self._log = log
        self._people = people
        self._cards = cards
        self._saved_state = saved_state
        self._on_damage = on_damage
        self._seconds_to_check = 0
        self._past_mending: set[Record] = set()
        # With a whole folder gone, only the other shows that this booth is not new.
        if log.ended_badly or (not log.main.last_seq and store.count("laptops")):
            on_damage(LOG)
        if store.is_new and log.page(1, kinds=[events.PAIRED, events.PERSON_ADDED]):
            on_damage("every table")

    async def run_for(self, seconds: int) -> None:
        """Checks the records soon after the start, daily, and when damage has come to light."""
        self._seconds_to_check -= seconds
        if self._seconds_to_check <= 0 or self._store.damaged - self._past_mending:
            self._seconds_to_check = DAY_SECONDS
            await self.check_records()
        self._store.mend()

    async def check_records(self) -> "tuple[int, list[Record]]":
        """How many there are, and which were damaged. Those still in the store's `damaged` are not mended."""
        count = 0
        for _ in self._store.check():
            count += 1
            if count % _RECORDS_A_STEP == 0:
                await asyncio.sleep(0)
        found = sorted(self._store.damaged)
        self._store.mend()
        owners: dict[str, str] = {}
        if any(table == NUMBERS for table, _ in found):
            for person in self._people.everyone():
                owners[str(person.number)] = person.id
                await asyncio.sleep(0)
        for table, key in found:
            try:
                self._mend(table, key, owners)
            except BoothError:
                pass  # it stays in `damaged`
            await asyncio.sleep(0)
        self._past_mending = set(self._store.damaged)
        return count, found

    def drop_lost_pairings(self) -> None:
        """They trust nobody, and cannot be revoked. For when a paired laptop asks, so that one is left."""
        for table, key in sorted(self._store.damaged):
            if table == "laptops" and not self._store.fault:
                self._store.delete(table, key)

    def described(self, records: "list[Record]") -> "list[dict[str, object]]":
        """For an admin, who knows a voiceprint by its owner's ID."""
        rows: list[dict[str, object]] = []
        for table, key in records:
            owner = self._people.id_of(int(key)) if table in (VOICEPRINTS, ADAPTED) else None
            rows.append(
                {"table": table, "key": owner or key, "mended": (table, key) not in self._store.damaged}
            )
        return rows

    def known_damage(self) -> "list[dict[str, object]]":
        """The first few, without reading anything."""
        return self.described(sorted(self._store.damaged)[:_MOST_IN_STATUS])

    def _mend(self, table: str, key: str, owners: "dict[str, str]") -> None:
        if (table, key) not in self._store.damaged:
            return
        if table in (PEOPLE, ERASED, SPARE):
            self._people.save(self._people.recover(key))
        elif table == NUMBERS and key in owners:
            self._people.save(self._people.recover(owners[key]))
        elif table == BY_ID:
            self._cards.mend_list(key)
        elif table == STATE:
            self._saved_state.mend(key)
        elif table in _DISPOSABLE:
            self._store.delete(table, key)
        else:
            mend_copy(self._store, table, key)

    async def check_log(self) -> bool:
        """Whether it has harm that no earlier check found. Nothing can mend that, so it is told once."""
        check = LogCheck(self._log)
        for _ in check.steps():
            await asyncio.sleep(0)
        is_new: bool = check.harm_count > self._saved_state.load("log_harm", 0)
        if is_new:
            self._on_damage(LOG)
        self._saved_state.save("log_harm", check.harm_count or None)
        return is_new
