"""The step in which a staff list is previewed or, perhaps much later, applied."""

from typing import NamedTuple

from tests.rights.cards import note_listed
from tests.rights.edits import LIMITS, note_fields, note_newcomer
from tests.rights.world import CARDS, GROUPS, IDS
from voicebooth_host.admin.staff_lists import importing
from voicebooth_host.admin.staff_lists.choices import Choices
from voicebooth_host.admin.staff_lists.plan import Wishes


class Previewed(NamedTuple):
    door: object
    shown: importing.Preview
    people: dict  # whom each ID meant
    erasures: dict
    pins: dict


def staff_list(world, door, random):
    laptop = random.choice(world.laptops)
    previewed, laptop.staff_list = laptop.staff_list, None
    if not previewed or previewed.door not in world.doors:
        previewed = _preview(world, door, random)
        if random.random() < 0.5:
            laptop.staff_list = previewed
            return []
    if not previewed.shown.problems:
        _apply(world, previewed)
    return None


def _erasures(door, person_id):
    return {act for act in door.knows.acts["people", person_id] if act.about == "erased"}


def _preview(world, door, random):
    ids = [one for one in IDS if random.random() < 0.7] or IDS
    pins = {one: world.new_pin(one) for one in ids if random.random() < 0.4}
    lines = ["id,status,pin_only,valid_until,groups,pin,card"]
    cards = dict(zip(ids, random.sample(CARDS + [""] * 3, len(ids))))
    for one in ids:
        groups = [group for group in GROUPS if door.knows.exists("groups", group) and random.random() < 0.6]
        status, pin_only = random.choice(["Active", "Active", "Inactive"]), random.choice(["yes", "no"])
        lines.append(
            f"{one},{status},{pin_only},{random.choice(LIMITS)},{';'.join(groups)},{pins.get(one, '')},"
            + cards[one]
        )
    wishes = Wishes(enable_all=random.random() < 0.2, add_erased=random.random() < 0.2)
    world.tell(door, f"previews {lines} with {wishes}")
    shown = importing.preview(door, "\n".join(lines).encode(), Choices(), wishes)
    for change in shown.plan.changes:
        enables = change["changes"].get("enabled") == [False, True]
        assert wishes.enable_all or not enables, f"UNJUSTIFIED: a list enables {change['id']}"
        returns = change["action"] == "add" and _erasures(door, change["id"])
        assert wishes.add_erased or not returns, f"UNJUSTIFIED: a list brings {change['id']} back"
    people = {one: world.holder(door, one) for one in ids}
    return Previewed(door, shown, people, {one: _erasures(door, one) for one in ids}, pins)


def _apply(world, previewed):
    """The admin has agreed to what was shown, for the people that it was shown of, and to nothing else."""
    door = previewed.door
    world.tell(door, f"imports {previewed.shown.plan.changes}")
    holders = {one: world.holder(door, one) for one in IDS}
    importing.apply(door, previewed.shown)
    for change in previewed.shown.plan.changes:
        one = change["id"]
        fields = {about: new for about, (_, new) in change["changes"].items()}
        cards = fields.pop("cards", None)
        fields |= {"pin": previewed.pins[one]} if "pin" in fields else {}
        rights = door.knows.rights(one, holders[one])
        is_so_already = holders[one] and all(rights.get(about) == new for about, new in fields.items())
        if cards and holders[one]:
            note_listed(door, (one, holders[one]), cards)
        if holders[one] != previewed.people[one] or is_so_already:
            continue
        if change["action"] == "add":
            assert previewed.erasures[one] or not _erasures(door, one), (
                f"UNJUSTIFIED: {one} was erased meanwhile"
            )
            note_newcomer(world, door, one, fields)
            note_listed(door, (one, world.holder(door, one)), cards or [])
        elif change["action"] == "change":
            note_fields(door, one, holders[one], fields)
