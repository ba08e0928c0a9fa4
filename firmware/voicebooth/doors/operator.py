"""The loop's side of the doors: entries, an admin's commands, office hours, and the doors' events."""

from voicebooth import events
from voicebooth.doors.state_machine import ENTRY, HOLD, OFFICE_HOURS, PAIR_BUTTON
from voicebooth.errors import CONFLICT, DISK, INVALID, BoothError
from voicebooth.rules.dates import DAY_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.controller import Controller

LONGEST_UNLOCK_SECONDS = 60
LONGEST_HOLD_SECONDS = 24 * 3600

_DOOR_ALARMS = ("fire", "forced", "tamper", "held_open", "exit_stuck")
_STEP_MS = 10


class DoorOperator:
    def __init__(self, booth: "Controller") -> None:
        self._booth = booth
        self._board = booth.board
        self._doors = booth.board.doors
        self._doors.settings = booth.settings
        self._doors.lockdown = booth.state.load("lockdown", False, damaged=True)
        self._events_lost = 0
        self._entered_on: int | None = None  # the local day of the latest valid entry
        # The day on which an admin ended office hours.
        self._closed_on: int | None = booth.state.load("closed_on", None)

    def admit(self, extra_time: bool) -> None:
        settings = self._booth.settings
        extra_ms = settings["extra_seconds"] * 1000 if extra_time else 0
        self._doors.admit(self._board.ticks_ms(), settings["unlock_seconds"] * 1000, extra_ms)
        self._entered_on = self._booth.site.clock.today()

    async def settled(self) -> None:
        """Wait, briefly, until the board has acted on what was asked."""
        for _ in range(50):
            caught_up = self._doors.caught_up()
            await self._board.sleep_ms(_STEP_MS)
            if caught_up:
                return

    def unlock(self, by: str, seconds: "int | None" = None) -> None:
        if seconds is None:
            seconds = self._booth.settings["unlock_seconds"]
        self._check_release(seconds, LONGEST_UNLOCK_SECONDS)
        held_by = self._doors.interlock()
        if held_by:
            raise BoothError(CONFLICT, "The door stays locked. " + events.REASONS[held_by])
        self._booth.record(events.UNLOCKED, detail=f"{by}, {seconds} s")
        self._doors.admit(self._board.ticks_ms(), seconds * 1000)

    def hold_open(self, by: str, seconds: int) -> None:
        self._check_release(seconds, LONGEST_HOLD_SECONDS)
        self._booth.record(events.HOLD_STARTED, HOLD, detail=f"{by}, {seconds} s")
        self._doors.hold(HOLD, self._board.ticks_ms(), seconds * 1000)

    def end_hold(self, by: str) -> None:
        """Ends an admin's hold, and office hours for the rest of the day."""
        was_open = self._remaining_ms(OFFICE_HOURS)
        self._doors.end(HOLD)
        self._doors.end(OFFICE_HOURS)
        if was_open:
            self._closed_on = self._booth.site.clock.today()
            self._booth.state.save("closed_on", self._closed_on)
        self._booth.record(events.HOLD_ENDED, "admin", detail=by)

    def start_lockdown(self, by: str) -> None:
        self._doors.lockdown = True
        # Cancelled here too, in case the lockdown is lifted before the doors' next step.
        for cause in (HOLD, OFFICE_HOURS, ENTRY):
            self._doors.end(cause)
        self._entered_on = None
        self._keep_lockdown(events.LOCKDOWN_STARTED, by, "in force")

    def end_lockdown(self, by: str) -> None:
        self._doors.lockdown = False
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
            "siren": doors.outputs.alarm,
        }

    def collect_events(self) -> None:
        while event := self._doors.next_event():
            kind, reason = event
            if kind == PAIR_BUTTON:
                self._booth.on_pair_button()
            elif kind in (events.ALARM, events.ALARM_ENDED):
                self._booth.alarms.set(reason, kind == events.ALARM)
            else:
                self._booth.record(kind, reason)
        lost = self._doors.events_lost - self._events_lost
        if lost:
            self._events_lost += lost
            self._booth.record(events.FAULT, "doors", detail=f"{lost} door events came too fast to log.")
            for alarm in _DOOR_ALARMS:
                self._booth.alarms.set(alarm, alarm in self._doors.conditions)

    def keep_office_hours(self) -> None:
        """The hold is renewed a minute ahead, so it ends on time even if the loop has stopped."""
        ms = self._office_ms()
        holding = self._remaining_ms(OFFICE_HOURS)
        if ms:
            if not holding:
                self._booth.record(events.HOLD_STARTED, OFFICE_HOURS)
            self._doors.hold(OFFICE_HOURS, self._board.ticks_ms(), self._office_ms())
        elif holding:
            self._doors.end(OFFICE_HOURS)
            self._booth.record(events.HOLD_ENDED, OFFICE_HOURS)

    def _office_ms(self) -> int:
        site, schedule = self._booth.site, self._booth.settings["office_hours"]
        if not schedule or self._entered_on is None or self._doors.lockdown:
            return 0
        now, today = site.clock.now(), site.clock.today()
        if now is None or today != self._entered_on or today == self._closed_on:
            return 0
        if not site.is_open(schedule):
            return 0
        left = 59 - now % 60  # of this minute, rounded down
        goes_on = (
            site.is_open(schedule, now + 60) and (site.clock.local(now + 60) or 0) // DAY_SECONDS == today
        )
        return 1000 * (left + 60 if goes_on else left)

    def _remaining_ms(self, cause: str) -> int:
        return self._doors.remaining_ms(cause, self._board.ticks_ms())

    def _check_release(self, seconds: int, longest: int) -> None:
        if not 1 <= seconds <= longest:
            raise BoothError(INVALID, f"The time must be from 1 to {longest} seconds.")
        if self._doors.lockdown:
            raise BoothError(CONFLICT, "The booth is in lockdown. Lift that first.")

    def _keep_lockdown(self, kind: str, by: str, now_is: str) -> None:
        stored = self._booth.state.save("lockdown", self._doors.lockdown or None)
        self._booth.record(kind, detail=by)
        if not stored:
            raise BoothError(DISK, f"The lockdown is {now_is}, but the disk failed: a restart undoes that.")
