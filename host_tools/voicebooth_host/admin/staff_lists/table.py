"""Finds the row that names the columns, and the rows of people under it."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth.rules.person import MAX_PEOPLE
from voicebooth_host.admin.staff_lists.choices import SHEET
from voicebooth_host.admin.staff_lists.headings import BADGE, PERSON
from voicebooth_host.text.sheets import Row, Sheet

MOST_TITLE_ROWS = 50
_MOST_OTHER_ROWS = 2000  # page numbers, totals and the like
_MOST_CELLS = 3_000_000
_RULE = re.compile(r"[-=_+: ]*-{2}[-=_+: ]*")  # under the headings of a database's report
_PAGE = re.compile(r"(page|seite) \d+( ?(of|von|/) ?\d+)?", re.I)
_FOOTER = re.compile(
    r"\W*((grand |sub)?totals?|sum|summe|gesamt|anzahl|(head|row |record )?count|number of|end of|generated|"
    r"printed|exported|created|report|run (on|by|date)|source|confidential|"
    r"\d+ (rows?|records?|employees|people|users))\b",
    re.I,
)

KindsOf = Callable[[list[str]], list[str]]  # what each cell of a row would stand for as a heading


class Table(NamedTuple):
    line: int
    headings: list[str]
    rows: list[Row]
    footers: list[Row]  # what follows the last person, such as a total


class SeveralSheets(BoothError):
    def __init__(self, message: str, names: list[str]) -> None:
        super().__init__(SHEET, f"{message}: {', '.join(map(repr, names))}.")
        self.names = names


class _Candidate(NamedTuple):
    sure: bool  # it has an ID and another known heading
    likeness: tuple[int, int]
    sheet: Sheet
    rows: list[Row]  # the heading row, and those after it that have been read


def find_table(sheets: list[Sheet], kinds_of: KindsOf, sheet_name: str = "") -> Table:
    """Where no row surely names the columns, the likeliest is taken, so that the admin can map it."""
    named = [
        sheet for sheet in sheets if sheet_name.casefold() in ("", sheet.name.casefold()) or not sheet.name
    ]
    if sheets and not named:
        raise SeveralSheets(
            f"No sheet is called {sheet_name[:40]!r}. There are", [one.name for one in sheets]
        )
    candidates, failures = [], []
    for sheet in named:
        try:
            candidates += _heading_row(sheet, kinds_of)
        except BoothError as error:  # usual when text is split by the wrong separator
            failures.append(error)
    lists = [one.sheet.name for one in candidates if one.sure and one.sheet.name]
    if len(lists) > 1:
        raise SeveralSheets("More than one sheet holds a list of people", lists)
    best = max(candidates, key=lambda one: (one.sure, one.likeness), default=None)
    if best is None or (failures and not best.sure and best.likeness[1] < 2):
        raise next(iter(failures), None) or BoothError(INVALID, "The file is empty.")
    line, headings = best.rows[0]
    rows = [*best.rows[1:], *islice(best.sheet.rows, MAX_PEOPLE + _MOST_OTHER_ROWS)]
    if rows and best.sure and _names_the_same(kinds_of(rows[0][1]), kinds_of(headings)):
        del rows[0]  # labels under a row of technical names
    rows = [row for row in rows if row[1] != headings and not _is_decoration(row[1])]
    if len(rows) > MAX_PEOPLE + MOST_TITLE_ROWS or next(best.sheet.rows, None):
        raise too_many_people()
    if len(rows) * len(headings) > _MOST_CELLS:
        raise BoothError(
            TOO_LARGE, f"The list has over {_MOST_CELLS:,} cells. Delete columns that it can spare."
        )
    end = len(rows)
    while end and _is_footer(rows[end - 1][1], kinds_of(headings)):
        end -= 1
    return Table(line, headings, rows[:end], rows[end:])


def too_many_people() -> BoothError:
    return BoothError(TOO_LARGE, f"The file has over {MAX_PEOPLE:,} people, a booth's limit.")


def _heading_row(sheet: Sheet, kinds_of: KindsOf) -> list[_Candidate]:
    rows: list[Row] = []
    likeness = []
    for row in islice(sheet.rows, MOST_TITLE_ROWS):
        kinds = [kind for kind in kinds_of(row[1]) if kind]
        rows.append(row)
        likeness.append((len(kinds), sum(map(bool, row[1]))))
        if len(kinds) > 1 and {"id", BADGE, PERSON} & set(kinds):
            return [_Candidate(True, likeness[-1], sheet, [row])]
    if not rows:
        return []
    # A person's row can hold a heading's word, as "Active" is, so the first full row wins.
    widest = max(width for _, width in likeness)
    best = next(place for place, (known, width) in enumerate(likeness) if width == widest or known > 1)
    return [_Candidate(False, likeness[best], sheet, rows[best:])]


def _names_the_same(kinds: list[str], above: list[str]) -> bool:
    return any(pair == ("id", "id") for pair in zip(kinds, above))


def _is_decoration(cells: list[str]) -> bool:
    if cells[0].isdigit():
        return False
    filled = [cell for cell in cells if cell]
    return all(map(_RULE.fullmatch, filled)) or (len(filled) == 1 and bool(_PAGE.fullmatch(filled[0])))


def _is_footer(cells: list[str], kinds: list[str]) -> bool:
    place, first = next((place, cell) for place, cell in enumerate(cells) if cell)
    others = [cell for cell in cells[place + 1 :] if cell]
    has_id = any(kind == "id" and cell.isdigit() for kind, cell in zip(kinds, cells))
    if "id" in kinds and not any(kind and cell for kind, cell in zip(kinds, cells)):
        return True  # such as a formula that was filled down too far
    if _FOOTER.match(first):
        return not has_id or not any(letter.isalpha() for cell in others for letter in cell)
    # A remark in the column of IDs. One in the column of names could be a person.
    return not others and kinds[place : place + 1] == ["id"] and " " in first and not first[0].isdigit()
