"""Steps in which a laptop takes its copy of the site to one booth, or changes that copy itself."""

from tests.rights import checks
from tests.rights.oracle import pooled
from tests.rights.world import IDS
from voicebooth.rules import merge
from voicebooth_host.admin import sync
from voicebooth_host.admin.whole_site import absent


def _hears(laptop, door):
    for subject in list(door.knows.acts):
        laptop.knows.acts[subject] = pooled([laptop.knows, door.knows], subject)


def plug_in(world, door, random):
    laptop = random.choice(world.laptops)
    world.tell(door, f"the {laptop.folder.name} laptop is plugged in")
    _hears(laptop, door)
    subjects = sorted(subject for subject, acts in laptop.knows.acts.items() if acts)
    lost = {one for one in subjects if door.is_harmed and not door.can_read(one)}
    sync.exchange(laptop.copy, door)
    for subject in subjects:
        world.hear(door, subject, laptop.knows.acts[subject], subject in lost)
    _hears(laptop, door)
    laptop.saw[door.name] = door.knows.copy()
    checks.check_arrivals(world, [door], laptop.knows)
    _check_copy(world, laptop)
    return IDS


def revoke_on_the_laptop(world, _, random):
    laptop = random.choice(world.laptops)
    people = [one for one in laptop.copy.people() if len(laptop.knows.living(one.id)) == 1]
    if people:
        person, erases = random.choice(people), random.random() < 0.3
        world.story.append(
            f"the {laptop.folder.name} laptop {'erases' if erases else 'disables'} {person.id}"
        )
        author = merge.Author(f"{random.getrandbits(32):08x}", world.now)
        absent.change_copy(laptop.copy, person, author, erases)
        act = ("erased", True) if erases else ("enabled", False)
        laptop.knows.do(("people", person.id), world.people[person.identity], *act)
        _check_copy(world, laptop)
    return []


def _check_copy(world, laptop):
    held = {(person.id, world.people[person.identity]): person for person in laptop.copy.people()}
    living = {(person_id, person) for person_id in IDS for person in laptop.knows.living(person_id)}
    assert set(held) == living, f"LOST: the laptop has {set(held)}, not {living}"
    for (person_id, person), shown in held.items():
        for about, value in laptop.knows.rights(person_id, person).items():
            assert getattr(shown, about) == value, f"LOST: the laptop is wrong on {about} of {person_id}"

    def is_active(knows, person_id, person):
        return person in knows.living(person_id) and all(knows.says(person_id, person, "enabled"))

    alarms = {one["booth"] for one in sync.pending(laptop.copy) if one["alarm"]}
    for name, saw in laptop.saw.items():
        for person_id in IDS:
            for person in saw.living(person_id):
                if is_active(saw, person_id, person) and not is_active(laptop.knows, person_id, person):
                    assert name in alarms, f"UNTOLD: no alarm says that {name} still admits {person_id}"
                    world.tally["revocations on their way"] += 1
