"""Finds the row that names the columns, and works out what each one holds."""

from dataclasses import dataclass
from itertools import islice

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.admin.staff_lists.cells import Sheet

MOST_TITLE_ROWS = 50

# Compared without case, spaces or punctuation. Where a file has two for one field, the field's own name wins.
HEADINGS = {
    "id": "id, id number, id no, person id, user id, staff id, staff number, staff no, employee id, "
    "employee number, employee no, badge, badge id, badge number, keypad id",
    "name": "name, full name, display name, employee name, staff name",
    "first_name": "first name, given name, forename",
    "last_name": "last name, family name, surname",
    "enabled": "enabled, active, status",
    "valid_from": "valid from, from, start, start date, first day",
    "valid_until": "valid until, valid to, valid through, until, end, end date, last day, expires, expiry, "
    "expiry date, expiration, expiration date",
    "schedule": "schedule",
    "groups": "groups, group",
    "extra_time": "extra time",
    "pin_only": "pin only",
    "pin": "pin, pin code",
}


def squashed(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


_FIELD_OF = {squashed(name): field for field, names in HEADINGS.items() for name in names.split(",")}


@dataclass(frozen=True)
class Header:
    cells: list[str]
    columns: dict[str, int]  # field: its position

    @property
    def ignored(self) -> list[str]:
        return [cell for place, cell in enumerate(self.cells) if cell and place not in self.columns.values()]


def find_header(sheet: Sheet) -> Header | None:
    """Reads the sheet up to the first row with an ID column and another known one."""
    for line, cells in islice(sheet, MOST_TITLE_ROWS):
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(cells):
            if field := _FIELD_OF.get(squashed(cell)):
                places.setdefault(field, []).append(place)
        if "id" in places and len(places) > 1:
            if "name" in places:
                places.pop("first_name", None)
                places.pop("last_name", None)
            return Header(
                cells, {field: _choose(field, found, cells, line) for field, found in places.items()}
            )
    return None


def _choose(field: str, places: list[int], cells: list[str], line: int) -> int:
    best = [place for place in places if squashed(cells[place]) == squashed(field)] or places
    if len(best) > 1:
        first, second = cells[best[0]], cells[best[1]]
        raise BoothError(
            INVALID, f"Line {line}: the columns {first!r} and {second!r} both mean {field}. Rename one."
        )
    return best[0]
