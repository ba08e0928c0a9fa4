"""A plan in words."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from voicebooth.rules.person import end_of
from voicebooth_host.admin.staff_lists.plan import Change, Named, Plan, Wishes
from voicebooth_host.text.wording import as_text, counted, people_count, some_of, who

_LABELS = {
    "name": "name",
    "enabled": "enabled",
    "valid_from": "first day",
    "valid_until": "last day",
    "schedule": "schedule",
    "groups": "groups",
    "extra_time": "extra time",
    "pin_only": "PIN only",
    "pin": "PIN",
    "cards": "cards",
}
_MOST_NAMED = 200


def change_text(change: Change) -> str:
    pairs = change["changes"].items()
    if change["action"] == "add":
        return "; ".join(f"{_LABELS[field]}: {_shown(new)}" for field, (_, new) in pairs if field != "name")
    return "; ".join(f"{_LABELS[field]}: {_shown(old)} -> {_shown(new)}" for field, (old, new) in pairs)


def _shown(value: object) -> str:
    return as_text(value) or "(empty)"


def widens(change: Change) -> bool:
    """Whether someone who is there already may come in at times, at doors or in ways that they could not."""
    return change["action"] == "change" and any(
        _widens(field, old, new) for field, (old, new) in change["changes"].items()
    )


def _widens(field: str, old: object, new: object) -> bool:
    if field == "valid_from":
        return str(new) < str(old)
    if field == "valid_until":
        return end_of(str(new)) > end_of(str(old))
    if field in ("groups", "cards"):
        return not set(cast(list[str], new)) <= set(cast(list[str], old))
    return bool(old) if field == "schedule" else field in ("enabled", "pin_only") and new is True


def summary(plan: Plan) -> str:
    counts = Counter(change["action"] for change in plan.changes)
    text = f"{counts['add']:,} to add, {counts['change']:,} to change, {counts['same']:,} unchanged."
    return text + f" {counted(len(plan.new_pins), 'new PIN')}." * bool(plan.new_pins)


def notes(plan: Plan, wishes: Wishes) -> dict[str, str]:
    """What the admin should know before agreeing, by topic."""
    added = [change for change in plan.changes if change["action"] == "add"]
    grouped = any("groups" in change["changes"] for change in added)
    fate = "will be disabled" if wishes.disable_missing else "can still come in"
    found: dict[str, tuple[str, Sequence[Named]]] = {
        "missing": (f"at the booth and not in the file {fate}", plan.missing),
        "kept_disabled": ("whom the file calls active will stay disabled", plan.kept_disabled),
        "kept_erased": ("whom the file lists will stay erased", plan.kept_erased),
        "kept_cards": (
            "will keep their cards as they are, since a list gives only cards that nobody has had",
            plan.kept_cards,
        ),
        "wider": ("will get wider access than before", [one for one in plan.changes if widens(one)]),
        "no_group": (
            "with no group in the file will be able to use this booth",
            [one for one in added if grouped and not {"groups", "enabled"} & set(one["changes"])],
        ),
    }
    return {
        topic: f"{people_count(len(people))} {what}: "
        f"{some_of([who(one) for one in people[:_MOST_NAMED]], len(people), _MOST_NAMED)}."
        for topic, (what, people) in found.items()
        if people
    }
