"""Decides what each booth is to be sent, from the laptop's copy alone. Changes nothing.

Every booth gets all keys, schedules, holidays, groups, cards and tombstones. People go only where needed.
"""

from functools import reduce

from voicebooth.rules import differences, merge
from voicebooth.rules.person import Person
from voicebooth.rules.shared_rules import settled
from voicebooth_host.admin.sync import damage, disagreements
from voicebooth_host.admin.sync.copies import Copies, join
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.admin.sync.spreading import spread
from voicebooth_host.client.operations.sync import Record


def plan_record(plan: Plan, kind: str, key: str, booths: list[SiteBooth]) -> None:
    """Adds to the plan's steps for these booths, and to its warnings."""
    ours = plan.copy.records.get(kind, key)
    copies = plan.copy.records.copies(kind, key, plan.site if len(ours) > 1 else booths)
    if kind == "people":
        _plan_id(plan, key, ours, copies, booths)
    else:
        _plan_rule(plan, kind, key, ours[0] if ours else {}, copies, booths)


def _plan_rule(
    plan: Plan, kind: str, key: str, joined: Record, copies: Copies, booths: list[SiteBooth]
) -> None:
    after = settled(kind, joined)
    if kind == "cards":
        plan.warnings += disagreements.of_card(key, joined, copies)
        plan.conflicts += disagreements.of_contested(key, joined)
    else:
        plan.warnings += disagreements.of_rule(kind, key, joined, copies)
    for booth in booths:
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


def _plan_id(plan: Plan, person_id: str, ours: list[Record], copies: Copies, booths: list[SiteBooth]) -> None:
    erased = join(map(merge.tombstone, ours))
    people = [Person(person_id, 0, record) for record in ours if merge.is_live(record)]
    if len(people) > 1 and _said_to_be_one(plan, people):
        plan.united[person_id] = reduce(merge.unite, ours)
        people = [Person(person_id, 0, plan.united[person_id])]
    plan.warnings += disagreements.of_blind_erasure(person_id, erased, copies)
    if len(people) <= 1:
        spread(plan, people[0] if people else Person(person_id, 0, erased), copies, booths)
        return
    # Neither spreads, but each is kept up to date where they are, so that a disabling gets through.
    places = {
        person: [booth for booth in plan.site if merge.same_person(copies.get(booth, {}), person.record)]
        for person in people
    }
    for person, theirs in places.items():
        spread(plan, person, copies, [booth for booth in booths if booth in theirs])
    others = [booth for booth in booths if not any(booth in theirs for theirs in places.values())]
    spread(plan, Person(person_id, 0, erased), copies, others)
    plan.conflicts.append(disagreements.of_owners(places))


def _said_to_be_one(plan: Plan, people: list[Person]) -> bool:
    names = {person.name for person in people}
    return people[0].id in plan.same_person or (plan.same_names and len(names) == 1 and "" not in names)
