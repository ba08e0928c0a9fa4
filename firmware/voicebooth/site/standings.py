"""Each person's state, as `Permission.state` gives it, remembered so that a large site can be counted."""

import asyncio

from voicebooth.rules.person import end_of, minute_text
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.rules.person import Person
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.people import People
    from voicebooth.site.permission import Permission
    from voicebooth.ticks import Uptime

UNCOUNTED = "uncounted"
_NEVER = 1 << 40


class Standings:
    def __init__(
        self,
        permission: "Permission",
        people: "People",
        clock: "SiteClock",
        uptime: "Uptime",
        voice_problem: "Callable[[Person], str]",
        circumstances: "Callable[[], object]",
    ) -> None:
        """`circumstances` gives all that states depend on, but for people's own records and the time."""
        self._permission = permission
        self._people = people
        self._clock = clock
        self._uptime = uptime
        self._voice_problem = voice_problem
        self._circumstances = circumstances
        # By ID: the state, and the local minute and the Unix time at which it may change by itself.
        self._known: dict[str, tuple[str, str, int]] = {}
        self._known_under: object = None
        self._now, self._minute = 0, ""
        people.watch(self._forget)

    def refresh(self) -> None:
        """Call before a run of `of`."""
        now, local = self._clock.now(), self._clock.local()
        under = [self._circumstances(), now is None, local is None]
        minute = "" if local is None else minute_text(local)
        if under != self._known_under or (now or 0) < self._now or minute < self._minute:
            self._known, self._known_under = {}, under
        self._now, self._minute = now or 0, minute

    def of(self, person_id: str, person: "Person | None" = None) -> str:
        """Empty for nobody. Give the `person` if they have been read already."""
        if not self._is_known(person_id):
            try:
                person = person or self._people.find(person_id)
            except DamagedRecord:
                return "damaged_record"
            if person is None:
                return ""
            minutes = [person.valid_from, end_of(person.valid_until), "never"]
            times = [person.pass_from, person.pass_until, _NEVER]
            self._known[person_id] = (
                self.afresh(person),
                min(minute for minute in minutes if minute > self._minute),
                min(time for time in times if time > self._now),
            )
        return self._known[person_id][0]

    def afresh(self, person: "Person") -> str:
        return self._permission.state(person, self._voice_problem)

    async def counts(self, most_ms: int) -> "dict[str, int]":
        """How many are in each state. Those not reached in that time are left to the next call."""
        self.refresh()
        counts: dict[str, int] = {}
        stop_at, has_time = self._uptime.ms() + most_ms, True
        for person_id in self._people.ids():
            if has_time and not self._is_known(person_id):
                await asyncio.sleep(0)
                has_time = self._uptime.ms() < stop_at
            state = self.of(person_id) if has_time or self._is_known(person_id) else UNCOUNTED
            if state:
                counts[state] = counts.get(state, 0) + 1
        return counts

    def _is_known(self, person_id: str) -> bool:
        known = self._known.get(person_id)
        return known is not None and self._minute < known[1] and self._now < known[2]

    def _forget(self, person_id: str) -> None:
        """One person, or everyone."""
        if person_id:
            self._known.pop(person_id, None)
        else:
            self._known = {}
