"""The loop's side of the doors: it asks for entries and an admin's commands, and logs what happened."""

from voicebooth import events
from voicebooth.doors.state_machine import ENTRY, HOLD, OFFICE_HOURS, PAIR_BUTTON
from voicebooth.errors import CONFLICT, DISK, INVALID, BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.doors.alarms import Alarms
    from voicebooth.doors.holds import Holds
    from voicebooth.doors.office_hours import OfficeHours
    from voicebooth.doors.state_machine import Doors
    from voicebooth.hardware import Sleep
    from voicebooth.site.audit import Audit
    from voicebooth.site.saved_state import SavedState


LONGEST_UNLOCK_SECONDS = 60
LONGEST_HOLD_SECONDS = 24 * 3600

_DOOR_ALARMS = ("fire", "forced", "outer_forced", "tamper", "held_open", "exit_stuck", "exit_sensor_stuck")
_STEP_MS = 10


class DoorOperator:
    def __init__(
        self,
        doors: "Doors",
        holds: "Holds",
        office_hours: "OfficeHours",
        alarms: "Alarms",
        saved_state: "SavedState",
        settings: "dict[str, Any]",
        audit: "Audit",
        ticks_ms: "Callable[[], int]",
        sleep_ms: "Sleep",
        on_pair_button: "Callable[[], object]",
    ) -> None:
        self._doors = doors
        self._holds = holds
        self._office_hours = office_hours
        self._alarms = alarms
        self._saved_state = saved_state
        self._settings = settings
        self._audit = audit
        self._ticks_ms = ticks_ms
        self._sleep_ms = sleep_ms
        self._on_pair_button = on_pair_button
        self._events_lost = 0
        doors.follow(settings)
        doors.set_lockdown(saved_state.load("lockdown", False, damaged=True))

    def admit(self, extra_time: bool) -> None:
        settings = self._settings
        extra_ms = settings["extra_seconds"] * 1000 if extra_time else 0
        self._doors.admit(self._ticks_ms(), settings["unlock_seconds"] * 1000, extra_ms)
        self._office_hours.note_entry()

    def beep(self) -> None:
        self._doors.beep(self._ticks_ms())

    def in_lockdown(self) -> bool:
        return self._doors.lockdown

    def interlock(self) -> str:
        """What holds an entry back in a two-door booth, or ""."""
        return self._doors.interlock()

    async def settled(self) -> None:
        """Wait, briefly, until the board has acted on what was asked."""
        for _ in range(50):
            caught_up = self._doors.caught_up()
            await self._sleep_ms(_STEP_MS)
            if caught_up:
                return

    def unlock(self, by: str, seconds: "int | None" = None) -> None:
        if seconds is None:
            seconds = self._settings["unlock_seconds"]
        self._check_release(seconds, LONGEST_UNLOCK_SECONDS)
        held_by = self._doors.interlock()
        if held_by:
            raise BoothError(CONFLICT, "The door stays locked. " + events.REASONS[held_by])
        self._audit.write(events.UNLOCKED, detail=f"{by}, {seconds} s")
        self._doors.admit(self._ticks_ms(), seconds * 1000)

    def hold_open(self, by: str, seconds: int) -> None:
        self._check_release(seconds, LONGEST_HOLD_SECONDS)
        self.collect_events()  # the end of an earlier hold must not be taken for this one's
        self._holds.started(HOLD, f"{by}, {seconds} s")
        self._doors.hold(HOLD, self._ticks_ms(), seconds * 1000)

    def end_hold(self, by: str) -> None:
        """Ends an admin's hold, and office hours for the rest of the day."""
        self._doors.end(HOLD)
        stored = self._office_hours.close_for_today()
        for cause in self._holds.running():
            self._holds.ended(cause, by, reason="admin")
        if self._office_hours.state():
            self._audit.write(events.OFFICE_HOURS_ENDED, detail=by)
        if not stored:
            raise BoothError(DISK, "Office hours are ended, but the disk failed: a restart undoes that.")

    def resume_office_hours(self, by: str) -> None:
        if not self._office_hours.state():
            raise BoothError(
                CONFLICT, "This booth has no office hours. Set office_hours to a schedule first."
            )
        if self._office_hours.state() == "ended":
            self._office_hours.resume()
            self._audit.write(events.OFFICE_HOURS_RESUMED, detail=by)

    def start_lockdown(self, by: str) -> None:
        self._doors.set_lockdown(True)
        # Cancelled here too, in case the lockdown is lifted before the doors' next step.
        for cause in (HOLD, OFFICE_HOURS, ENTRY):
            self._doors.end(cause)
        self._office_hours.forget_entries()
        try:
            self._keep_lockdown(events.LOCKDOWN_STARTED, by, "in force")
        finally:
            self._holds.all_ended(f"{by}: lockdown")

    def end_lockdown(self, by: str) -> None:
        self._doors.set_lockdown(False)
        self._keep_lockdown(events.LOCKDOWN_ENDED, by, "lifted")

    def status(self) -> "dict[str, Any]":
        doors = self._doors
        return {
            "released": doors.outputs.lock,
            "cause": doors.cause,
            "open": doors.inputs.door_open,
            "outer_open": doors.inputs.outer_open,
            "second_person": doors.inputs.second_person,
            "lockdown": doors.lockdown,
            "hold_seconds": (self._remaining_ms(HOLD) + 999) // 1000,
            "held": bool(self._holds.running()),
            "office_hours": self._office_hours.state(),
            "siren": doors.outputs.alarm,
        }

    def collect_events(self) -> None:
        while event := self._doors.next_event():
            kind, reason = event
            if kind == PAIR_BUTTON:
                self._on_pair_button()
            elif kind in (events.ALARM, events.ALARM_ENDED):
                self._alarms.set(reason, kind == events.ALARM)
            elif kind == events.HOLD_ENDED:
                self._holds.ended(reason)
            else:
                self._audit.write(kind, reason)
        lost = self._doors.events_lost - self._events_lost
        if lost:
            self._events_lost += lost
            self._audit.write(events.FAULT, "doors", detail=f"{lost} door events came too fast to log.")
            for alarm in _DOOR_ALARMS:
                self._alarms.set(alarm, alarm in self._doors.conditions)
            for cause in self._holds.running():
                if not self._remaining_ms(cause):
                    self._holds.ended(cause)

    def _remaining_ms(self, cause: str) -> int:
        return self._doors.remaining_ms(cause, self._ticks_ms())

    def _check_release(self, seconds: int, longest: int) -> None:
        if not 1 <= seconds <= longest:
            raise BoothError(INVALID, f"The time must be from 1 to {longest} seconds.")
        if self._doors.lockdown:
            raise BoothError(CONFLICT, "The booth is in lockdown. Lift that first.")

    def _keep_lockdown(self, kind: str, by: str, now_is: str) -> None:
        stored = self._saved_state.save("lockdown", self._doors.lockdown or None)
        self._audit.write(kind, detail=by)
        if not stored:
            raise BoothError(DISK, f"The lockdown is {now_is}, but the disk failed: a restart undoes that.")
