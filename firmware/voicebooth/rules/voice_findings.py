"""How well a booth tells voices apart, in the words that the laptop and the Pi's doctor both use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_TOO_MANY = 0.01  # of strangers' tries
_FEWEST_CLAIMED = 0.001  # a site's own people are too few to vouch for less
_METHODS = {
    "working": "Templates and the voice model",
    "starting": "Templates alone, until the voice model has loaded",
    "missing": "Templates alone: the voice model is not installed",
    "failed": "Templates alone: the voice model has failed",
    "unsuited": "Templates alone",
}


def method(findings: "Mapping[str, Any]") -> str:
    return _METHODS[findings["model"]]


def estimate(findings: "Mapping[str, Any]") -> str:
    """How often a stranger would get in, who has somebody's ID and PIN."""
    share = findings["strangers_admitted"]
    if share is None:
        return "Being measured" if findings["measuring"] else "Too few people are enrolled to tell"
    if share < _FEWEST_CLAIMED:
        return f"Fewer than 1 in {round(1 / _FEWEST_CLAIMED):,} tries"
    tries = round(1 / share)
    return f"About 1 in {round(tries, 1 - len(str(tries))):,} tries"


def admits_too_many(findings: "Mapping[str, Any]") -> bool:
    return (findings["strangers_admitted"] or 0.0) > _TOO_MANY


def warnings(findings: "Mapping[str, Any]") -> "list[str]":
    """Each with what to do about it. A failed model is not among them, since it has an alarm."""
    found = []
    if admits_too_many(findings):
        how_often = estimate(findings).lower()
        found.append(f"A stranger with somebody's ID and PIN would get in too often: {how_often}.")
    elif findings["close_voices"]:
        found.append("Voices are hard to tell apart here, so the booth has to refuse members more often.")
    elif findings["narrow_microphone"] and findings["pairs"]:
        found.append("Some voices cannot be told apart here.")
    if found:
        found[0] += " " + _remedy(findings)
    for first, second in findings["pairs"]:
        found.append(
            f"{_who(first)} and {_who(second)} pass as each other by voice. If they are one person, erase "
            "one ID. Otherwise enroll both again, and see that each keeps their PIN secret."
        )
    if (more := findings["pair_count"] - len(findings["pairs"])) > 0:
        found.append(f"More pairs of people pass as each other: {more:,} besides those named.")
    return found


def _remedy(findings: "Mapping[str, Any]") -> str:
    if findings["narrow_microphone"]:
        return (
            "The cause is the microphone that people were enrolled with: like a telephone, it leaves out "
            "the high tones. Use one that records at 16 kHz or more, and enroll everyone again."
        )
    remedy = "Check that the microphone is uncovered and near the mouth, and enroll people again in quiet."
    if findings["model"] == "missing":
        remedy += " Installing the voice model on the booth helps too."
    return remedy


def _who(person: "Mapping[str, str]") -> str:
    return f"{person['name']} ({person['id']})" if person["name"] else f"ID {person['id']}"
