"""What an import's preview saw of a person. The booth changes them only if they are still like that."""

from voicebooth.rules.person import FIELDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.rules.person import Person

NOBODY: "dict[str, object]" = {}
ERASED: "dict[str, object]" = {"erased": True}
# What `as_previewed` leaves out.
USUAL: "dict[str, object]" = {name: field.default for name, field in FIELDS.items()}


def as_previewed(person: "Person") -> "dict[str, object]":
    """Their number is in it, since whoever gets an erased person's ID gets another."""
    seen = {name: getattr(person, name) for name in USUAL if getattr(person, name) != USUAL[name]}
    seen.update(number=person.number, has_pin=bool(person.pin))
    return seen
