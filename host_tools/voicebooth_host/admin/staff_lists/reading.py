"""Reads a staff list: its people, how each column was taken, and everything that is wrong or in doubt."""

from dataclasses import dataclass, field

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.person import MAX_PEOPLE
from voicebooth_host.admin.staff_lists.choices import AUTO, COLUMN, IGNORE, MEANINGS, Choices, Problem
from voicebooth_host.admin.staff_lists.columns import Column, columns_of, doubt_unread, labels
from voicebooth_host.admin.staff_lists.headings import key_of, kind_of
from voicebooth_host.admin.staff_lists.remembered import Layout, Remembered
from voicebooth_host.admin.staff_lists.rows import Listed, RowReader
from voicebooth_host.admin.staff_lists.table import SeveralSheets, Table, find_table, too_many_people
from voicebooth_host.text.sheets import sheets
from voicebooth_host.text.validity import LocalTime
from voicebooth_host.text.wording import some_of


@dataclass
class StaffList:
    """With any problem, nothing of it may be imported."""

    people: list[Listed] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # by ID
    columns: list[Column] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    odd_statuses: dict[str, bool | None] = field(default_factory=dict)  # None until the admin settles one
    sheets: list[str] = field(default_factory=list)  # to choose from
    guessed_encoding: str = ""

    def encoding_note(self) -> str:
        if not self.guessed_encoding:
            return ""
        names = [name for person in self.people if not (name := person.get("name", "")).isascii()]
        check = f" Check these names: {some_of(names, most=3)}." if names else ""
        return f"The file is not Unicode. Its encoding was taken to be {self.guessed_encoding}.{check}"


def read_staff_list(data: bytes, choices: Choices, local: LocalTime, remembered: Remembered) -> StaffList:
    """The admin's choices of columns and statuses are remembered once they give a list with no problem."""
    staff = StaffList()
    try:
        found, staff.guessed_encoding = sheets(data, choices.encoding)
        table = find_table(found, lambda row: _kinds(row, choices, remembered), choices.sheet)
        layout = _layout(table.headings, choices, remembered)
        _read_table(staff, table, layout, choices, local)
    except BoothError as error:
        staff.problems.append(Problem(error.code, error.message))
        staff.sheets = error.names if isinstance(error, SeveralSheets) else []
    if not staff.problems and (choices.columns or choices.statuses):
        remembered.keep(layout)
    return staff


def _layout(row: list[str], choices: Choices, remembered: Remembered) -> Layout:
    keys = [key_of(label) for label in labels(row)]
    before = remembered.layout_like(keys)
    columns = {key_of(heading): meaning for heading, meaning in choices.columns.items()}
    # Naming another column as the ID takes back the last choice.
    kept = {key: old for key, old in before.columns.items() if old != "id" or "id" not in columns.values()}
    return Layout(
        keys,
        {key: meaning for key, meaning in (kept | columns).items() if meaning != AUTO and key in keys},
        before.statuses | {key_of(word): enabled for word, enabled in choices.statuses.items()},
    )


def _kinds(row: list[str], choices: Choices, remembered: Remembered) -> list[str]:
    layout = _layout(row, choices, remembered)
    return [cell and (layout.columns.get(key) or kind_of(cell)) for key, cell in zip(layout.headings, row)]


def _read_table(staff: StaffList, table: Table, layout: Layout, choices: Choices, local: LocalTime) -> None:
    if len(table.rows) > MAX_PEOPLE:
        raise too_many_people()
    columns = columns_of(table, layout.columns)
    staff.columns = [column for column in columns if column.heading]
    staff.problems += _wrong_choices(choices, layout, staff.columns)
    reader = RowReader(table, columns, layout.statuses, choices, local)
    doubt_unread(columns, reader.shut_out())
    doubts = list(dict.fromkeys(column.doubt for column in columns if column.doubt))
    staff.problems += [Problem(COLUMN, doubt) for doubt in doubts]
    if not any(column.meaning == "id" for column in columns):
        if not any(column.doubt and column.kind == "id" for column in columns):
            staff.problems.insert(0, Problem(COLUMN, _no_id_column(table)))
        return
    staff.people, staff.lines = reader.people()
    staff.problems += reader.problems()
    staff.odd_statuses = reader.odd_statuses
    staff.warnings = [*_how_it_was_read(staff, choices), *reader.warnings]
    if table.footers:
        staff.warnings.append(
            f"From line {table.footers[0][0]} on, the file has a footer, which is left out."
        )


def _wrong_choices(choices: Choices, layout: Layout, columns: list[Column]) -> list[Problem]:
    problems = []
    for heading, meaning in choices.columns.items():
        if meaning not in (*MEANINGS, AUTO):
            raise BoothError(
                INVALID, f"A column cannot mean {meaning[:40]!r}. Choose from: {', '.join(MEANINGS)}."
            )
        if key_of(heading) not in layout.headings:
            seen = _seen([column.heading for column in columns])
            problems.append(Problem(INVALID, f"The file has no column {heading[:40]!r}. It has: {seen}."))
    return problems


def _no_id_column(table: Table) -> str:
    if any(cell.isdigit() for cell in table.headings):
        advice = "Put a row above the people, such as: id, name, valid_until."
    else:
        advice = "One of them must be the ID."
    return (
        "No row names the columns with an ID among them. "
        f"Line {table.line} has: {_seen(table.headings)}. {advice}"
    )


def _seen(headings: list[str]) -> str:
    # A row that was taken for headings could be a person's, with their PIN.
    return some_of(["a number" if text.isdigit() else repr(text[:60]) for text in headings if text], most=60)


def _how_it_was_read(staff: StaffList, choices: Choices) -> list[str]:
    columns, just_chosen = staff.columns, set(map(key_of, [*choices.columns, *choices.statuses]))
    recalled = [
        f"{column.heading} as {MEANINGS[column.meaning].lower()}"
        for column in columns
        if column.chosen and column.meaning and key_of(column.heading) not in just_chosen
    ]
    recalled += [
        f"{word} as {'enabled' if enabled else 'disabled'}"
        for word, enabled in staff.odd_statuses.items()
        if enabled is not None and key_of(word) not in just_chosen
    ]
    ignored = [column.heading for column in columns if column.meaning == IGNORE and not column.chosen]
    return [
        *([f"Read as you chose before: {', '.join(recalled)}."] if recalled else []),
        *([f"These columns are ignored: {', '.join(ignored)}."] if ignored else []),
    ]
