"""Decides what each booth is to be sent. Changes nothing.

Every booth gets all keys, schedules, holidays, groups, cards and tombstones. People go only where needed.
"""

from functools import reduce

from voicebooth.rules import differences, merge
from voicebooth.rules.person import Person
from voicebooth.rules.shared_rules import doors_of, settled
from voicebooth.site.replica import KINDS
from voicebooth_host.admin.sync import advice, damage, disagreements
from voicebooth_host.admin.sync.copies import Copies, join, owners_of, read_copies
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.spreading import spread
from voicebooth_host.admin.sync.survey import Key


def make_plan(plan: Plan) -> Plan:
    held = {key for booth in plan.reached() for key in booth.holdings}
    for kind in KINDS:
        # Who belongs where follows from the groups, so those are always read.
        keys = sorted(
            key[1] for key in held if key[0] == kind and (kind == "groups" or not _agreed(plan, key))
        )
        for key, copies in read_copies(plan.reached(), kind, keys, plan.conflicts):
            if kind == "people":
                _plan_id(plan, key, copies)
            else:
                _plan_rule(plan, kind, key, copies)
    plan.settings = advice.settings_for_empty_booths(plan.reached())
    plan.warnings += advice.warnings(plan)
    return plan


def _agreed(plan: Plan, key: Key) -> bool:
    """Whether the inventories alone show that there is nothing to send."""
    holdings = {booth: booth.holdings.get(key) for booth in plan.reached()}
    present = [holding for holding in holdings.values() if holding]
    if len({holding.fingerprint for holding in present}) != 1 or any(one.damaged for one in present):
        return False
    groups = present[0].groups
    if groups is None:
        return len(present) == len(holdings)
    return all(
        bool(holding and holding.voice != "lacking")
        if (holding and holding.home) or plan.admits(booth, groups)
        else bool(holding and holding.voice != "held") or (not holding and not present[0].reused)
        for booth, holding in holdings.items()
    )


def _plan_rule(plan: Plan, kind: str, key: str, copies: Copies) -> None:
    joined = join(copies.values())
    after = settled(kind, joined)
    if kind == "groups" and (after or not joined):
        plan.doors[key] = set(doors_of(after))
    if kind == "cards":
        plan.warnings += disagreements.of_card(key, joined, copies)
        plan.conflicts += disagreements.of_contested(key, joined)
    else:
        plan.warnings += disagreements.of_rule(kind, key, joined, copies)
    for booth in plan.reached():
        old, damaged = copies.get(booth, {}), booth.holding(kind, key).damaged
        if damage.stays_lost(plan, booth, kind, key, joined) or not joined or (old == joined and not damaged):
            continue
        before = settled(kind, old)
        if bool(before) != bool(after):
            action = "erase" if before else "add"
        else:
            action = "update" if before != after else "date" if after else "tombstone"
        changes = differences.of_rule(kind, before, after)
        plan.steps[booth].append(Step(kind, key, "", damage.or_repair(action, damaged, old), joined, changes))


def _plan_id(plan: Plan, person_id: str, copies: Copies) -> None:
    owners, erased = owners_of(copies)
    people = [Person(person_id, 0, record) for record in owners]
    if len(people) > 1 and _said_to_be_one(plan, people):
        people = [Person(person_id, 0, reduce(merge.unite, owners))]
    plan.warnings += disagreements.of_blind_erasure(person_id, erased, copies)
    if len(people) <= 1:
        spread(plan, people[0] if people else Person(person_id, 0, erased), copies, plan.reached())
        return
    # Neither spreads, but each is kept up to date where they are, so that a disabling gets through.
    places = {
        person: [booth for booth in plan.reached() if merge.same_person(copies.get(booth, {}), person.record)]
        for person in people
    }
    for person, booths in places.items():
        spread(plan, person, copies, booths)
    others = [booth for booth in plan.reached() if not any(booth in booths for booths in places.values())]
    spread(plan, Person(person_id, 0, erased), copies, others)
    plan.conflicts.append(disagreements.of_owners(places))


def _said_to_be_one(plan: Plan, people: list[Person]) -> bool:
    names = {person.name for person in people}
    return people[0].id in plan.same_person or (plan.same_names and len(names) == 1 and "" not in names)
