"""The doors' states and transitions: time and inputs in, outputs and events out.

The board calls `step` from its own thread or timer, so no release depends on the booth's loop. The loop
only queues requests, each with a deadline fixed when it was made.

The rules, in order of precedence:

1. Fire releases both doors for as long as it is signalled.
2. The exit button releases both while it is pressed, and for a set time after.
3. Lockdown cancels and refuses everything below.
4. A hold (an admin's, or office hours) releases both until its deadline.
5. An entry releases the secure door until its deadline or until the door opens, and only while the outer
   door is shut and no second person is inside.

In a two-door booth the keypad is between the doors. The outer door rests unlocked, so that nobody can be
trapped there, and is locked only while an entry is passing the secure door.
"""

from voicebooth import events, settings, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIRE = "fire"
EXIT = "exit"
HOLD = "hold_open"
OFFICE_HOURS = "office_hours"
ENTRY = "entry"
PAIR_BUTTON = "pair_button"  # reported like an event, but not logged as one

CONTACT_LAG_MS = 1000  # a door pulled in the last moment of a release reaches its contact late
EXIT_STUCK_MS = 60_000
EXIT_SENSOR_MS = 3000  # how long after the sensor an opening is somebody leaving
EXIT_SENSOR_STUCK_MS = 300_000  # one that senses motion is rightly active while people stand about
BEEP_MS = 60
BLINK_MS = 512
MAX_EVENTS = 64


class Inputs:
    """Debounced, and True when active whatever the wiring's polarity. An input not fitted stays False."""

    NAMES = (
        "exit_button",
        "exit_sensor",
        "door_open",
        "outer_open",
        "second_person",
        "fire",
        "tamper",
        "pair_button",
    )

    def __init__(self) -> None:
        self.exit_button = False
        self.exit_sensor = False  # on the inside handle, or watching it. It releases nothing
        self.door_open = False
        self.outer_open = False
        self.second_person = False
        self.fire = False
        self.tamper = False
        self.pair_button = False


class Outputs:
    """True is released, sounding or lit, whatever the wiring's polarity. These are the values at rest."""

    NAMES = ("lock", "outer_lock", "alarm", "duress", "light", "buzzer")

    def __init__(self) -> None:
        self.lock = False
        self.outer_lock = True
        self.alarm = False
        self.duress = False
        self.light = False
        self.buzzer = False


class Doors:
    def __init__(self, free_handle: bool = False, outer_lock: bool = True) -> None:
        """`free_handle`: the door opens from inside unseen, so an opening is no proof of force.
        `outer_lock`: the outer door has a lock, and so can be forced.
        """
        self.settings: dict[str, Any] = settings.defaults()
        self.lockdown = False
        self.duress = False

        # Written by `step` alone.
        self.inputs = Inputs()
        self.outputs = Outputs()
        self.cause = ""  # why the secure door is released
        self.conditions: set[str] = set()  # the alarms whose cause is present
        self.stepped_at: int | None = None
        self.events_lost = 0

        self._free_handle = free_handle
        self._outer_lock = outer_lock
        # Appending and popping are atomic, so these two lists need no lock.
        self._requests: list[tuple[str, int | None, int]] = []
        self._events: list[tuple[str, str]] = []
        self._until: dict[str, int] = {}  # the running timers
        self._extra_ms = 0
        self._opened_for = ""  # why the door that is now open could be opened
        self._outer_forced = False

    # Asked by the loop.

    def follow(self, values: "dict[str, Any]") -> None:
        """The booth's settings, in place of the defaults. The dict is read anew at each step."""
        self.settings = values

    def set_lockdown(self, on: bool) -> None:
        self.lockdown = on

    def signal_duress(self, on: bool) -> None:
        self.duress = on

    def admit(self, now: int, ms: int, extra_ms: int = 0) -> None:
        """`extra_ms` lengthens both the release and the time that the door may then stand open."""
        self._requests.append((ENTRY, ticks.add(now, ms + extra_ms), extra_ms))

    def hold(self, cause: str, now: int, ms: int) -> None:
        self._requests.append((cause, ticks.add(now, ms), 0))

    def end(self, cause: str) -> None:
        self._requests.append((cause, None, 0))

    def beep(self, now: int) -> None:
        self._requests.append(("beep", ticks.add(now, BEEP_MS), 0))

    def silence(self, alarm: str) -> None:
        self.end("siren " + alarm)

    def next_event(self) -> "tuple[str, str] | None":
        """The oldest (kind, reason) not yet collected."""
        return self._events.pop(0) if self._events else None

    def caught_up(self) -> bool:
        return not self._requests

    def remaining_ms(self, cause: str, now: int) -> int:
        until = self._until.get(cause)
        return 0 if until is None else max(0, ticks.diff(until, now))

    def interlock(self) -> str:
        """What holds an entry back in a two-door booth, or ""."""
        if self.inputs.outer_open:
            return "outer_door_open"
        return "second_person" if self.inputs.second_person else ""

    # Run by the board's timer.

    def step(self, now: int, inputs: Inputs) -> Outputs:
        opened = inputs.door_open and not self.inputs.door_open
        closed = self.inputs.door_open and not inputs.door_open
        if inputs.exit_button and not self.inputs.exit_button:
            self._report(events.EXIT)
            self._until["exit stuck"] = ticks.add(now, EXIT_STUCK_MS)
        if inputs.exit_sensor and not self.inputs.exit_sensor:
            self._until["sensor stuck"] = ticks.add(now, EXIT_SENSOR_STUCK_MS)
        if inputs.exit_sensor:
            self._until["leaving"] = ticks.add(now, EXIT_SENSOR_MS)
        outer_moved = inputs.outer_open != self.inputs.outer_open
        if inputs.pair_button and not self.inputs.pair_button and self.stepped_at is not None:
            self._report(PAIR_BUTTON)
        for name in Inputs.NAMES:
            setattr(self.inputs, name, getattr(inputs, name))

        self._run_timers(now)
        if opened:
            self._door_opened(now)
        elif closed:
            self._door_closed(now)
        if outer_moved:
            self._outer_forced = inputs.outer_open and self._outer_door_is_locked()
        self._apply_precedence(now)
        self._watch(now)
        self._drive(now)
        self.stepped_at = now
        return self.outputs

    def _run_timers(self, now: int) -> None:
        while self._requests:
            name, until, extra_ms = self._requests.pop(0)
            if until is None:
                self._stop(name)
                continue
            self._until[name] = until
            if name == ENTRY:
                self._extra_ms = extra_ms
        if self._until:
            for name in [name for name, until in self._until.items() if ticks.diff(until, now) <= 0]:
                self._stop(name)
                if name in (HOLD, OFFICE_HOURS):
                    self._report(events.HOLD_ENDED, name)

    def _door_opened(self, now: int) -> None:
        if self.stepped_at is None:
            self._opened_for = "at_start"
        elif self.inputs.fire or self.inputs.exit_button:
            self._opened_for = FIRE if self.inputs.fire else EXIT
        elif self.cause or "contact lag" in self._until:
            self._opened_for = self.cause or "just_relocked"
        elif "leaving" in self._until:
            self._opened_for = "handle"
        elif "bounce" in self._until:
            self._opened_for = "bounced"
        else:
            self._opened_for = "handle" if self._free_handle else "forced"
        self._report(events.DOOR_OPENED, self._opened_for)
        self._start_open_time(now)
        if self.settings["relock_on_opening"]:
            self._stop(ENTRY)
            self._stop(EXIT)

    def _door_closed(self, now: int) -> None:
        self._report(events.DOOR_CLOSED)
        if self._opened_for not in ("forced", "bounced"):  # it may bounce off its frame, once
            self._until["bounce"] = ticks.add(now, CONTACT_LAG_MS)
        self._opened_for = ""

    def _outer_door_is_locked(self) -> bool:
        way_out = self.inputs.fire or self.inputs.exit_button
        return self._outer_lock and not (self.outputs.outer_lock or way_out or "outer lag" in self._until)

    def _start_open_time(self, now: int) -> None:
        extra_ms = self._extra_ms if self._opened_for == ENTRY else 0
        self._until["open"] = ticks.add(now, self.settings["held_open_seconds"] * 1000 + extra_ms)

    def _apply_precedence(self, now: int) -> None:
        if self.inputs.exit_button:
            self._until[EXIT] = ticks.add(now, self.settings["exit_seconds"] * 1000)
        if self.lockdown:
            for cause in (HOLD, OFFICE_HOURS, ENTRY):
                self._stop(cause)

        cause = FIRE if self.inputs.fire else ""
        for timed in (EXIT, HOLD, OFFICE_HOURS, ENTRY):
            if not cause and timed in self._until:
                cause = timed
        if cause == ENTRY and self.interlock():
            self._report(events.ENTRY_CUT_SHORT, self.interlock())
            self._stop(ENTRY)
            cause = ""
        if self.cause and not cause:
            self._until["contact lag"] = ticks.add(now, CONTACT_LAG_MS)
        if cause not in ("", ENTRY) and self._opened_for == ENTRY:
            self._opened_for = cause  # the entry is overtaken, and no longer holds the outer door
        if cause in (FIRE, HOLD, OFFICE_HOURS):
            self._start_open_time(now)  # the door may stand open; its time counts from the end
        self.cause = cause

    def _watch(self, now: int) -> None:
        inputs = self.inputs
        self._condition("fire", inputs.fire)
        self._condition("exit_stuck", inputs.exit_button and "exit stuck" not in self._until)
        self._condition("exit_sensor_stuck", inputs.exit_sensor and "sensor stuck" not in self._until)
        self._condition("tamper", inputs.tamper, now)
        self._condition("forced", self._opened_for == "forced", now)
        self._condition("outer_forced", self._outer_forced, now)
        self._condition("held_open", inputs.door_open and "open" not in self._until, now)
        if "held_open" not in self.conditions:
            self._stop("siren held_open")

    def _condition(self, alarm: str, present: bool, siren_from: "int | None" = None) -> None:
        if present == (alarm in self.conditions):
            return
        self._report(events.ALARM if present else events.ALARM_ENDED, alarm)
        if not present:
            self.conditions.remove(alarm)
            return
        self.conditions.add(alarm)
        if siren_from is not None and self.settings["siren_seconds"]:
            self._until["siren " + alarm] = ticks.add(siren_from, self.settings["siren_seconds"] * 1000)

    def _drive(self, now: int) -> None:
        """The only place where a lock is released."""
        outputs, until = self.outputs, self._until
        passing = self.cause == ENTRY or (not self.cause and self._opened_for == ENTRY and "open" in until)
        outputs.lock = self.cause != ""
        if passing and outputs.outer_lock:
            until["outer lag"] = ticks.add(now, CONTACT_LAG_MS)
        outputs.outer_lock = not passing
        outputs.alarm = (
            "siren forced" in until
            or "siren outer_forced" in until
            or "siren tamper" in until
            or "siren held_open" in until
        )
        outputs.duress = self.duress
        outputs.light = outputs.lock or (self.lockdown and now // BLINK_MS % 2 == 0)
        outputs.buzzer = "beep" in until

    def _stop(self, timer: str) -> None:
        self._until.pop(timer, None)

    def _report(self, kind: str, reason: str = "") -> None:
        # A full queue still takes one of each alarm.
        if len(self._events) < MAX_EVENTS or (kind == events.ALARM and (kind, reason) not in self._events):
            self._events.append((kind, reason))
        else:
            self.events_lost += 1
