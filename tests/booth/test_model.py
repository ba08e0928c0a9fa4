"""Random keys, cards, doors, faults, restarts and clock jumps at a whole booth, judged by the oracle."""

import random

import pytest

from rigs.virtual_booth import MONDAY_NOON
from tests.booth.oracle import Member, Oracle
from voicebooth import ticks
from voicebooth.doors.office_hours import OfficeHours
from voicebooth.doors.operator import DoorOperator
from voicebooth.doors.state_machine import Doors
from voicebooth.entry.dialogue import Dialogue
from voicebooth.errors import BoothError
from voicebooth.site import permission
from voicebooth.site.cards import Cards
from voicebooth.site.known_time import KnownTime
from voicebooth.site.permission import Permission

NINE = MONDAY_NOON - 3 * 3600
CARDS = ["1:1", "1:2", "1:42", "0:42", "0x04A2FC1B2C5D80"]
# How often an input that is touched ends up active.
INPUTS = {"exit_button": 0.02, "fire": 0.01, "tamper": 0.05, "door_open": 0.15, "outer_open": 0.15}
INPUTS.update(second_person=0.08, exit_sensor=0.05)


class Walk:
    def __init__(self, rig, voices, seed):
        self.rig, self.board, self.voices = rig, rig.board, voices
        self.random = random.Random(seed)
        self.calm_entries = self.calm_entries_by_card = 0
        self.last_owners = {}
        self.members = {
            "0042": Member(("2917",), voice="george"),
            "42": Member(("4917", "8352")),
            "7": Member(("6183",), extra_time=True),
            "8": Member(("7294",), mornings_only=True),
            "9": Member(("3952",), last_day="2027-03-02"),
            "6": Member(("5074",), pass_span=(NINE, NINE + 3 * 3600)),
        }
        rig.call("clock.set", time=NINE - 3600, turn_back=True)
        rig.call("schedules.set", name="mornings", periods=["daily 00:00-12:00"])
        rig.call("schedules.set", name="office", periods=["daily 09:00-09:03"])
        rig.configure(office_hours="office", brake_seconds=5)
        for person_id, member in list(self.members.items())[1:]:
            limits = {"schedule": "mornings" * member.mornings_only, "valid_until": member.last_day}
            rig.add(person_id, member.pins[0], pin_only=True, extra_time=member.extra_time, **limits)
        rig.call("people.set_pin", id="42", pin="8352", duress=True)
        rig.call("people.pass", id="6", start=NINE, hours=3)
        self.oracle = Oracle(self.board, self.members)
        self.oracle.clock_set_by_admin = True
        self._listen_in()

    def _listen_in(self):
        read_key, play = self.board.keypad.key, self.board.room.play

        async def key(timeout_ms):
            key = await read_key(timeout_ms)
            if key and timeout_ms:  # during a try the booth only looks for *, without waiting
                self.oracle.key_read(key)
            return key

        self.board.keypad.key = key
        self.board.room.play = lambda names, sound: self.oracle.prompt_played(names) or play(names, sound)
        self.board.on_step = self.oracle.doors_stepped

    def run(self, steps):
        weights = {
            self.wait: 30, self.touch_an_input: 35, self.press_a_key: 10, self.type_a_claim: 4,
            self.change_speaker: 2, self.change_a_person: 4, self.command_the_doors: 3, self.forgive: 1,
            self.break_or_mend: 5, self.move_the_clock: 1, self.block_the_loop: 0.3, self.restart: 0.3,
            self.enter_calmly: 0.3, self.show_a_card: 2, self.change_a_card: 2, self.change_the_mode: 0.3,
        }  # fmt: skip
        for step in self.random.choices(list(weights), list(weights.values()), k=steps):
            self.oracle.observe()
            step()
            if self.oracle.violations:
                break
        return self.oracle.violations

    def chance(self, probability):
        return self.random.random() < probability

    def admin(self, command, **given):
        """Whether the booth acknowledged it."""
        try:
            self.rig.call(command, **given)
        except BoothError:
            return False
        return True

    def wait(self):
        seconds = self.random.choice([0.001, 0.01, 0.05, 0.2, 0.3, 1.3] * 8 + [6, 12])
        self.rig.wait(seconds)
        if seconds > 1:
            self.oracle.loop_ran_for_a_while()

    def block_the_loop(self):
        seconds = self.random.choice([1, 7, 25])
        self.oracle.stalled_ms += seconds * 1000
        self.rig.stall(seconds)

    def touch_an_input(self):
        name = self.random.choice(list(INPUTS))
        self.rig.set(**{name: self.chance(INPUTS[name])})

    def press_a_key(self):
        self.rig.press(self.random.choice("0123456789##****"))

    def type_a_claim(self):
        person_id = self.random.choice([*self.members, "042"])
        owner = self.members.get(person_id) if self.chance(0.85) else None
        pin = self.random.choice((owner or self.random.choice(list(self.members.values()))).pins)
        self.rig.press(f"{'*' * self.chance(0.9)}{person_id}#{pin}#")

    def show_a_card(self):
        card = self.random.choice(CARDS)
        owner = self.members.get(self.last_owners.get(card)) if self.chance(0.85) else None
        pin = self.random.choice((owner or self.random.choice(list(self.members.values()))).pins)
        self.rig.press([card, *(pin + "#") * self.chance(0.9)])

    def change_a_card(self):
        card, person_id = self.random.choice(CARDS), self.random.choice(list(self.members))
        if self.chance(0.8):
            if self.admin("cards.give", id=person_id, card=card, found=self.chance(0.5)):
                self.oracle.cards[card] = self.last_owners[card] = person_id
        elif self.admin(
            self.random.choice(["cards.remove", "cards.mark_lost"]),
            id=self.last_owners.get(card, "1"),
            card=card,
        ):
            self.oracle.cards.pop(card, None)

    def change_the_mode(self):
        needs_card = self.chance(0.2)
        if self.admin(
            "settings.set", values={"mode": "card_pin_and_voice" if needs_card else "pin_and_voice"}
        ):
            self.oracle.needs_card = needs_card

    def change_speaker(self):
        if self.rig.booth.reception.activity not in ("prompting", "listening"):
            self.oracle.speaking = self.random.choice(list(self.voices))
            self.board.room.voice = self.voices[self.oracle.speaking]

    def change_a_person(self):
        person_id, enabled = self.random.choice(list(self.members)), self.chance(0.7)
        if self.admin("people.change", id=person_id, fields={"enabled": enabled}):
            self.members[person_id].enabled = enabled

    def command_the_doors(self):
        if self.chance(0.03):
            seconds = self.random.randint(1, 8)
            self.oracle.admin_releases("unlock", seconds, lambda: self.admin("door.unlock", seconds=seconds))
        elif self.chance(0.2):
            minutes = int(self.chance(0.06))
            self.oracle.admin_releases("hold", minutes * 60, lambda: self.hold_open(minutes))
        elif not (self.board.disk.full or self.board.disk.read_only):
            on = self.chance(0.1)
            self.rig.call("door.lockdown", on=on)
            self.oracle.admin_locked_down(on)

    def hold_open(self, minutes):
        done = self.admin("door.hold_open", minutes=minutes)
        if done and not minutes:
            self.oracle.admin_locked()
        return done

    def forgive(self):
        self.admin(self.random.choice(["lockouts.clear", "alarms.clear"]))

    def break_or_mend(self):
        part, name, faults = self.random.choice(
            [
                (self.board.room, "microphone_fault", ["unplugged", "unplugged", "frozen", "dead"]),
                (self.board.room, "speaker_fault", ["unplugged"]),
                (self.board.disk, "full", [True]),
                (self.board.disk, "read_only", [True]),
                (self.board.keypad, "stuck", [True]),
            ]
        )
        setattr(part, name, self.random.choice(faults) if self.chance(0.08) else "")

    def move_the_clock(self):
        self.board.clock.trusted_by = "rtc" if self.chance(0.85) else ""
        time_of_day = self.random.choice([-5, 170, 3 * 3600 - 5, 15 * 3600 - 5, 5000, 20_000])
        self.oracle.closed_on = None
        if self.chance(0.15):  # by itself
            self.oracle.clock_is_behind = True
            self.board.clock.set(NINE - 400 * 86400 + time_of_day)
        else:
            self.set_the_clock(NINE + self.random.choice([0, 0, 0, 1, 2]) * 86400 + time_of_day)
            self.admin("door.resume_office_hours")

    def set_the_clock(self, time):
        self.rig.call("clock.set", time=time, turn_back=True)
        self.oracle.clock_is_behind, self.oracle.clock_set_by_admin = False, True

    def restart(self):
        self.oracle.restarted()
        self.board.on_step = self.oracle.doors_stepped
        self.rig.restart(self.chance(0.7), first_tick=self.random.choice([0, ticks.PERIOD - 4000]))

    def enter_calmly(self):
        """A booth that never opened would pass the rest. With its faults mended, it must let people in."""
        room, disk = self.board.room, self.board.disk
        room.microphone_fault = room.speaker_fault = disk.full = disk.read_only = ""
        self.rig.set(outer_open=False, second_person=False)
        self.rig.press("*")
        self.rig.wait_until(
            lambda: self.rig.booth.reception.activity == "idle" and not self.board.keypad.waiting
        )
        self.rig.wait(3.1)
        self.rig.call("lockouts.clear")
        if not self.oracle.clock_is_behind:  # a power cut may have lost its last setting
            self.set_the_clock(self.board.clock.now())
        person_id = self.random.choice(list(self.members)[1:])
        member = self.members[person_id]
        cards = [card for card, owner in self.oracle.cards.items() if owner == person_id][:1]
        if self.oracle.permits(member) and (cards or not self.oracle.needs_card):
            self.calm_entries += 1
            self.calm_entries_by_card += len(cards)
            self.rig.press([*(cards or f"{person_id}#"), *member.pins[0], "#"])
            self.rig.wait(0.25)  # the microphone may be being tested
            if not self.rig.outputs.lock:
                self.oracle.violations.append(f"{person_id} was kept out at {self.board.ms} ms")


@pytest.fixture
def walk(enrolled, george, stranger):
    return Walk(enrolled, {"george": george, "stranger": stranger, "": None}, seed=1)


@pytest.mark.slow
def test_100_000_steps_find_no_release_without_a_cause_and_none_overlong(walk):
    assert walk.run(100_000) == []
    print(f"{walk.board.ms // 1000} s, {walk.calm_entries} calm entries, {walk.oracle.releases}")
    print(walk.oracle.forcings)
    for cause in ("entry", "exit", "fire", "unlock", "hold", "office"):
        assert walk.oracle.releases[cause] >= 3, f"the walk hardly tried {cause}"
    reasons = set(walk.rig.reasons("refused"))
    assert reasons >= {"disabled", "expired", "outside_schedule", "clock_untrusted", "locked_out", "lockdown"}
    assert reasons >= {"pass_ended"} and min(walk.oracle.forcings.values()) >= 3
    assert reasons >= {"unknown_card", "lost_card", "card_needed"} and walk.calm_entries_by_card > 10
    assert walk.calm_entries > 50 and "" in walk.rig.reasons("admitted")


def _admit_late(self, now, ms, extra_ms=0, admit=Doors.admit):
    admit(self, now, ms + 100, extra_ms)


def _never_lost(self, card, examine=Cards.examine):
    person, objection = examine(self, card)
    return person, "" if person else objection


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "name", "bug"),
    [
        (Doors, "admit", _admit_late),
        (Dialogue, "_still_allowed", lambda self, typed, person: person),
        (DoorOperator, "_keep_lockdown", lambda *ignored: None),
        (Doors, "_outer_door_is_locked", lambda self: False),
        (OfficeHours, "close_for_today", lambda self: True),
        (Cards, "examine", _never_lost),
        (permission, "CARD_MODES", ()),
        (KnownTime, "earliest", lambda self: 0),
        (Permission, "_outside_pass", lambda self, person: ""),
    ],
)
def test_the_oracle_finds_a_planted_bug(walk, monkeypatch, owner, name, bug):
    monkeypatch.setattr(owner, name, bug)
    assert walk.run(100_000) != []
