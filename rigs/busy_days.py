"""Days of 200 people at a booth in virtual time, with its memory and disk measured each night."""

import gc
import random
import sys
from types import FunctionType, ModuleType

from rigs.virtual_booth import MONDAY_NOON
from rigs.voices import enrolling, entering
from voicebooth_host.simulator.voices import SYNTHETIC

PEOPLE = 200
PIN = "4917"
DAY = 86400


def held_bytes(rig):
    """Everything that the booth and its loop keep alive. The board stands for hardware, so it is left out."""
    board = rig.board
    seen = {id(part) for part in (board, board.disk, board.room, board.keypad, board.clock)}
    waiting, total = [rig.booth, rig.loop], 0
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not isinstance(item, type | ModuleType | FunctionType):
            seen.add(id(item))
            total += sys.getsizeof(item)
            waiting += gc.get_referents(item)
    return total


def walk_through(rig):
    rig.set(door_open=True)
    rig.stall(2)
    rig.set(door_open=False)


def live_a_day(rig, day, staff, voices, chance):
    """Returns how many were let in."""
    admitted = 0
    for person_id in staff:
        rig.stall(chance.randint(30, 200))
        if person_id in voices:
            admitted += rig.enter(person_id, PIN, voices[person_id]).admitted
        else:
            rig.wait(0.001)
            rig.press(f"{person_id}#{PIN}#")
            rig.wait(0.03)
            if not rig.outputs.lock:
                rig.wait(0.3)  # the booth was testing its microphone
            admitted += rig.outputs.lock
        walk_through(rig)
    rig.wait(1)
    for _ in range(3):
        rig.enter(str(chance.randrange(10**6)), "1#*")
    for _ in staff:
        rig.stall(chance.randint(30, 200))
        rig.set(exit_button=True)
        rig.set(exit_button=False)
        walk_through(rig)
        rig.wait(0.001)
    if day % 7 == 0:
        rig.call("people.remove", id=staff.pop())
        staff.insert(len(voices), str(10_000 + day))
        rig.add(staff[len(voices)], PIN, pin_only=True)
    rig.skip(MONDAY_NOON + (day + 1) * DAY - rig.board.clock.now())
    rig.board.changes.clear()
    rig.room.spoken.clear()
    return admitted


def live(rig, days):
    """Yields a row of measurements a day."""
    chance, staff, voices = random.Random(1), [str(100 + number) for number in range(PEOPLE)], {}
    for person_id in staff:
        rig.add(person_id, PIN, pin_only=True)
    for person_id, speaker in zip(staff, SYNTHETIC):
        rig.call("people.change", id=person_id, fields={"pin_only": False})
        rig.enroll(person_id, enrolling(speaker))
        voices[person_id] = entering(speaker)
    for day in range(days):
        writes = rig.board.disk.syncs
        admitted = live_a_day(rig, day, staff, voices, chance)
        syncs = rig.board.disk.syncs - writes
        rig.board.disk.write_back()
        gc.collect()
        yield {
            "day": day + 1,
            "admitted": admitted,
            "booth bytes": held_bytes(rig),
            "objects": sys.getallocatedblocks(),
            "disk bytes": rig.board.disk.used(),
            "syncs": syncs,
            "events": rig.booth.log.last_seq,
        }


def growth(rows, measure):
    """The peak of the last third of the run against that of the middle third."""
    third = len(rows) // 3
    return max(row[measure] for row in rows[-third:]) / max(row[measure] for row in rows[third:-third])
