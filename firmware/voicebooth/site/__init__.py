"""Who may enter here, and when. `Site` joins the parts, and holds the decision itself."""

from voicebooth.errors import BoothError
from voicebooth.rules.dates import DAY_SECONDS, date_text
from voicebooth.rules.person import check_label
from voicebooth.site.clock import SiteClock
from voicebooth.site.directory import Directory
from voicebooth.site.editor import Editor
from voicebooth.site.identity import Identity
from voicebooth.site.importer import Importer
from voicebooth.site.people import People
from voicebooth.site.pin_hashes import PinKeys
from voicebooth.site.replica import Replica
from voicebooth.site.retention import Retention
from voicebooth.site.shared_tables import Rules, doors_of, why_closed
from voicebooth.site.voiceprints import Shelf
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.hardware import WallClock
    from voicebooth.rules.person import Person
    from voicebooth.storage.store import Store


class Site:
    def __init__(
        self,
        store: "Store",
        wall_clock: "WallClock",
        random_bytes: "Callable[[int], bytes]",
        settings: "dict[str, Any]",
        record: "Callable[..., object]",
    ) -> None:
        self.store = store
        self.settings = settings
        self.record = record
        self.clock = SiteClock(wall_clock, settings)
        self.identity = Identity(store, self.clock, random_bytes)
        nouns = ("key", "schedule", "holiday", "group")
        self.rules = {noun + "s": Rules(store, self.identity, noun) for noun in nouns}
        self.schedules = self.rules["schedules"]
        self.holidays = self.rules["holidays"]
        self.groups = self.rules["groups"]
        self.pins = PinKeys(self.rules["keys"], random_bytes)
        self.people = People(store, random_bytes)
        self.shelf = Shelf(store, self.people, self.identity, self.clock)
        self.directory = Directory(store, self.people)
        self.editor = Editor(self)
        self.importer = Importer(self)
        self.retention = Retention(self)
        self.replica = Replica(self)

    def refusal(self, person: "Person | None") -> str:
        """Why they may not enter now, whatever they type or say: a key of events.REASONS, or nothing."""
        if person is None:
            return "unknown_id"
        if not person.enabled:
            return "disabled"
        try:
            return self._refusal_by_place_and_time(person)
        except DamagedRecord:
            return "damaged_record"

    def is_pin_only(self, person: "Person") -> bool:
        now = self.clock.now()
        return person.pin_only or (now is not None and now < person.pass_until)

    def has_schedule(self, name: str) -> bool:
        return bool(self.schedules.get(check_label(name)))

    def is_open(self, schedule: str, at: "int | None" = None) -> bool:
        """Now, or at a Unix time. Never while the clock cannot be trusted."""
        local = self.clock.local(at)
        try:
            return local is not None and not self._why_closed(check_label(schedule), local)
        except BoothError:
            return False

    async def upkeep(self, running_seconds: int) -> None:
        await self.retention.run_for(running_seconds)

    def _refusal_by_place_and_time(self, person: "Person") -> str:
        grants = self._grants(person)
        if not grants:
            return "not_granted"
        local = self.clock.local()
        if local is None:
            needs_pass = person.pass_until and not person.held and not person.pin_only
            limited = person.valid_from or person.valid_until or person.schedule or "" not in grants
            return "clock_untrusted" if limited or needs_pass else ""
        today = date_text(local // DAY_SECONDS)
        if today < person.valid_from:
            return "not_yet_valid"
        if person.valid_until and today > person.valid_until:
            return "expired"
        # Their own schedule must be open, and any one of their grants: "" sorts first.
        return self._why_closed(person.schedule, local) or min(
            self._why_closed(name, local) for name in grants
        )

    def _grants(self, person: "Person") -> "list[str]":
        """The schedules under which they may use this door. An empty name means any time."""
        # Leaving their last group must not hand them this door at all hours.
        if "groups" not in person.record["fields"]:
            return [""] if self.replica.is_home(person) else []
        door = self.identity.door()
        groups = [doors_of(self.groups.get(name)) for name in person.groups]
        return [doors[door] for doors in groups if door in doors]

    def _why_closed(self, schedule: str, local_time: int) -> str:
        return schedule and why_closed(self.schedules.get(schedule), self.holidays, local_time)
