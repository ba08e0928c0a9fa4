"""Steps in which an admin changes something at one booth. The oracle hears of it if the booth says yes."""

from tests.rights.cards import note_erasure
from tests.rights.oracle import ANYBODY, ENDED_PASS, NO_PASS, WEEKDAYS
from tests.rights.world import DAYS, DOORS, GROUPS, IDS, SCHEDULES

LIMITS = ["", "", *DAYS, *(f"{day} 15:00" for day in DAYS)]
CHOICES = {
    "enabled": [True, True, False],
    "pin_only": [True, True, False],
    "valid_from": ["", "", DAYS[0] + " 18:00", DAYS[1]],
    "valid_until": LIMITS,
    "schedule": ["", "", *SCHEDULES],
}


def command(world, door, name, /, **arguments):
    world.tell(door, f"{name} {arguments}")
    return door.call(name, **arguments)


def note_fields(door, person_id, person, fields):
    subject = "people", person_id
    for about, value in fields.items():
        if about == "groups":
            for group in set(value) ^ door.knows.groups(person_id, person):
                _note_member(door, person_id, person, group, group in value)
        else:
            door.knows.do(subject, person, about, value)
    passes = door.knows.passes(person_id, person)
    if fields.get("pin_only") and passes:  # it also lifts the limit of a pass that is over
        starts, ends = zip(*passes)
        if min(ends) <= max(door.site.clock.now() or 0, *starts):
            door.knows.do(subject, person, "pass", NO_PASS)


def note_newcomer(world, door, person_id, fields):
    person = world.people[door.call("people.get", id=person_id)["identity"]] = next(world.serials)
    note_fields(door, person_id, person, {"added": True, ("home", door): True} | fields)


def _note_member(door, person_id, person, group, member):
    note_fields(door, person_id, person, {("member", group): member} | ({"grouped": True} if member else {}))


def _someone(world, door, random):
    held = [(one, person) for one in IDS if (person := world.holder(door, one))]
    return random.choice(held + held[:1] * 2 or [(IDS[0], None)])  # a favourite makes for more conflicts


def add(world, door, random):
    person_id = random.choice(IDS)
    if world.holder(door, person_id):
        return []
    fields = {"pin_only": True} if random.random() < 0.6 else {}
    fields["groups"] = [
        group for group in GROUPS if door.knows.exists("groups", group) and random.random() < 0.6
    ]
    pin, name = world.new_pin(person_id), random.choice(["", "Ann"])
    command(world, door, "people.add", id=person_id, fields=fields | {"name": name}, pin=pin)
    note_newcomer(world, door, person_id, fields | {"pin": pin})
    return [person_id]


def change(world, door, random):
    person_id, person = _someone(world, door, random)
    about = random.choice([*CHOICES, "enabled", "pin_only", "groups"])
    value = random.sample(GROUPS, random.randrange(3)) if about == "groups" else random.choice(CHOICES[about])
    command(world, door, "people.change", id=person_id, fields={about: value})
    note_fields(door, person_id, person, {about: value})
    return [person_id]


def join_or_leave(world, door, random):
    (person_id, person), group, member = (
        _someone(world, door, random),
        random.choice(GROUPS),
        random.random() < 0.6,
    )
    command(world, door, "groups.set_members", name=group, ids=[person_id], member=member)
    _note_member(door, person_id, person, group, member)
    return [person_id]


def set_pin(world, door, random):
    person_id, person = _someone(world, door, random)
    pin = world.new_pin(person_id) if random.random() < 0.85 else ""
    command(world, door, "people.set_pin", id=person_id, pin=pin)
    note_fields(door, person_id, person, {"pin": pin})
    return [person_id]


def note_pass(door, person_id, person, span):
    if span != NO_PASS and door.knows.says_yes(person_id, person, "pin_only"):
        note_fields(door, person_id, person, {"pin_only": False})
    note_fields(door, person_id, person, {"pass": span})


def give_pass(world, door, random):
    (person_id, person), hours = _someone(world, door, random), random.choice([0, 4, 30, 30])
    start = door.rig.board.clock.now() + random.choice([0, 0, 5 * 3600])
    command(world, door, "people.pass", id=person_id, hours=hours, start=max(0, start) if hours else 0)
    ended = ENDED_PASS if door.knows.passes(person_id, person) else NO_PASS
    note_pass(door, person_id, person, (start, start + hours * 3600) if hours else ended)
    return [person_id]


def voice(world, door, random):
    person_id, person = _someone(world, door, random)
    voiceprint = b"voice %d" % next(world.serials) if random.random() < 0.75 else None
    if voiceprint:
        world.tell(door, f"enroll {person_id} with {voiceprint}")
        door.site.voice_editor.enroll(person_id, voiceprint, "yes")
    else:
        command(world, door, "people.erase_voice", id=person_id)
    note_fields(door, person_id, person, {"voice": voiceprint})
    return [person_id]


def erase(world, door, random):
    person_id = random.choice(IDS)
    whom = world.holder(door, person_id) if door.can_read(("people", person_id)) else ANYBODY
    command(world, door, "people.remove", id=person_id)
    if whom:
        note_fields(door, person_id, whom, {"erased": True})
        note_erasure(door, (person_id, whom))
    return [person_id]


def grant(world, door, random):
    group, doors = random.choice(GROUPS), random.sample(DOORS, random.randint(1, 3))
    schedule = random.choice(["", "", *SCHEDULES])
    subject = "groups", group
    taken = set() if door.knows.exists(*subject) else door.knows.doors(group)  # a new group starts with none
    taken |= set() if door.can_read(subject) else {door.name}
    command(world, door, "groups.grant", name=group, door=doors, schedule=schedule)
    for name, value in (dict.fromkeys(taken) | dict.fromkeys(doors, schedule)).items():
        door.knows.do(subject, None, ("door", name), value)
    door.knows.do(subject, None, "exists", True)
    return IDS


def revoke(world, door, random):
    group, name = random.choice(GROUPS), random.choice(DOORS)
    command(world, door, "groups.revoke", name=group, door=name)
    door.knows.do(("groups", group), None, ("door", name), None)
    return IDS


def set_schedule(world, door, random):
    name, days = random.choice(SCHEDULES), tuple(random.sample(WEEKDAYS[:5], 4))
    start, end, on_holidays = random.choice([0, 0, 8]), random.choice([14, 24, 24]), random.random() < 0.25
    period = f"{','.join(days)} {start:02d}:00-{end}:00"
    command(world, door, "schedules.set", name=name, periods=[period], holidays=on_holidays)
    for about, value in {"hours": (days, start, end), "holidays": on_holidays, "exists": True}.items():
        door.knows.do(("schedules", name), None, about, value)
    return IDS


def remove_rule(world, door, random):
    kind, name = random.choice(
        [("groups", one) for one in GROUPS] + [("schedules", one) for one in SCHEDULES]
    )
    command(world, door, kind + ".remove", name=name)
    door.knows.do((kind, name), None, "exists", False)
    return IDS


def holiday(world, door, random):
    day = random.choice(DAYS[:3])
    exists = not door.knows.exists("holidays", day) or random.random() < 0.3
    command(world, door, "holidays.set" if exists else "holidays.remove", date=day)
    door.knows.do(("holidays", day), None, "exists", exists)
    return IDS
