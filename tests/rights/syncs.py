"""Steps in which a laptop syncs booths: wholly, cut short, or long after it showed its plan.

Each starts from an empty copy of the site. carrying.py has the laptops that keep theirs.
"""

from typing import NamedTuple

from tests.rights import cards, checks
from tests.rights.oracle import Knowledge, pooled
from voicebooth_host.admin import sync


class Prepared(NamedTuple):
    doors: list
    plan: sync.Plan
    heard: Knowledge


def _prepare(world, doors):
    """The laptop hears all that a booth knows, or nothing if the booth fell silent before it had told all."""
    plan = sync.prepare(sync.SiteCopy(), doors)
    heard = Knowledge()
    for booth in plan.booths:
        door = booth.client
        for subject in list(door.knows.acts) if booth.met else ():
            heard.acts[subject] = pooled([heard, door.knows], subject)
    return Prepared(doors, plan, heard)


def _send(world, prepared, at_once):
    """A booth that stays in reach must hear everything. Another hears what crossed the cable."""
    subjects = {
        subject for one in [prepared.heard] + [door.knows for door in prepared.doors] for subject in one.acts
    }
    lost = {
        door: {one for one in subjects if door.is_harmed and not door.can_read(one)}
        for door in prepared.doors
    }
    with prepared.plan.copy:
        sync.send(prepared.plan)
    for booth in prepared.plan.booths:
        door = booth.client
        pages = [given["entries"] for name, given in door.calls if name == "sync.apply"]
        sent = {(entry["kind"], entry["key"]) for page in pages for entry in page}
        for subject in sorted(subjects if at_once and not booth.problem else sent):
            world.hear(door, subject, prepared.heard.acts[subject], subject in lost[door])
        door.reconnect()


def whole_sync(world, _, random):
    doors = random.sample(world.doors, random.choice([2, 3, 3]))
    world.story.append(f"sync {[door.name for door in doors]}")
    before = {door: (door.knows.copy(), dict(door.ways)) for door in doors}
    prepared = _prepare(world, doors)
    shown = sync.preview(prepared.plan)
    _send(world, prepared, at_once=True)
    assert all(
        door.is_harmed for door in doors if door not in [one.client for one in prepared.plan.reached()]
    )
    if len(prepared.plan.reached()) == len(doors):
        checks.check_arrivals(world, doors, prepared.heard)
    for door in doors:
        checks.check_door(world, door, random)
        checks.check_plan_told_all(door, before[door][1], shown)
        checks.check_conflicts_told(before[door][0], door.knows, shown)
        cards.check_contests_told(before[door][0], door.knows, shown)
    world.tally["conflicts told"] += sum("neither knowing" in line for line in shown.warnings)
    return []


def cut_sync(world, door, random):
    door.calls_left, door.loses_last_reply = random.randrange(4, 16), random.random() < 0.5
    world.tell(door, f"falls silent in a sync, after {door.calls_left} calls")
    _send(world, _prepare(world, world.doors[:]), at_once=True)
    return


def slow_sync(world, _, random):
    """A plan waits for its yes while the site goes on changing, and the other laptop may sync."""
    number = random.randrange(2)
    laptop = world.laptops[number]
    prepared, laptop.sync = laptop.sync, None
    if prepared and all(door in world.doors for door in prepared.doors):
        world.story.append(f"laptop {number} sends its plan")
        _send(world, prepared, at_once=False)
        return None
    world.story.append(f"laptop {number} plans a sync")
    laptop.sync = _prepare(world, world.doors[:])
    return []
