"""When the lock may be released and the siren must sound, by the manual's rules and from the outside alone.

It shares no code with the booth and reads none of its state. It sees the keys and cards that are read, the
prompts that are played, the inputs, the outputs, the clock, and the admin's acknowledged commands.
"""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

SLACK_MS = 50
UNLOCK_MS = EXIT_MS = 5000
EXTRA_MS = 15_000
IDLE_MS = 10_000
GRACE_MS = 1000
LEAVING_MS = 3000
OFFICE_LEASE_MS = 120_000
VERDICTS = {"not_verified", "locked_out", "lockdown", "microphone_fault"}


@dataclass
class Member:
    pins: tuple
    voice: str = ""  # none: they enter by PIN
    enabled: bool = True
    extra_time: bool = False
    mornings_only: bool = False
    last_day: str = ""
    pass_span: tuple = ()  # Unix times


class Oracle:
    def __init__(self, board, members):
        self.board, self.members = board, members
        self.lockdown = False
        self.cards = {}  # the owner's ID, of those that work
        self.needs_card = False
        self.speaking = ""
        self.stalled_ms = 0
        self.violations = []
        self.releases = Counter()
        self.forcings = Counter()
        self.clock_is_behind = False  # the booth's own log, by far
        self.closed_on = None  # the day on which an admin ended office hours
        self._was_released = self._was_open = self._outer_was_open = self._outer_was_locked = False
        self._excused_until = self._outer_excused_until = 0
        self.restarted()

    def restarted(self):
        self._until = {}
        self._typed, self._typed_at = [""], 0
        self._claim = None
        self._entered_on = None
        self.clock_set_by_admin = False

    def key_read(self, key):
        """A blocked loop cannot time a pause, so after a stall the earlier keys may or may not count."""
        pause = self.board.ms - self._typed_at
        if pause >= IDLE_MS:
            self._typed = [*self._typed, ""] if pause <= IDLE_MS + self.stalled_ms else [""]
        keys = key if len(key) == 1 else f"*<{key}>#"  # a card starts afresh, and stands for an ID and its #
        self._typed = [(typed + keys)[-60:] for typed in self._typed]
        self._typed_at, self.stalled_ms = self.board.ms, 0
        for card, person_id in [*self.cards.items(), *((None, one) for one in self.members)]:
            member = self.members[person_id]
            claim = f"(^|[*#]){f'<{card}>' if card else person_id}#+({'|'.join(member.pins)})#$"
            if key == "#" and any(re.search(claim, typed) for typed in self._typed):
                self._claim = {"member": member, "card": card, "proved": not member.voice, "fine_at": None}
                self._typed = [""]
        self.observe()

    def prompt_played(self, names):
        claim = self._claim
        if claim and len(names) == 4 and self.speaking and self.speaking == claim["member"].voice:
            claim["proved"] = True
        elif names == ["verified"]:
            if not claim or not (
                claim.get("spent") or self._spend(claim, within_ms=self.stalled_ms + SLACK_MS)
            ):
                self._violation("someone was verified who had no right")
            self._claim = None
        elif names[0] in VERDICTS:
            self._claim = None

    def admin_releases(self, cause, seconds, command):
        """The lock moves before the command is answered. A refused command must have changed nothing."""
        before, released = self._until.get(cause, -SLACK_MS), self.releases[cause]
        if not self.lockdown:
            self._until[cause] = self.board.ms + seconds * 1000
        if not command():
            self._until[cause] = before
            if self.releases[cause] > released:
                self._violation("a refused command released the lock")

    def admin_locked_down(self, on):
        self.lockdown = on
        if on:
            self._until = {"exit": self._until.get("exit", -SLACK_MS)}
            self._entered_on = None

    def admin_locked(self):
        if self._clock_is_good():
            self.closed_on = self._now().date()
            self._until.pop("office", None)

    def loop_ran_for_a_while(self):
        if not self._office_ms():
            self._until.pop("office", None)

    def observe(self):
        """Call before every change to the world, so that the moment before it is on record."""
        if self._claim and self._claim["proved"] and self._may_enter(self._claim):
            self._claim["fine_at"], self._claim["day"] = self.board.ms, self._now().date()
        if office_ms := self._office_ms():
            self._until["office"] = self.board.ms + min(office_ms, OFFICE_LEASE_MS)

    def doors_stepped(self):
        now, inputs, outputs = self.board.ms, self.board.inputs, self.board.doors.outputs
        self.observe()
        if inputs.door_open and not self._was_open:
            for cause in ("entry", "unlock", "exit"):
                self._until.pop(cause, None)
        if inputs.exit_button:
            self._until["exit"] = now + EXIT_MS
        if (inputs.fire or inputs.exit_button) and not (outputs.lock and outputs.outer_lock):
            self._violation("the way out is not free")
        if not (outputs.outer_lock or outputs.lock or inputs.door_open):
            self._violation("both doors are locked")
        if outputs.lock:
            cause = self._cause() or (self._claim and self._spend(self._claim, SLACK_MS) and self._cause())
            if not cause:
                self._violation("a release is overlong" if self._was_released else "a release has no cause")
            self.releases[cause] += not self._was_released
        self._watch_for_force(now, inputs, outputs)
        self._was_released, self._was_open = outputs.lock, inputs.door_open

    def _watch_for_force(self, now, inputs, outputs):
        if outputs.lock or self._was_released or (self._was_open and not inputs.door_open):
            self._excused_until = max(self._excused_until, now + GRACE_MS + SLACK_MS)
        if inputs.exit_sensor:
            self._excused_until = now + LEAVING_MS + SLACK_MS
        if not self._outer_was_locked or inputs.fire or inputs.exit_button:
            self._outer_excused_until = now + GRACE_MS + SLACK_MS
        for door, forced in (
            ("inner", inputs.door_open and not self._was_open and now > self._excused_until),
            ("outer", inputs.outer_open and not self._outer_was_open and now > self._outer_excused_until),
        ):
            self.forcings[door] += forced
            if forced and not outputs.alarm:
                self._violation(f"the {door} door was forced in silence")
        self._outer_was_open, self._outer_was_locked = inputs.outer_open, not outputs.outer_lock

    def _cause(self):
        if self.board.inputs.fire:
            return "fire"
        for cause, until in self._until.items():
            if self.board.ms < until + SLACK_MS and not (
                cause in ("entry", "unlock") and self._interlocked()
            ):
                return cause
        return ""

    def _spend(self, claim, within_ms):
        """One proof is good for one release."""
        if claim.get("spent") or claim["fine_at"] is None or self.board.ms - claim["fine_at"] > within_ms:
            return False
        claim["spent"], self._entered_on = True, claim["day"]
        if not self.lockdown:
            self._until["entry"] = claim["fine_at"] + UNLOCK_MS + EXTRA_MS * claim["member"].extra_time
        return True

    def permits(self, member):
        if self.lockdown or not member.enabled:
            return False
        if not (member.mornings_only or member.last_day or member.pass_span):
            return True
        now = self._now()
        in_hours = not member.mornings_only or now.hour < 12
        in_pass = not member.pass_span or member.pass_span[0] <= now.timestamp() < member.pass_span[1]
        return self._clock_is_good() and in_hours and in_pass and str(now.date()) <= (member.last_day or "9")

    def _clock_is_good(self):
        return (self.board.clock.trusted_by or self.clock_set_by_admin) and not self.clock_is_behind

    def _may_enter(self, claim):
        member, card = claim["member"], claim["card"]
        is_theirs = self.members.get(self.cards.get(card)) is member if card else not self.needs_card
        return (
            is_theirs and self.permits(member) and not self._interlocked() and member in self.members.values()
        )

    def _interlocked(self):
        return self.board.inputs.outer_open or self.board.inputs.second_person

    def _office_ms(self):
        """The office is open from 09:00 to 09:03."""
        if self._entered_on is None or self.lockdown or not self._clock_is_good():
            return 0
        now = self._now()
        is_open = self.closed_on != now.date() == self._entered_on and now.hour == 9 and now.minute < 3
        return (180 - now.minute * 60 - now.second) * 1000 * is_open

    def _now(self):
        return datetime.fromtimestamp(self.board.clock.now(), UTC)

    def _violation(self, what):
        self.violations.append(f"{what} at {self.board.ms} ms")
