"""Growing delays for an ID that keeps failing, and a brake on the whole booth against sweeping IDs.

Every try is stored as a failure before it is judged, and taken back if it succeeds. Known and unknown IDs
are treated alike. Time is running time: a restart begins any unserved delay again.
"""

import binascii
import hashlib

from voicebooth import events
from voicebooth.errors import DISK, BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.doors.alarms import Alarms
    from voicebooth.hardware import RandomBytes
    from voicebooth.site.audit import Audit
    from voicebooth.site.people import People
    from voicebooth.site.saved_state import SavedState
    from voicebooth.ticks import Uptime


MOST_IDS = 256  # that are nobody's
FORGET_SECONDS = 24 * 3600
BRAKE_LEAK_SECONDS = 60  # the brake forgets one failure in this time
LAZY_SAVE_SECONDS = 600


class _Tries:
    def __init__(self, person: int, failures: int, now: int, waiting: bool = False) -> None:
        self.person = person
        self.failures = failures
        self.last = now
        self.waiting = waiting


class Lockout:
    def __init__(
        self,
        people: "People",
        alarms: "Alarms",
        saved_state: "SavedState",
        settings: "dict[str, Any]",
        audit: "Audit",
        uptime: "Uptime",
        random_bytes: "RandomBytes",
    ) -> None:
        self._people = people
        self._alarms = alarms
        self._saved_state = saved_state
        self._settings = settings
        self._audit = audit
        self._now = uptime.seconds
        now = self._now()
        # A damaged record may have held anything, so it counts as a sweep in progress.
        saved = saved_state.load("lockout", {}, damaged={"brake": 2 * self._settings["brake_tries"]})
        self._salt: str = saved.get("salt") or binascii.hexlify(random_bytes(8)).decode()
        self._brake: int = saved.get("brake", 0)
        self._ids = {key: _Tries(row[0], row[1], now, row[2]) for key, row in saved.get("ids", {}).items()}
        self._leaked_at = now
        self._save_at: int | None = None
        self._trying = ""  # the key of the try that is being judged

    def wait_seconds(self, typed_id: str) -> int:
        tries = self._ids.get(self._key(typed_id))
        return self._wait(tries) if tries else 0

    def braking(self) -> bool:
        return bool(self._brake >= self._settings["brake_tries"])

    def begin(self, typed_id: str, person: int) -> bool:
        """Count a try as failed. Returns whether that reached the disk."""
        key = self._trying = self._key(typed_id)
        tries = self._ids.get(key)
        if tries is None or person not in (events.NOBODY, tries.person):  # the ID is new, or has a new owner
            if person == events.NOBODY:
                self._make_room()
            tries = self._ids[key] = _Tries(person, 0, 0)
        tries.last = self._now()
        tries.failures += 1
        tries.waiting = tries.failures >= self._settings["lockout_tries"]
        if not self._brake:
            self._leaked_at = tries.last
        self._brake = min(self._brake + 1, 2 * self._settings["brake_tries"])
        return self.save()

    def failed(self) -> None:
        """The delay runs from the refusal, however long the try took."""
        self._alarms.set("sweep", self.braking())
        tries, self._trying = self._ids.get(self._trying), ""
        if tries and tries.failures >= self._settings["lockout_tries"]:
            tries.last = self._now()
            if not tries.waiting:
                tries.waiting = True
                self.save()
            self._audit.write(events.LOCKED_OUT, person=tries.person, detail=f"{self._wait(tries)} s")

    def passed(self) -> None:
        tries, self._trying = self._ids.pop(self._trying, None), ""
        self._brake = max(0, self._brake - 1)
        if tries and (tries.waiting or tries.failures > 1):
            self._save_at = self._now()  # at the next tick, so that the release does not wait for the disk
        else:
            self._save_later()  # a power cut first costs this person one try, and most entries one write less

    def clear(self, by: str, person_id: "str | None" = None) -> None:
        """Forgive one ID, or with None all of them and the brake."""
        person = events.NOBODY
        if person_id is None:
            self._ids.clear()
            self._brake = 0
        else:
            tries = self._ids.pop(self._key(person_id), None)
            person = tries.person if tries else self._people.require(person_id).number
        self._audit.write(events.LOCKOUT_CLEARED, "all" if person_id is None else "", person, by)
        if not self.save():
            raise BoothError(DISK, "The tries are cleared, but the disk failed: a restart brings them back.")

    def listing(self) -> "list[dict[str, Any]]":
        rows = sorted((-self._wait(tries), -tries.failures, tries.person) for tries in self._ids.values())
        return [
            {"id": self._people.id_of(person), "person": person, "failures": -failures, "wait_seconds": -wait}
            for wait, failures, person in rows
        ]

    def tick(self) -> None:
        now = self._now()
        leaked = (now - self._leaked_at) // BRAKE_LEAK_SECONDS
        if self._brake and leaked:
            self._brake = max(0, self._brake - leaked)
            self._leaked_at = now
            self._save_later()
        if not self.braking():
            self._alarms.set("sweep", False)
        for key, tries in list(self._ids.items()):
            if tries.waiting and not self._wait(tries):
                tries.waiting = False
                self._save_later()
            if now - tries.last >= FORGET_SECONDS:
                del self._ids[key]
                self._save_later()
        if self._save_at is not None and now >= self._save_at:
            self.save()

    def flush(self) -> None:
        if self._save_at is not None:
            self.save()

    def save(self) -> bool:
        self._save_at = None
        ids = {key: [tries.person, tries.failures, tries.waiting] for key, tries in self._ids.items()}
        record = {"salt": self._salt, "brake": self._brake, "ids": ids}
        return self._saved_state.save("lockout", record)

    def _save_later(self) -> None:
        """For changes whose loss only makes the booth stricter."""
        if self._save_at is None:
            self._save_at = self._now() + LAZY_SAVE_SECONDS

    def _wait(self, tries: _Tries) -> int:
        doublings = tries.failures - self._settings["lockout_tries"]
        if not tries.waiting or doublings < 0:
            return 0
        delay = self._settings["lockout_seconds"] << min(doublings, 10)
        return int(max(0, tries.last + min(delay, self._settings["lockout_max_seconds"]) - self._now()))

    def _make_room(self) -> None:
        """Only IDs that are nobody's are dropped, so a flood of them washes out no person's count."""
        ids = self._ids
        unknown = [key for key in ids if ids[key].person == events.NOBODY]
        if len(unknown) >= MOST_IDS:
            del ids[min(unknown, key=lambda key: (self._wait(ids[key]), ids[key].failures, ids[key].last))]

    def _key(self, typed_id: str) -> str:
        """Hashed, because people type their PIN where the ID belongs."""
        return binascii.hexlify(hashlib.sha256((self._salt + typed_id).encode()).digest()[:5]).decode()
