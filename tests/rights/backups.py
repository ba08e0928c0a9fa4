"""Steps in which a laptop backs a booth up, or restores any backup, however old, onto any booth."""

from pathlib import Path
from typing import NamedTuple

from rigs import backups
from tests.rights.oracle import Knowledge, pooled
from tests.rights.world import IDS
from voicebooth_host.admin.backup.contents import open_backup
from voicebooth_host.admin.whole_site import replacement

PASSPHRASE = "correct horse"


class Backup(NamedTuple):
    door: object
    file: Path
    heard: Knowledge
    lost: set


def back_up(world, door, random):
    world.tell(door, "backed up")
    laptop = random.choice(world.laptops)
    saved = backups.back_up(door, laptop.folder / f"{next(world.serials)}.vbk", PASSPHRASE)
    laptop.backups.append(Backup(door, Path(saved["file"]), door.knows.copy(), set(door.knows.lost)))
    return IDS


def _restore(world, door, backup, laptop=None):
    """A replacement is also given what the `laptop` has heard of those records since."""
    world.tell(door, f"restored from {backup.file.name}, of {backup.door.name}")
    subjects = sorted(subject for subject, acts in backup.heard.acts.items() if acts)
    lost = {subject for subject in subjects if door.is_harmed and not door.can_read(subject)}
    with open_backup(backup.file, PASSPHRASE) as saved:
        newer = replacement.newer_records(laptop.copy, saved) if laptop else {}
    backups.restore(door, backup.file, PASSPHRASE, newer=newer)
    for subject in subjects:
        acts = pooled([backup.heard, laptop.knows] if laptop else [backup.heard], subject)
        world.hear(door, subject, acts, subject in lost)
    if backup.door.name != door.name:
        return
    door.is_harmed |= backup.door.is_harmed
    for subject in backup.lost:
        if not door.knows.acts[subject]:  # nothing here can say what the old booth had lost
            door.knows.forget(subject)
    for person_id in IDS:
        for person in door.knows.living(person_id) & backup.heard.living(person_id):
            if backup.heard.says(person_id, person, ("home", backup.door)):
                door.knows.do(("people", person_id), person, ("home", door), True)


def restore(world, door, random):
    if saved := random.choice(world.laptops).backups:
        _restore(world, door, random.choice(saved))
    return IDS


def replace_booth(world, door, random):
    world.tell(door, "dies, and is replaced")
    door.rig.close()
    new = world.doors[world.doors.index(door)] = world.new_booth(door.name)
    if saved := [one for one in random.choice(world.laptops).backups if one.door.name == door.name]:
        _restore(world, new, random.choice(saved), random.choice(world.laptops))
    else:
        new.call("groups.name_door", door=new.name)
    return
