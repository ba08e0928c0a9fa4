"""Steps that no admin wanted: files harmed, power cut, clocks gone wrong. And time, which passes."""

from urllib.parse import unquote

from tests.rights.checks import PIN_ALONE
from tests.rights.edits import note_pass
from tests.rights.oracle import ENDED_PASS
from tests.rights.world import IDS

_DAY = 86400
_COPIES = {"people": ["people", "erased", "people_spare"]}
_COPIES |= {
    kind: [kind, kind + "_spare"] for kind in ("groups", "schedules", "holidays", "cards", "keys", "identity")
}
_KIND = {table: kind for kind, tables in _COPIES.items() for table in tables}


def harm_files(world, door, random):
    """A bit flips or a file goes, in one copy of a record or in all of them."""
    disk = door.rig.board.disk
    files = {
        tuple(path.split("/")[-2:]): (path, data) for path, data in disk.files.items() if "/tables/" in path
    }
    sound = sorted(name for name, (_, data) in files.items() if bytes(data) not in door.spoiled)
    wanted = random.choice([_COPIES["people"], _COPIES["people"], _KIND, None])
    table, key = random.choice([name for name in sound if not wanted or name[0] in wanted] or sound)
    kind = _KIND.get(table)
    copies = [(one, key) for one in _COPIES.get(kind, [table]) if (one, key) in sound]
    harmed = copies if random.random() < 0.35 else [(table, key)]
    if harmed == copies and kind in ("keys", "identity"):
        return []  # nobody gets in after that, which leaves little to test
    for name in harmed:
        path, data = files[name]
        deleted = random.random() < 0.5
        world.tell(door, f"{'/'.join(name)} {'deleted' if deleted else 'damaged'}")
        if deleted:
            disk.remove(path)
        else:
            data[random.randrange(len(data))] ^= 1 << random.randrange(8)
            door.spoiled.add(bytes(data))
    disk.write_back()
    door.is_harmed = True
    if harmed == copies and kind:
        door.knows.forget((kind, unquote(key)))
    return IDS


def daily_check(world, door, _):
    world.tell(door, "checks its records, and mends what it can")
    door.call("storage.check")
    return IDS


def power_cut(world, door, _):
    world.tell(door, "power cut")
    door.rig.restart()
    return IDS


def time_passes(world, _, random):
    world.now += random.randrange(1, 10) * 3600 + random.randrange(60) * 60
    world.story.append(f"the time is {world.now}")
    for door in world.doors:
        door.rig.board.clock.set(world.now + door.skew)
    return


def clock_goes_wrong(world, door, random):
    door.skew = random.choice([365 * _DAY, -600 * _DAY, -3600, 7200, -world.now])
    world.tell(door, f"the clock is out by {door.skew} s")
    door.rig.board.clock.set(world.now + door.skew)
    if door.skew < -_DAY:
        assert door.site.clock.now() is None, (
            f"UNJUSTIFIED: {door.name} trusts a clock far behind its own log"
        )
    return IDS


def set_clocks(world, _, random):
    """A booth may end passes that were given while a clock was ahead."""
    world.story.append("the clocks are set")
    for door in world.doors:
        held = {one: person for one in IDS if (person := world.holder(door, one))}
        ends = {one: door.site.people.recover(one).pass_until for one in held}
        door.skew = 0
        door.call("clock.set", time=world.now, turn_back=True)
        for one, person in held.items():
            if door.site.people.recover(one).pass_until != ends[one]:
                note_pass(door, one, person, ENDED_PASS)
    return


def visit(world, door, random):
    """At the keypad, to show that the checks ask what the door itself asks."""
    person_id = random.choice(IDS)
    pins = [pin for pin, way in door.ways[person_id].items() if way == PIN_ALONE]
    if pins:
        world.tell(door, f"{person_id} comes in")
        visited = door.rig.enter(person_id, pins[0])
        assert visited.admitted or visited.reason in ("expired", "outside_schedule"), visited.reason
    return IDS
