"""Steps in which a laptop carries records: sync, backup and restore."""

from typing import NamedTuple

from tests import sites
from tests.rights import checks
from tests.rights.oracle import Knowledge, pooled
from tests.rights.world import IDS
from voicebooth_host.admin import sync


class Prepared(NamedTuple):
    doors: list
    plan: sync.Plan
    heard: Knowledge


def _prepare(world, doors):
    """The laptop hears all that a booth knows, or what it managed to fetch before the booth fell silent."""
    plan = sync.prepare(doors)
    heard = Knowledge()
    for booth in plan.booths:
        door = booth.client
        fetched = {
            (given["kind"], key)
            for name, given in door.calls
            if name == "sync.fetch"
            for key in given["keys"]
        }
        for subject in fetched if booth.problem else list(door.knows.acts):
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
    world.tally["conflicts told"] += sum("neither knowing" in line for line in shown.warnings)
    return []


def cut_sync(world, door, random):
    door.calls_left, door.loses_last_reply = random.randrange(4, 12), random.random() < 0.5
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


class Backup(NamedTuple):
    door: object
    saved: object
    heard: Knowledge


def back_up(world, door, random):
    world.tell(door, "backed up")
    random.choice(world.laptops).backups.append(Backup(door, sites.back_up(door.rig), door.knows.copy()))
    return []


def _restore(world, door, backup, replacing):
    world.tell(door, f"restored from a backup of {backup.door.name}, replacing={replacing}")
    subjects = sorted(subject for subject, acts in backup.heard.acts.items() if acts)
    lost = {subject for subject in subjects if door.is_harmed and not door.can_read(subject)}
    sites.restore(door.rig, backup.saved, replacing)
    for subject in subjects:
        world.hear(door, subject, backup.heard.acts[subject], subject in lost)
    for person_id in IDS if replacing else ():
        for person in door.knows.living(person_id) & backup.heard.living(person_id):
            if backup.heard.says(person_id, person, ("home", backup.door)):
                door.knows.do(("people", person_id), person, ("home", door), True)


def restore(world, door, random):
    """Any backup, however old, and of whichever booth."""
    if backups := random.choice(world.laptops).backups:
        backup = random.choice(backups)
        _restore(world, door, backup, replacing=backup.door.name == door.name)
    return IDS


def replace_booth(world, door, random):
    world.tell(door, "dies, and is replaced")
    door.rig.close()
    new = world.doors[world.doors.index(door)] = world.new_booth(door.name)
    if backups := [one for one in random.choice(world.laptops).backups if one.door.name == door.name]:
        _restore(world, new, random.choice(backups), replacing=True)
    else:
        new.call("groups.name_door", door=new.name)
    return
