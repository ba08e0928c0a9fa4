"""The whole booth on a virtual board, driven a step at a time from ordinary test code."""

import asyncio
import random
from dataclasses import dataclass
from datetime import UTC, datetime

from rigs.memory_disk import MemoryDisk
from rigs.virtual_board import VirtualBoard, VirtualLoop
from voicebooth.booth import Booth

MONDAY_NOON = int(datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp())


@dataclass
class Visit:
    admitted: bool
    reason: str
    heard: list  # (ms since the last key, prompt names)

    @property
    def announcements(self):
        return [names[0] for _, names in self.heard if len(names) == 1]

    @property
    def phrases(self):
        return [names for _, names in self.heard if len(names) == 4]


class Rig:
    def __init__(self, identity, disk=None, start=MONDAY_NOON, **board_options):
        self.board = VirtualBoard(disk or MemoryDisk(), str(identity), start, **board_options)
        self.room = self.board.room
        self._boot()

    def _boot(self):
        self.loop = VirtualLoop(lambda: self.board.ms, self.board.pass_ms)
        self.booth = Booth(self.board)
        self._task = self.loop.create_task(self.booth.run())
        self.wait(0.5)

    def close(self):
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.loop.run_until_complete(asyncio.wait(tasks, timeout=1))
        self.loop.close()

    def restart(self, power_cut=True, first_tick=0):
        """After a power cut nothing more reaches the disk, and unsynced writes are lost or torn."""
        old = self.board.disk
        disk = old.after_power_cut(random.Random(self.board.ms)) if power_cut else old
        disk.full, disk.read_only, old.cut_after = old.full, old.read_only, None
        self.close()
        self.board.disk = disk
        self.board.power_on(first_tick)
        self._boot()

    def wait(self, seconds):
        self.loop.call_later(seconds, self.loop.stop)
        self.loop.run_forever()
        if self._task.done():
            self._task.result()

    def wait_until(self, condition, seconds=300, every=0.1):
        end = self.board.ms + seconds * 1000
        while not condition():
            assert self.board.ms < end, "waited in vain"
            self.wait(every)

    def is_keeping_house(self):
        """Whether the code now running is the booth's periodic housekeeping."""
        return asyncio.current_task(self.loop) is self._task

    def stall(self, seconds):
        """Time passes and the doors' timer runs, but the loop does not."""
        self.board.pass_ms(round(seconds * 1000))

    def skip(self, seconds):
        """A quick way over a quiet stretch."""
        self.stall(seconds)
        self.wait(1.2)

    def call(self, command, /, **given):
        """An admin command, without the cable."""
        return self.call_as("owner", command, **given)

    def call_as(self, role, command, /, **given):
        return self.loop.run_until_complete(self.booth.link.dispatcher.call("laptop", role, command, given))

    def configure(self, **values):
        self.call("settings.set", values=values)

    def add(self, person_id, pin="", **fields):
        """Returns the person's number."""
        return self.call("people.add", id=person_id, pin=pin, fields=fields)["number"]

    def enroll(self, person_id, voice):
        self.room.voice = voice
        self.call("enroll.start", id=person_id, consent=True)
        self.wait_until(lambda: self.call("enroll.progress")["state"] in ("done", "failed"), 600, every=1)
        self.wait_until(lambda: self.booth.reception.activity == "idle")
        self.room.voice = None
        return self.call("enroll.progress")

    def set(self, **inputs):
        """By the names in Inputs.NAMES."""
        vars(self.board.inputs).update(inputs)
        self.board.step()

    def press(self, keys):
        self.board.keypad.press(keys)

    def enter(self, person_id, pin=None, voice=None):
        """Type, answer each phrase with the voice, and wait until the booth has finished speaking."""
        return self._visit(f"{person_id}#" if pin is None else f"{person_id}#{pin}#", voice)

    def show_card(self, card, pin=None, voice=None):
        """As `enter`."""
        return self._visit([card] if pin is None else [card, *pin, "#"], voice)

    def _visit(self, keys, voice):
        self.room.voice, self.booth.dialogue.last = voice, None
        began, already = self.board.ms, len(self.room.spoken)
        self.press(keys)
        self.wait_until(lambda: self.booth.dialogue.last and self.booth.reception.activity == "idle")
        self.room.voice, last = None, self.booth.dialogue.last
        heard = [(ms - began, names) for ms, names in self.room.spoken[already:]]
        return Visit(last["admitted"], last["reason"], heard)

    @property
    def outputs(self):
        return self.board.doors.outputs

    def pulses(self, output="lock"):
        """(start, length) in ms of each time that an output was on. One still on ends now."""
        times = [ms for ms, name, _ in self.board.changes if name == output] + [self.board.ms]
        return [(start, end - start) for start, end in zip(times[::2], times[1::2])]

    def events(self, *kinds):
        """Oldest first."""
        return self.booth.log.page(100_000, after=0, kinds=list(kinds) or None)

    def reasons(self, *kinds):
        return [event["reason"] for event in self.events(*kinds)]

    def alarms(self):
        self.wait(1.2)
        return [alarm["name"] for alarm in self.call("alarms.list")["alarms"]]
