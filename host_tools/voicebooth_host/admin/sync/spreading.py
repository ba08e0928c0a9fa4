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
from voicebooth_host.admin.sync.site_booth import SiteBooth


def spread(plan: Plan, person: Person, copies: Copies, booths: list[SiteBooth]) -> None:
    """`person` may be nobody, and then only a tombstone goes round."""
    theirs = {one: copies[one] for one in booths if merge.same_person(copies.get(one, {}), person.record)}
    nobody = Person(person.id, 0, merge.tombstone(person.record))
    plan.warnings += disagreements.of_person(person, theirs)
    for booth in booths:
        old, holding = copies.get(booth, {}), booth.holding("people", person.id)
        entitled, damaged = plan.is_entitled(booth, person), holding.damaged
        after = person if entitled or booth in theirs or (damaged and not old) else nobody
        if damage.stays_lost(plan, booth, "people", person.id, after.record) or not after.record:
            continue
        voice = voice_digest(after.record)
        holds = booth in theirs and holding.voice == "held" and voice_digest(old) == voice
        # A booth's retention erases its own copy alone, and it gets none again until the next use.
        has_lapsed = booth in theirs and holding.lapsed >= last_use(person.record) > 0
        needed = voice if entitled and not (holds or has_lapsed) else ""
        withdraw = holds and not entitled and any(plan.is_entitled(one, person) for one in plan.site)
        is_news = after.record != old or damaged
        if not (is_news or needed or withdraw):
            continue
        before = Person(person.id, 0, old)
        differences = _differences(before, after)
        action = _action(before, after, bool(differences))
        if action in ("update", "date") and (needed or withdraw):
            action = "voiceprint" if needed else "withdraw"
        name, action = (after if after.exists else before).name, damage.or_repair(action, damaged, old)
        plan.steps[booth].append(
            Step("people", person.id, name, action, after.record, differences, is_news, needed, withdraw)
        )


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
