"""Turns the rows of a staff list into people, or names the line that is wrong."""

import re
from dataclasses import dataclass
from typing import Any

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth.rules.person import FIELDS, MAX_PEOPLE, check_fields, check_id
from voicebooth.rules.pin_codes import check_pin
from voicebooth_host.admin.staff_lists.cells import Row, Sheet, sheets
from voicebooth_host.admin.staff_lists.header import Header, find_header
from voicebooth_host.text.dates import order_shown_by, read_date

_DATES = ("valid_from", "valid_until")
_NOTHING = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null", "never")
_YES = ("yes", "y", "true", "1", "on", "enabled", "active", "ja", "oui", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "off", "disabled", "inactive", "nein", "non", "falsch", "faux")
_MOST_PROBLEMS = 3
# What spreadsheets and their users put around digits to keep them as text: '0042 and ="0042".
_PROTECTED_DIGITS = re.compile(r"""(?:'|=")(\d+)"?""")


@dataclass(frozen=True)
class Roster:
    people: list[dict[str, Any]]  # each has an id, and the fields that the file sets
    ignored: list[str]  # the headings of columns that mean nothing to a booth


def read_roster(data: bytes, date_order: str = "") -> Roster:
    """`date_order` is needed only where the file's own dates leave day and month in doubt."""
    header, sheet = _the_table(sheets(data))
    rows = _filled_rows(header, sheet)
    date_places = [header.columns[field] for field in _DATES if field in header.columns]
    order = date_order or order_shown_by(cell for _, cells in rows for cell in _at(cells, date_places))
    people, problems = [], []
    line_of: dict[str, int] = {}
    for line, cells in rows:
        try:
            person = _person(header, cells, order)
            if line_of.setdefault(person["id"], line) != line:
                raise BoothError(INVALID, f"ID {person['id']} is also on line {line_of[person['id']]}.")
            people.append(person)
        except BoothError as error:
            problems.append(BoothError(error.code, f"On line {line}: {error.message}"))
    if problems:
        more = len(problems) - _MOST_PROBLEMS
        message = " ".join(problem.message for problem in problems[:_MOST_PROBLEMS])
        raise BoothError(problems[0].code, message + (f" And {more} more like these." if more > 0 else ""))
    return Roster(people, header.ignored)


def _the_table(candidates: list[Sheet]) -> tuple[Header, Sheet]:
    tables, failures = [], []
    for sheet in candidates:
        try:
            if header := find_header(sheet):
                tables.append((header, sheet))
        except BoothError as error:  # usual when text is split by the wrong separator
            failures.append(error)
    if len(tables) > 1:
        raise BoothError(INVALID, "More than one sheet holds a list of people. Keep one in the file.")
    if tables:
        return tables[0]
    raise next(iter(failures), None) or BoothError(
        INVALID, "No row names the columns. Put one above the people, such as: id, name, valid_until."
    )


def _filled_rows(header: Header, sheet: Sheet) -> list[Row]:
    rows = []
    for line, cells in sheet:
        if any(cells) and cells != header.cells:  # printed lists repeat the header on each page
            rows.append((line, cells))
            if len(rows) > MAX_PEOPLE:
                raise BoothError(TOO_LARGE, f"The file has over {MAX_PEOPLE:,} people, a booth's limit.")
    return rows


def _at(cells: list[str], places: list[int]) -> list[str]:
    return [cells[place] if place < len(cells) else "" for place in places]


def _person(header: Header, cells: list[str], order: str) -> dict[str, Any]:
    if any(cells[len(header.cells) :]):
        raise BoothError(INVALID, "There are more cells than columns. Quote a name that holds a comma.")
    texts = dict(zip(header.columns, _at(cells, list(header.columns.values()))))
    person = {"id": check_id(_digits(texts.pop("id")))}
    if pin := _digits(texts.pop("pin", "")):
        person["pin"] = check_pin(pin, person["id"])
    if "first_name" in texts or "last_name" in texts:
        texts["name"] = f"{texts.pop('first_name', '')} {texts.pop('last_name', '')}".strip()
    if not texts.get("enabled"):
        texts.pop("enabled", None)  # an empty cell must not let a disabled person back in
    return person | check_fields(
        {field: _value(field, texts[field], order) for field in FIELDS if field in texts}
    )


def _digits(text: str) -> str:
    match = _PROTECTED_DIGITS.fullmatch(text)
    return match[1] if match else text


def _value(field: str, text: str, order: str) -> object:
    word = text.casefold()
    if field in _DATES:
        return "" if word in _NOTHING else read_date(text, order).isoformat()
    if field == "groups":
        return [group.strip() for group in re.split("[,;]", text) if group.strip()]
    if isinstance(FIELDS[field].default, bool):
        if word and word not in _YES + _NO:
            raise BoothError(INVALID, f"{field} must be yes or no, not {text[:40]!r}.")
        return word in _YES
    return text
