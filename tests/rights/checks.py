"""Tries the doors, and holds what they do against the oracle."""

from tests.rights.cards import check_cards
from tests.rights.world import DAYS, DOORS, GROUPS, IDS, SCHEDULES
from voicebooth.errors import BoothError

PIN_ALONE, WITH_VOICE = "by PIN alone", "with a voice"


def way_in(door, person_id, pin):
    permission = door.site.permission
    person, _, refusal = permission.examine(person_id, pin)
    if refusal:
        return None
    if permission.is_pin_only(person):
        return PIN_ALONE
    return WITH_VOICE if door.voiceprint(person_id) else None


def check_door(world, door, random, ids=IDS):
    for person_id in ids:
        _check_id(world, door, person_id, random)
        if person := world.holder(door, person_id):
            _check_rights_kept(door, person_id, person)
    check_cards(world, door)
    if ids is IDS:
        _check_rules_kept(door)


def _check_rights_kept(door, person_id, person):
    """A right that makes no difference at this door and hour must be right too, for it will."""
    shown = door.site.people.recover(person_id)
    for about, value in door.knows.rights(person_id, person).items():
        found = getattr(shown, about)
        assert found == value, f"LOST: {door.name} has {about} {found} for {person_id}, not {value}"


def _check_rules_kept(door):
    tables = {"holidays": DAYS, "schedules": SCHEDULES, "groups": GROUPS}
    for subject in [(kind, name) for kind, names in tables.items() for name in names]:
        if door.is_harmed and not door.can_read(subject):
            continue
        rule = getattr(door.site, subject[0]).get(subject[1])
        assert bool(rule) == door.knows.exists(*subject), f"LOST: {door.name} is wrong about {subject}"
        for name in DOORS if subject[0] == "groups" else ():
            granted = bool(door.knows.grants(subject[1], name))
            assert (rule.get(name) is not None) == granted, (
                f"LOST: {door.name} is wrong on {name} in {subject}"
            )


def _check_id(world, door, person_id, random):
    knows, now = door.knows, door.site.clock.now()
    assert now in (None, door.rig.board.clock.now())
    [person] = knows.living(person_id) or [None]
    allowed = knows.may_enter(person_id, person, door, door.name, now)
    right_pins = knows.pins(person_id, person)
    due = PIN_ALONE if knows.needs_no_voice(person_id, person, now) else WITH_VOICE
    given = world.pins[person_id]
    tried = right_pins | set(given[-1:]) | set(random.sample(given, min(1, len(given))))
    if not allowed and _is_refused_outright(door, person_id):
        tried = set()  # hashing PINs is most of the work
    ways = {pin: way for pin in sorted(tried) if (way := way_in(door, person_id, pin))}
    door.ways[person_id] = ways
    world.tally["tries"] += len(tried) or 1
    world.tally["admissions"] += len(ways)

    for pin, way in ways.items():
        what = f"UNJUSTIFIED: {door.name} admits {person_id} {way}"
        assert allowed, what
        assert pin in right_pins, what + ", and a PIN that no longer holds"
        assert way == due or due == PIN_ALONE, what
        if way == WITH_VOICE:
            assert door.voiceprint(person_id) in knows.voices(person_id, person), (
                what + " that no longer holds"
            )
    if allowed and right_pins and not (door.is_harmed and _reports_damage(door, person_id, right_pins)):
        can_prove_it = due == PIN_ALONE or door.voiceprint(person_id)
        assert not can_prove_it or list(ways.values()) == [due], (
            f"LOST: {door.name} should admit {person_id} {due}"
        )


def _is_refused_outright(door, person_id):
    try:
        return bool(door.why(person_id))
    except BoothError:
        return False


def _reports_damage(door, person_id, pins):
    """Of PINs that were set apart, only the one that holds gets far enough to meet the damage."""
    return any(door.site.permission.examine(person_id, pin)[2] == "damaged_record" for pin in pins)


def check_arrivals(world, doors, heard):
    """After a whole sync, each booth holds everyone whom a group lets use its door, with their voiceprint."""
    for person_id in IDS:
        living = heard.living(person_id)
        if len(living) != 1:
            continue
        [person] = living
        for door in doors:
            granted = any(heard.grants(group, door.name) for group in heard.groups(person_id, person))
            if granted and not door.is_harmed:
                assert world.holder(door, person_id) == person, f"LOST: {person_id} did not reach {door.name}"
                if any(
                    world.holder(other, person_id) == person
                    and not other.is_harmed
                    and other.voiceprint(person_id)
                    for other in doors
                ):
                    assert door.voiceprint(person_id), (
                        f"LOST: the voice of {person_id} did not reach {door.name}"
                    )


def check_plan_told_all(door, ways_before, shown):
    """Whoever gets in after a sync in a way that they did not before, the plan said so."""
    [changes] = [booth["changes"] for booth in shown.result["booths"] if booth["name"] == door.name]
    for person_id, ways in door.ways.items():
        if any(ways_before[person_id].get(pin) not in (way, PIN_ALONE) for pin, way in ways.items()):
            assert door.is_harmed or any(
                change["widens"] or change["action"] in ("add", "voiceprint")
                for change in changes
                if change["kind"] != "people" or change["key"] == person_id
            ), f"UNTOLD: the plan for {door.name} names no widening for {person_id}"


def check_conflicts_told(before, after, shown):
    """`before` and `after` are what one booth knew."""
    for person_id in IDS:
        for person in before.living(person_id) & after.living(person_id):
            for about in ("enabled", "pin_only", "valid_until", "pass", ("member", "staff")):
                if (
                    len(set(before.says(person_id, person, about)))
                    <= 1
                    < len(set(after.says(person_id, person, about)))
                ):
                    told = any(line.startswith(person_id + " ") for line in shown.warnings)
                    assert told, f"UNTOLD: no warning of the conflict over {about} of {person_id}"
