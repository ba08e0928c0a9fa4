"""Which booths get one person, and their voiceprint.

A booth gets them if they were added there or one of their groups may use its door. One that holds them
already is kept up to date, so that a revocation arrives too. Any other only hears who was erased.
"""

from voicebooth.rules import merge
from voicebooth.rules.differences import Difference, of_person
from voicebooth.rules.person import Person, last_use, voice_digest
from voicebooth_host.admin.sync import damage, disagreements
from voicebooth_host.admin.sync.copies import Copies
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.survey import SiteBooth


def spread(plan: Plan, person: Person, copies: Copies, booths: list[SiteBooth]) -> None:
    """`person` may be nobody, and then only a tombstone goes round."""
    theirs = {one: copies[one] for one in booths if merge.same_person(copies.get(one, {}), person.record)}
    entitled = [
        one for one in booths if person.is_home(one.facts["booth"]) or plan.admits(one, person.groups)
    ]
    holders, needing = _voice_places(plan, person, theirs, entitled)
    nobody = Person(person.id, 0, merge.tombstone(person.record))
    plan.warnings += disagreements.of_person(person, theirs)
    for booth in booths:
        old, damaged = copies.get(booth, {}), booth.holding("people", person.id).damaged
        after = person if booth in entitled or booth in theirs or (damaged and not old) else nobody
        if damage.stays_lost(plan, booth, "people", person.id, after.record) or not after.record:
            continue
        sources = holders if booth in needing and booth not in holders else ()
        keepers = needing if booth in holders and booth not in entitled else ()
        if after.record == old and not (damaged or sources or keepers):
            continue
        before = Person(person.id, 0, old)
        differences = _differences(before, after)
        action = _action(before, after, bool(differences))
        if action in ("update", "date") and (sources or keepers):
            action = "voiceprint" if sources else "withdraw"
        name, action = (after if after.exists else before).name, damage.or_repair(action, damaged, old)
        plan.steps[booth].append(
            Step("people", person.id, name, action, after.record, differences, sources, keepers)
        )


def _voice_places(
    plan: Plan, person: Person, theirs: Copies, entitled: list[SiteBooth]
) -> tuple[tuple[SiteBooth, ...], tuple[SiteBooth, ...]]:
    """The booths that hold the person's voiceprint, and those that should."""
    voice, used = voice_digest(person.record), last_use(person.record)
    if not voice:
        return (), ()
    holdings = {booth: booth.holding("people", person.id) for booth in theirs}
    holders = tuple(
        one for one in theirs if holdings[one].voice == "held" and voice_digest(theirs[one]) == voice
    )
    # A booth's retention erases its own copy alone, and it gets none again until the next use.
    needing = tuple(one for one in entitled if not (one in theirs and holdings[one].lapsed >= used > 0))
    if needing and not holders:
        plan.warnings.append(f"No booth in reach has the voiceprint of {person.id} {person.name}.")
    return holders, needing


def _differences(before: Person, after: Person) -> list[Difference]:
    if not after.exists:
        return []
    if merge.same_person(before.record, after.record):
        united = Difference("id", "becomes one with the person added at another booth", True)
        return [united] * (before.record["added"] != after.record["added"]) + of_person(before, after)
    replaces = Difference("id", f"in place of {before.name or 'someone else'}", True)
    return [replaces] * before.exists + of_person(Person(after.id, 0, {}), after)


def _action(before: Person, after: Person, differs: bool) -> str:
    """The weightiest thing that the step does."""
    if not after.exists:
        return "erase" if before.exists else "tombstone"
    if not before.exists:
        return "add"
    if not merge.same_person(before.record, after.record):
        return "replace"
    if before.enabled != after.enabled:
        return "enable" if after.enabled else "disable"
    if voice_digest(before.record) and not voice_digest(after.record):
        return "erase_voice"
    return "update" if differs else "date"
