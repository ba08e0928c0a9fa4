"""What sync notices about the booths themselves: settings that must agree, clocks, and doors' names."""

from collections import Counter

from voicebooth.settings import SETTINGS
from voicebooth_host.admin.sync.plan import Plan
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.text.wording import people_count

_WHY_IT_MATTERS = {
    "time_zone": "Each booth reads schedules in its own.",
    "retention_days": "Each booth erases its own copy of an unused voiceprint by its own.",
    "vocabulary": "A voiceprint works only with the words that it was enrolled on.",
}


def settings_for_empty_booths(plan: Plan) -> dict[SiteBooth, dict[str, int | str]]:
    """A booth with no people yet takes, in place of a default, the value on which all the others agree."""
    adopted: dict[SiteBooth, dict[str, int | str]] = {}
    for booth in [booth for booth in plan.reached() if not booth.facts["people"]]:
        for name, value in booth.facts["settings"].items():
            usual = {other.facts["settings"][name] for other in plan.site if other.facts["people"]}
            if value == SETTINGS[name].default and len(usual) == 1 and value not in usual:
                adopted.setdefault(booth, {})[name] = usual.pop()
    return adopted


def warnings(plan: Plan) -> list[str]:
    booths, found = [booth for booth in plan.site if booth.met], []
    settings = {
        booth: {
            "vocabulary": booth.facts["vocabulary"],
            **booth.facts["settings"],
            **plan.settings.get(booth, {}),
        }
        for booth in booths
    }
    for name, why in _WHY_IT_MATTERS.items():
        values = {settings[booth][name]: booth for booth in booths}
        if len(values) > 1:
            examples = "; ".join(f"{value} at {booth.name}" for value, booth in values.items())
            found.append(f"The booths differ in {name} ({examples}). {why}")
    granted = set().union(*plan.doors.values())
    for booth in plan.reached():
        if not booth.facts["clock_trusted"]:
            found.append(
                f"The clock of {booth.name} is not set: `voicebooth clock set --booth {booth.name}`."
            )
        if booth.door not in granted and not booth.facts["people"]:
            found.append(
                f"{booth.name} admits nobody until granted: `voicebooth groups grant GROUP {booth.door}`."
            )
    in_use = Counter(booth.door for booth in booths)
    found += [
        f"{count} booths call their door {door}, and admit the same groups: see `voicebooth groups door`."
        for door, count in in_use.items()
        if count > 1
    ]
    for group, fields in plan.copy.records.rules("groups").items():
        if not fields and (count := plan.copy.records.count_members(group)):
            found.append(
                f"The group {group} was removed, but still has {people_count(count)}. A new group of that "
                "name would let them in: take them out with `voicebooth groups leave`."
            )
    if booths == plan.site:
        unknown = sorted(granted - set(in_use))
        found += [f"A group is granted the door {door}, which none of these booths has." for door in unknown]
    return found
