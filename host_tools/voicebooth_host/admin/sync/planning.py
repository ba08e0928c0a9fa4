"""Decides what each booth is to be sent. Changes nothing.

Every booth gets all keys, schedules, holidays, groups and tombstones. It gets a person, and their voiceprint,
if they were added there or one of their groups may use its door. A person whom it already holds is kept up to
date, so that a revocation arrives too.
"""

from functools import reduce

from voicebooth.rules import differences, merge
from voicebooth.rules.person import Person, last_use, voice_digest
from voicebooth.rules.shared_rules import doors_of, settled
from voicebooth.site.replica import KINDS, mends_lost
from voicebooth_host.admin.sync import advice, disagreements
from voicebooth_host.admin.sync.copies import Copies, join, owners_of, read_copies
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.survey import Key, SiteBooth
from voicebooth_host.client.operations.sync import Holding, Record

_ABSENT = Holding("")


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


def _stays_lost(plan: Plan, booth: SiteBooth, key: Key, offered: Record) -> bool:
    """Also tells the admin of a record that the booth cannot read at all."""
    holding = booth.holdings.get(key, _ABSENT)
    if holding.fingerprint or not holding.damaged:
        return False
    mended = mends_lost(key[0], offered, was_person=holding.groups is not None)
    if not mended:
        plan.conflicts.append(disagreements.still_lost(booth.name, *key))
    elif key[0] != "keys":
        plan.warnings.append(disagreements.mended(booth.name, *key, offered))
    return not mended


def _plan_rule(plan: Plan, kind: str, key: str, copies: Copies) -> None:
    joined = join(copies.values())
    after = settled(kind, joined)
    if kind == "groups":
        plan.doors[key] = set(doors_of(after))
    plan.warnings += disagreements.of_rule(kind, key, joined, copies)
    for booth in plan.reached():
        old, damaged = copies.get(booth, {}), booth.holdings.get((kind, key), _ABSENT).damaged
        if _stays_lost(plan, booth, (kind, key), joined) or not joined or (old == joined and not damaged):
            continue
        before = settled(kind, old)
        if bool(before) != bool(after):
            action = "erase" if before else "add"
        else:
            action = "update" if before != after else "date" if after else "tombstone"
        changes = differences.of_rule(kind, before, after)
        plan.steps[booth].append(Step(kind, key, "", _or_repair(action, damaged, old), joined, changes))


def _or_repair(action: str, damaged: bool, old: Record) -> str:
    return "repair" if damaged and (not old or action in ("date", "tombstone")) else action


def _plan_id(plan: Plan, person_id: str, copies: Copies) -> None:
    owners, erased = owners_of(copies)
    people = [Person(person_id, 0, record) for record in owners]
    names = {person.name for person in people}
    if len(people) > 1 and (
        person_id in plan.same_person or (plan.same_names and len(names) == 1 and all(names))
    ):
        people = [Person(person_id, 0, reduce(merge.unite, owners))]
    plan.warnings += disagreements.of_blind_erasure(person_id, erased, copies)
    if len(people) <= 1:
        _spread(plan, people[0] if people else Person(person_id, 0, erased), copies, plan.reached())
        return
    # Neither spreads, but each is kept up to date where they are, so that a disabling gets through.
    places = {
        person: [booth for booth in plan.reached() if merge.same_person(copies.get(booth, {}), person.record)]
        for person in people
    }
    for person, booths in places.items():
        _spread(plan, person, copies, booths)
    others = [booth for booth in plan.reached() if not any(booth in booths for booths in places.values())]
    _spread(plan, Person(person_id, 0, erased), copies, others)
    plan.conflicts.append(disagreements.of_owners(places))


def _spread(plan: Plan, person: Person, copies: Copies, booths: list[SiteBooth]) -> None:
    """`person` may be nobody, and then only a tombstone goes round."""
    key, joined, voice = ("people", person.id), person.record, voice_digest(person.record)
    holdings = {booth: booth.holdings.get(key, _ABSENT) for booth in booths}
    theirs = {booth: copies[booth] for booth in booths if merge.same_person(copies.get(booth, {}), joined)}
    entitled = [
        one for one in booths if person.is_home(one.facts["booth"]) or plan.admits(one, person.groups)
    ]
    holders = tuple(
        booth for booth in theirs if holdings[booth].voice == "held" and voice_digest(theirs[booth]) == voice
    )
    # A booth's retention erases its own copy alone, and it gets none again until the next use.
    needing = tuple(
        one for one in entitled if not (one in theirs and holdings[one].lapsed >= last_use(joined) > 0)
    )
    plan.warnings += disagreements.of_person(person, theirs)
    for booth in booths:
        old, damaged = copies.get(booth, {}), holdings[booth].damaged
        new = (
            joined
            if booth in entitled or booth in theirs or (damaged and not old)
            else merge.tombstone(joined)
        )
        sources = holders if booth in needing and booth not in holders else ()
        keepers = needing if booth in holders and booth not in entitled else ()
        if _stays_lost(plan, booth, key, new) or not new or not (new != old or damaged or sources or keepers):
            continue
        before, after = Person(person.id, 0, old), person if new is joined else Person(person.id, 0, new)
        changes = []
        if merge.is_live(new):
            changes = differences.of_person(before if booth in theirs else Person(person.id, 0, {}), after)
        action = _action(before, after, bool(changes))
        if action in ("update", "date") and (sources or keepers):
            action = "voiceprint" if sources else "withdraw"
        name = after.name if merge.is_live(new) else before.name
        if action == "replace":
            changes.insert(
                0, differences.Difference("id", f"in place of {before.name or 'someone else'}", True)
            )
        plan.steps[booth].append(
            Step(*key, name, _or_repair(action, damaged, old), new, changes, sources, keepers)
        )
    if voice and not holders and needing:
        plan.warnings.append(f"No booth in reach has the voiceprint of {person.id} {person.name}.")


def _action(before: Person, after: Person, differs: bool) -> str:
    """The weightiest thing that the step does."""
    if not merge.is_live(after.record):
        return "erase" if merge.is_live(before.record) else "tombstone"
    if not merge.is_live(before.record):
        return "add"
    if not merge.same_person(before.record, after.record):
        return "replace"
    if before.enabled != after.enabled:
        return "enable" if after.enabled else "disable"
    if voice_digest(before.record) and not voice_digest(after.record):
        return "erase_voice"
    return "update" if differs else "date"
