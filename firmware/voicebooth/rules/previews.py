"""What an import's preview saw of a person. The booth changes them only if they are still like that."""

from voicebooth.rules.person import FIELDS, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

NOBODY: "dict[str, object]" = {}
ERASED: "dict[str, object]" = {"erased": True}


def as_previewed(summary: "Mapping[str, object]") -> "dict[str, object]":
    """Their number is in it, since whoever gets an erased person's ID gets another."""
    return pack({name: summary[name] for name in ["number", "has_pin"] + list(FIELDS)})
