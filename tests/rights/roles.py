"""Steps in which a laptop of a lesser role tries something. The oracle knows what each may do."""

from contextlib import contextmanager
from copy import deepcopy

from tests.rights import backups, edits
from tests.rights.world import GROUPS, IDS
from voicebooth.errors import BoothError
from voicebooth.site.replica import FORMAT, KINDS

KEYPAD = "agreed at the keypad"


@contextmanager
def acting_as(world, role):
    """Yields the commands that a booth carried out."""
    done = []

    def call_of(rig):
        def call(command, /, **given):
            reply = rig.call_as(role, command, **given)
            done.append(command)
            return reply

        return call

    rigs = [door.rig for door in world.doors]
    world.story.append(f"as {role}:")
    for rig in rigs:
        rig.call = call_of(rig)
    try:
        yield done
    except BoothError as error:
        if error.code not in ("forbidden", "not_found", "conflict", "invalid", "damaged"):
            raise
        world.tally["forbidden"] += error.code == "forbidden"
    finally:
        for rig in rigs:
            del rig.call


def _records(world):
    return {
        (door.name, kind, key): door.site.replica.record(kind, key)
        for door in world.doors
        for kind in KINDS
        for key in door.site.replica.names(kind)
        if door.can_read((kind, key))
    }


def overreach(world, door, random):
    """Whatever an admin does, by hand or by import, sync or restore, tried by one who may not."""
    role = random.choice(["reception", "viewer", "manager"])
    steps = [backups.back_up, backups.restore]
    if role != "manager":
        steps += [edits.add, edits.change, edits.join_or_leave, edits.set_pin, edits.erase, edits.grant]
        steps += [edits.holiday, edits.set_schedule, _import, _sync, _export]
    before = deepcopy(_records(world))
    with acting_as(world, role) as done:
        random.choice(steps)(world, door, random)
    assert _records(world) == before, f"UNJUSTIFIED: {role} changed a record"
    copied = [name for name in done if name.startswith(("backup.", "sync.", "people.export"))]
    assert not copied, f"UNJUSTIFIED: {role} was given {copied}"
    return


def _import(world, door, random):
    door.call("people.stage", token="list", offset=0, rows=[{"id": random.choice(IDS), "enabled": True}])
    door.call("people.import", token="list", count=1)


def _sync(world, door, random):
    if random.random() < 0.5:
        door.call("sync.fetch", kind=random.choice(["people", "keys", "voiceprints"]), keys=IDS)
    else:
        other = random.choice(world.doors)
        held = [one for one in IDS if world.holder(other, one)]
        entries = [
            {
                "format": FORMAT,
                "kind": "people",
                "key": one,
                "record": other.site.replica.record("people", one),
            }
            for one in held
        ]
        door.call("sync.apply", entries=entries)


def _export(world, door, random):
    door.call("people.export", id=random.choice(IDS))


def managers_edit(world, door, random):
    """What a manager does counts as an owner's."""
    step = random.choice([edits.change, edits.grant, edits.give_pass, edits.erase])
    refused = world.tally["forbidden"]
    with acting_as(world, "manager"):
        step(world, door, random)
    assert world.tally["forbidden"] == refused, f"LOST: a manager was refused {step.__name__}"
    return IDS


def reception_adds_a_visitor(world, door, random):
    person_id, groups = random.choice(IDS), random.sample(GROUPS, random.choice([0, 0, 1]))
    is_unused = not door.knows.acts["people", person_id]
    pin, start = world.new_pin(person_id), max(1, door.rig.board.clock.now())
    with acting_as(world, "reception"):
        arguments = {"id": person_id, "fields": {"groups": groups}, "pin": pin, "start": start, "hours": 30}
        edits.command(world, door, "people.add_visitor", **arguments)
        assert is_unused and not groups, f"UNJUSTIFIED: reception added {person_id} in {groups}"
        span = (start, start + 30 * 3600)
        edits.note_newcomer(world, door, person_id, {"pin": pin, "pass": span, "visitor": True})
    return [person_id]


def reception_gives_a_pass(world, door, random):
    visitors = {
        one
        for one in IDS
        if (person := world.holder(door, one))
        and door.knows.says_yes(one, person, "visitor")
        and not (door.knows.says_yes(one, person, "pin_only") or door.knows.voices(one, person))
    }
    with acting_as(world, "reception"):
        [person_id] = edits.give_pass(world, door, random)
        assert person_id in visitors, f"UNJUSTIFIED: reception set the pass of {person_id}, who is no visitor"
    return IDS


def enroll_with_a_code(world, door, random):
    """Whoever issued the code may be the one who types it."""
    role, replace, person_id = (
        random.choice(["reception", "manager"]),
        random.random() < 0.4,
        random.choice(IDS),
    )
    with acting_as(world, role):
        if not edits.command(world, door, "codes.issue", ids=[person_id], hours=1, replace=replace)["codes"]:
            return [person_id]
        knows, person = door.knows, world.holder(door, person_id)
        has_way_in = knows.voices(person_id, person) or knows.passes(person_id, person)
        has_way_in = has_way_in or knows.says_yes(person_id, person, "pin_only")
        assert not has_way_in or (role == "manager" and replace), f"UNJUSTIFIED: {role} took over {person_id}"
        pin, voiceprint = world.new_pin(person_id), b"voice %d" % next(world.serials)
        door.site.enrollment_codes.redeem(door.site.people.require(person_id), pin, voiceprint, KEYPAD)
        edits.note_fields(door, person_id, person, {"pin": pin, "voice": voiceprint})
        world.tally["codes used"] += 1
    return [person_id]
