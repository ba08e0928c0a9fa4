"""What an admin can say about a staff list, and the problems that call for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from voicebooth.rules.person import FIELDS

IGNORE = "ignore"
AUTO = "auto"  # takes back a remembered meaning
MEANINGS = {
    "id": "ID",
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "enabled": "Enabled (yes lets them in)",
    "disabled": "Disabled (yes shuts them out)",
    "valid_from": "First day",
    "valid_until": "Last day",
    "schedule": "Schedule",
    "groups": "Groups",
    "extra_time": "Extra time",
    "pin_only": "PIN only",
    "pin": "PIN",
    "cards": "Card number",
    "facility": "Cards' facility code",
    IGNORE: "Not used",
}
assert set(FIELDS) <= set(MEANINGS)

# Codes of the problems that a choice settles. dates.AMBIGUOUS and decoding.ENCODING are two more.
COLUMN = "column"
CELL = "cell"  # mend it, or ignore its column
STATUS_WORD = "status_word"
NO_ID = "no_id"
SHEET = "sheet"


class Problem(NamedTuple):
    code: str
    message: str


@dataclass(frozen=True)
class Choices:
    """How to read the file. Each is needed only where the file leaves a doubt."""

    columns: Mapping[str, str] = field(default_factory=dict)  # heading: one of MEANINGS, or AUTO
    statuses: Mapping[str, bool] = field(default_factory=dict)  # a word: whether it means enabled
    date_order: str = ""
    encoding: str = ""
    sheet: str = ""
    skip_without_id: bool = False
