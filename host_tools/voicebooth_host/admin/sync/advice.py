"""What sync notices about the booths themselves: settings that must agree, clocks, and doors' names."""

from collections import Counter
from typing import Any

from voicebooth.settings import SETTINGS
from voicebooth_host.admin.sync.survey import Booth

_WHY_IT_MATTERS = {
    "time_zone": "Each booth reads schedules in its own.",
    "retention_days": "The shortest erases a voiceprint everywhere.",
    "vocabulary": "A voiceprint works only with the words that it was enrolled on.",
}


def settings_for_empty_booths(booths: list[Booth]) -> dict[Booth, dict[str, Any]]:
    """A booth with no people yet takes, in place of a default, the value on which all the others agree."""
    adopted: dict[Booth, dict[str, Any]] = {}
    for booth in booths:
        for name, value in booth.facts["settings"].items():
            usual = {other.facts["settings"][name] for other in booths if other.facts["people"]}
            if (
                not booth.facts["people"]
                and value == SETTINGS[name].default
                and len(usual) == 1
                and value not in usual
            ):
                adopted.setdefault(booth, {})[name] = usual.pop()
    return adopted


def warnings(
    booths: list[Booth], adopted: dict[Booth, dict[str, Any]], doors: dict[str, set[str]], names: set[str]
) -> list[str]:
    """`doors` are each group's; `names` are those of all the booths, in reach or not."""
    found = []
    for name, why in _WHY_IT_MATTERS.items():
        values = {
            (booth.facts | booth.facts["settings"] | adopted.get(booth, {}))[name]: booth for booth in booths
        }
        if len(values) > 1:
            examples = "; ".join(f"{value} at {booth.name}" for value, booth in values.items())
            found.append(f"The booths differ in {name} ({examples}). {why}")
    granted = set().union(*doors.values())
    for booth in booths:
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
    if len(booths) == len(names):
        unknown = sorted(granted - set(in_use))
        found += [f"A group is granted the door {door}, which none of these booths has." for door in unknown]
    return found
