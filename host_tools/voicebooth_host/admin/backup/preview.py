"""A restore's plan in an admin's words: what will change, and what to know first."""

from collections.abc import Iterator
from typing import TypedDict

from voicebooth.rules.person import Person
from voicebooth.rules.upgrade import upgrade_record
from voicebooth.settings import CARD_MODES, SETTINGS
from voicebooth.site.backup_items import unpack
from voicebooth_host.admin.backup import damage
from voicebooth_host.admin.backup.contents import Item, facts, incompleteness
from voicebooth_host.admin.backup.plan import Plan, Relation
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.text.labels import capitalised, in_words
from voicebooth_host.text.wording import as_text, counted, people_count, some_of, who

_MOST_NAMED = 20
_HARMLESS = ("name", "key_beeps", "time_zone_name", "retention_days", *(n for n in SETTINGS if "mqtt" in n))
_HELD_BACK = {
    "kept_erased": "Erased since the backup, and not brought back",
    "kept_disabled": "Disabled, until an admin enables them",
    "clash": "Left out, because someone else here has the ID",
}


class Change(TypedDict):
    text: str
    widens: bool  # it may let in someone who is kept out now


class Preview(TypedDict):
    backup: dict[str, str]
    relation: Relation
    changes: list[Change]
    fingerprint: str


def preview(plan: Plan) -> Outcome[Preview]:
    changes = sorted(_changes(plan), key=lambda change: not change["widens"])
    result: Preview = {
        "backup": facts(plan.backup.summary),
        "relation": plan.relation,
        "changes": changes,
        "fingerprint": plan.fingerprint,
    }
    return Outcome(result, warnings(plan))


def warnings(plan: Plan) -> list[str]:
    """They hold before the restore and after it."""
    found = [*_about_the_door(plan), *incompleteness(plan.backup.summary)]
    for outcome, heading in _HELD_BACK.items():
        if items := plan.with_outcome(outcome):
            found.append(f"{heading}: {some_of([item.key for item in items])}.")
    lost = [item for item, effect in plan.effects.items() if effect["outcome"] == "kept_damaged"]
    if lost:
        things = some_of([damage.thing(item.kind, item.key) for item in lost])
        found.append(
            f"Damaged and not repaired, so it lets nobody in until you set it again or remove it: {things}."
        )
    if plan.with_outcome("kept_vocabulary", "vocabulary"):
        found.append("The booth keeps its vocabulary. Anyone restored with other words must enroll again.")
    for name, old, new in changed_settings(plan):
        if (name, new) == ("mode", "id_and_voice"):
            found.append(
                "With the backup's settings no PIN is asked for, so cloned speech is enough to get in."
            )
        if name == "mode" and old in CARD_MODES and new not in CARD_MODES:
            found.append("With the backup's settings no card is needed.")
        if (name, new) == ("mode", "card_and_voice"):
            found.append("With the backup's settings no PIN is asked for.")
        if name == "office_hours" and new:
            found.append(f"With the backup's settings the door stays unlocked during the schedule {new}.")
    if plan.starts_lockdown:
        found.append("The backup's booth was in lockdown. So is this one, until you lift it.")
    return found


def changed_settings(plan: Plan) -> list[list[object]]:
    """The name, old value and new value of each. A secret's values are None."""
    return next((effect["changes"] for item, effect in plan.effects.items() if item.kind == "settings"), [])


def _about_the_door(plan: Plan) -> Iterator[str]:
    name = plan.backup.summary["booth"]
    if plan.relation == "replacement":
        yield f"This booth takes the place of the backup's booth, {name}: its people may use this door."
        yield (
            "The backup knows nothing of people who were disabled or erased after it was made. "
            "Sync with another booth, or do that again."
        )
    elif plan.relation == "other":
        yield (
            f"The backup is of another booth, {name}. Its people and rules are copied, but they may use this "
            "door only through a group that is granted it. This booth keeps its settings and words."
        )


def _changes(plan: Plan) -> Iterator[Change]:
    for name, old, new in changed_settings(plan):
        values = "changes" if old is None else f"becomes {_value(name, new)} (now {_value(name, old)})"
        yield {
            "text": f"The setting “{in_words(str(name))}” {values}.",
            "widens": _loosens(str(name), old, new),
        }
    if added := plan.with_outcome("added"):
        names = some_of([_person(plan, item) for item in added[:_MOST_NAMED]], len(added))
        yield {"text": f"Adds {people_count(len(added))}: {names}.", "widens": True}
    for item, effect in plan.effects.items():
        if effect["erases"]:
            yield {"text": f"Erases {effect['erases']}, who has the ID {item.key} here.", "widens": False}
        if effect["changes"] and item.kind != "settings":
            subject = _person(plan, item) if item.kind == "people" else damage.thing(item.kind, item.key)
            texts = ", ".join(text for text, _ in effect["changes"])
            yield {
                "text": f"{capitalised(subject)}: {texts}.",
                "widens": any(w for _, w in effect["changes"]),
            }
    if plan.with_outcome("added", "identity"):
        yield {"text": f"This door is named {plan.backup.door}, and gets its groups.", "widens": True}
    if voices := [item for item in plan.effects if item.has_voiceprint]:
        yield {
            "text": f"Puts back {counted(len(voices), 'voiceprint')}.",
            "widens": False,
        }
    if recordings := [item for item in plan.effects if item.kind == "prompts"]:
        yield {"text": f"Puts back {counted(len(recordings), 'recording')}.", "widens": False}
    if plan.relation == "replacement" and plan.brings_log and plan.backup.summary["events"]:
        yield {"text": f"Adds {counted(plan.backup.summary['events'], 'event')} to the log.", "widens": False}


def _loosens(name: str, old: object, new: object) -> bool:
    strictest = SETTINGS[name].strictest
    if (name, old) == ("mode", "id_and_voice"):  # every other mode asks for more
        return False
    if type(old) is int and type(new) is int and type(strictest) is int:
        return name not in _HARMLESS and abs(new - strictest) > abs(old - strictest)
    return name not in _HARMLESS and new != strictest


def _value(name: object, value: object) -> str:
    return in_words(str(value)) if name == "mode" else as_text(value) or "empty"


def _person(plan: Plan, item: Item) -> str:
    return who({"id": item.key, "name": name_in(unpack(plan.packed(item)))})


def name_in(item: dict[str, object]) -> str:
    """Of the person in a backup's item, of either version."""
    record = item["record"]
    assert isinstance(record, dict)
    return Person("", 0, upgrade_record("people", record) if item["format"] == 1 else record).name
