"""Which changes take access away, so that a booth that lacks one admits somebody whom it should not."""

from collections.abc import Sequence

from voicebooth.rules import differences, merge
from voicebooth.rules.differences import Difference
from voicebooth.rules.person import Person
from voicebooth.rules.shared_rules import settled
from voicebooth_host.admin.sync.disagreements import NOUNS
from voicebooth_host.client.operations.sync import Record


def losses(kind: str, changes: Sequence[Difference]) -> list[str]:
    """A new PIN ends the old one, and other hours may leave out some of the old. Using a code is no loss."""
    harmless = ["name", "extra_time"] + ["code"] * any(one.field == "voice" for one in changes)
    return [
        one.text
        for one in changes
        if kind != "holidays" and not (kind == "people" and one.field in harmless)
        if not one.widens or one.field == "periods" or one.text.startswith("given a new")
    ]


def sentence(kind: str, key: str, name: str, what: str) -> str:
    subject = f"{key} {name}".strip() if kind == "people" else f"the {NOUNS[kind]} {key}"
    return f"{subject}: {what}"


def between(kind: str, key: str, before: Sequence[Record], after: Sequence[Record]) -> str:
    """What the later state of a record takes away, in words, or nothing."""
    for old in filter(merge.is_live, before):
        new, name = next((one for one in after if merge.same_person(old, one)), None), ""
        if new is None:
            return sentence(kind, key, "", "erased")
        if kind == "people":
            person = Person(key, 0, new)
            changes, name = differences.of_person(Person(key, 0, old), person), person.name
        else:
            changes = differences.of_rule(kind, settled(kind, old), settled(kind, new))
        if lost := losses(kind, changes):
            return sentence(kind, key, name, ", ".join(lost))
    return ""
