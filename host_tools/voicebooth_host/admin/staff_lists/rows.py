"""Makes a person of each row. Where several columns limit the same thing, the narrowest holds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Required, TypedDict, TypeVar, cast

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.card_owners import MAX_CARDS
from voicebooth.rules.person import FIELDS, check_id, check_validity, end_of
from voicebooth.rules.pin_codes import check_pin
from voicebooth_host.admin.staff_lists import cells, headings
from voicebooth_host.admin.staff_lists.card_cells import cards_in
from voicebooth_host.admin.staff_lists.choices import CELL, IGNORE, NO_ID, STATUS_WORD, Choices, Problem
from voicebooth_host.admin.staff_lists.columns import Column
from voicebooth_host.admin.staff_lists.table import Table
from voicebooth_host.text.dates import AMBIGUOUS, order_shown_by
from voicebooth_host.text.validity import LocalTime, is_edge_of_day, limit_text
from voicebooth_host.text.wording import counted, some_of

Value = TypeVar("Value")

_ORDER_MATTERS = re.compile(r"\d\d?[-/. ]+\d\d?[-/. ]")
_DISABLED_OR_LOCKED = 0x12  # in Active Directory's userAccountControl


class Listed(TypedDict, total=False):
    """A person, with only the fields that the file sets."""

    id: Required[str]
    name: str
    enabled: bool
    valid_from: str
    valid_until: str
    schedule: str
    groups: list[str]
    extra_time: bool
    pin_only: bool
    pin: str
    cards: list[str]  # never empty: an empty cell leaves a person's cards alone


def on_lines(lines: list[int], message: str) -> str:
    return f"On line{'s' * (len(lines) > 1)} {some_of(list(map(str, lines)), most=1000)}: {message}"


class RowReader:
    """Reads a column at a time, so that each different text is worked out once."""

    def __init__(
        self,
        table: Table,
        columns: list[Column],
        statuses: Mapping[str, bool],
        choices: Choices,
        local: LocalTime,
    ) -> None:
        self.warnings: list[str] = []
        self.odd_statuses: dict[str, bool | None] = {}  # as the admin has settled them, if they have
        self._rows, self._columns = table.rows, columns
        self._statuses, self._choices, self._local = statuses, choices, local
        self._faults: dict[Problem, list[int]] = {}  # with their rows
        self._left_out = self._misshapen_rows() | self._rows_without_id()
        self._names = self._read_names()
        self._enabled = self._read_statuses()

    def shut_out(self) -> set[int]:
        """The rows that let nobody in."""
        return self._left_out | {row for row, enabled in enumerate(self._enabled) if enabled is False}

    def people(self) -> tuple[list[Listed], dict[str, int]]:
        """Those whose rows have no fault, and the line of each ID."""
        (ids,) = (self._read(column, _id, "") for column in self._having("id"))
        fields = {name: values for name, values in self._fields().items() if values}
        pins = next((column.texts for column in self._having("pin")), None)
        faulty = self._left_out.union(*self._faults.values())
        people: list[Listed] = []
        lines: dict[str, int] = {}
        for row, (line, _) in enumerate(self._rows):
            if not ids[row]:
                continue
            known = {name: values[row] for name, values in fields.items() if values[row] is not None}
            person = cast(Listed, {"id": ids[row], **known})
            try:
                if lines.setdefault(ids[row], line) != line:
                    raise BoothError(INVALID, f"ID {ids[row]} is also on line {lines[ids[row]]}.")
                check_validity(person.get("valid_from", ""), person.get("valid_until", ""))
                if pins and not cells.is_empty(pins[row]):
                    person["pin"] = check_pin(cells.digits(pins[row]), ids[row])
            except BoothError as error:
                self._fault(row, error.code, error.message)
            else:
                people += [] if row in faulty else [person]
        return people, lines

    def problems(self) -> list[Problem]:
        """In the order of the file. One answer settles all doubtful dates, so only the first is named."""
        found = sorted(self._faults.items(), key=lambda fault: fault[1][0])
        doubtful = [problem for problem, _ in found if problem.code == AMBIGUOUS][1:]
        passed_over = set(doubtful)
        return [
            Problem(problem.code, on_lines([self._rows[row][0] for row in rows], problem.message))
            for problem, rows in found
            if problem not in passed_over
        ]

    def _fields(self) -> dict[str, list[object]]:
        firsts = [self._read_limits(column, last=False) for column in self._having("valid_from")]
        lasts = [self._read_limits(column, last=True) for column in self._having("valid_until")]
        groups = [self._read(column, _groups, _groups("")) for column in self._having("groups")]
        fields: dict[str, list[object]] = {
            "name": list(self._names),
            "enabled": list(self._enabled),
            "valid_from": [max(days) for days in zip(*firsts)],
            "valid_until": [min(days, key=end_of) for days in zip(*lasts)],
        }
        for column in self._having("schedule"):
            fields["schedule"] = self._read(column, FIELDS["schedule"].check, None)
        fields["groups"] = [sorted(set().union(*names)) for names in zip(*groups)]
        for column in self._having("extra_time", "pin_only"):
            fields[column.meaning] = list(self._read(column, _flag, False))
        fields["cards"] = list(self._read_cards())
        return fields

    def _read_cards(self) -> list[list[str] | None]:
        columns, rows = self._having("cards"), range(len(self._rows))
        if not columns:
            return []
        facilities = next((column.texts for column in self._having("facility")), [""] * len(rows))
        found: list[set[str]] = [set() for _ in rows]
        first_rows: dict[str, int] = {}
        for column in columns:
            in_hex = "hex" in headings.words_of(column.heading).split()
            for row in (row for row in rows if row not in self._left_out):
                try:
                    found[row].update(cards_in(column.texts[row], facilities[row], in_hex))
                except BoothError as error:
                    self._fault(row, CELL, f"{error.message[:-1]} (column {column.heading!r}).")
        for row in rows:
            if len(found[row]) > MAX_CARDS:
                self._fault(row, CELL, f"A person has at most {MAX_CARDS} cards.")
            # A leaver's card is often in the list again, with whoever has it now.
            if self._enabled and self._enabled[row] is False:
                found[row].clear()
            for card in sorted(found[row]):
                if first_rows.setdefault(card, row) != row:
                    self._fault(
                        row, CELL, f"The card {card} is also on line {self._rows[first_rows[card]][0]}."
                    )
        return [sorted(cards) or None for cards in found]

    def _having(self, *meanings: str) -> list[Column]:
        return [column for column in self._columns if column.meaning in meanings]

    def _fault(self, row: int, code: str, message: str) -> None:
        self._faults.setdefault(Problem(code, message), []).append(row)

    def _read(self, column: Column, read: Callable[[str], Value], instead: Value) -> list[Value]:
        known: dict[str, Value] = {}
        values = []
        for row, text in enumerate(column.texts):
            if row in self._left_out:
                values.append(instead)
                continue
            try:
                values.append(known[text] if text in known else known.setdefault(text, read(text)))
            except BoothError as error:
                code = CELL if error.code == INVALID else error.code
                self._fault(row, code, f"{error.message[:-1]} (column {column.heading!r}).")
                values.append(instead)
        return values

    def _misshapen_rows(self) -> set[int]:
        """A missing cell is not an empty one: that would clear a limit."""
        width = len(self._columns)
        used = [place for place, column in enumerate(self._columns) if _may_matter(column)]
        for row, (_, texts) in enumerate(self._rows):
            if any(texts[width:]):
                self._fault(
                    row, INVALID, "There are more cells than columns. Quote a name that holds a comma."
                )
            elif used and len(texts) <= used[-1]:
                missing = self._columns[next(place for place in used if place >= len(texts))].heading
                self._fault(row, INVALID, f"There are too few cells: the row ends before {missing!r}.")
        return set().union(*self._faults.values())

    def _rows_without_id(self) -> set[int]:
        rows = [row for c in self._having("id") for row, text in enumerate(c.texts) if cells.is_empty(text)]
        if rows and self._choices.skip_without_id:
            lines = some_of([str(self._rows[row][0]) for row in rows])
            self.warnings.append(f"Left out {counted(len(rows), 'row')} with no ID, on lines: {lines}.")
        else:
            for row in rows:
                self._fault(row, NO_ID, "An ID is missing.")
        return set(rows)

    def _read_names(self) -> list[str]:
        whole, first, last = (self._having(meaning) for meaning in ("name", "first_name", "last_name"))
        # Beside a surname, "Name" is the first name; beside a first name, it is the surname.
        parts = [*first, *whole, *last]
        if not parts:
            return []
        joined = [_joined(texts, bool(whole)) for texts in zip(*(column.texts for column in parts))]
        names = Column(" and ".join(column.heading for column in parts), "name", joined)
        return self._read(names, lambda text: str(FIELDS["name"].check(text)), "")

    def _read_statuses(self) -> list[bool | None]:
        """None where the file says nothing: an empty cell must not let a disabled person back in."""
        said = [self._read_status(column) for column in self._having("enabled", "disabled")]
        if any(map(cells.name_says_gone, self._names)):
            said.append([False if cells.name_says_gone(name) else None for name in self._names])
        return [False if False in row else True if True in row else None for row in zip(*said)]

    def _read_status(self, column: Column) -> list[bool | None]:
        texts = dict.fromkeys(column.texts)
        if column.kind == headings.ACCOUNT_FLAGS and all(
            text.isdecimal() and len(text) < 12 for text in texts
        ):
            return [not int(text) & _DISABLED_OR_LOCKED for text in column.texts]
        # In this product's own column, an empty cell is known to say nothing.
        if column.meaning == "enabled" and column.heading != "enabled" and cells.blank_may_mean_no(texts):
            column = replace(column, texts=[text or "blank" for text in column.texts])
            texts = dict.fromkeys(column.texts)
        known = cells.status_words(texts, column.meaning == "disabled", self._statuses)
        odd = [text for text in texts if text not in known or headings.key_of(text) in self._statuses]
        self.odd_statuses |= {text: known.get(text) for text in odd}

        def read(text: str) -> bool | None:
            if text not in known:
                raise BoothError(STATUS_WORD, f"It is not known whether {text[:40]!r} lets a person in.")
            return known[text]

        said = self._read(column, read, None)
        blank = [self._rows[row][0] for row, text in enumerate(column.texts) if known.get(text, True) is None]
        if blank and column.meaning == "enabled" and len(blank) < len(said):
            unsaid = f"{column.heading!r} is empty, which disables nobody. Someone new is added as enabled."
            self.warnings.append(on_lines(blank[:20], unsaid))
        return said

    def _read_limits(self, column: Column, last: bool) -> list[str]:
        order = self._choices.date_order or headings.date_order_in(column.heading)
        moments = self._moments(column, order, last)
        # Databases add 00:00 or 23:59 to a plain day. They are times only beside other times.
        timed = column.kind == headings.EXPIRY_INSTANT or any(
            isinstance(moment, datetime) and not is_edge_of_day(moment) for moment in moments
        )
        in_utc = "utc" in headings.words_of(column.heading).split()
        texts: dict[date | None, str] = {None: ""}
        for moment in set(moments) - {None}:
            assert moment
            exact = moment
            if isinstance(moment, datetime) and not timed:
                exact = moment.date()
            elif isinstance(moment, datetime) and in_utc and not moment.tzinfo:
                exact = moment.replace(tzinfo=UTC)
            texts[moment] = limit_text(exact, last, self._local)
        return [texts[moment] for moment in moments]

    def _moments(self, column: Column, order: str, last: bool) -> list[date | None]:
        shown: list[str] = []

        def read(text: str) -> date | None:
            if not order and not shown and _ORDER_MATTERS.match(text):
                shown.append(order_shown_by(set(column.texts)) or self._order_of_other_dates())
            found = cells.moment(text, order or "".join(shown), last)
            if found and found.year < 1970:
                raise BoothError(INVALID, f"{text!r} is before 1970.")
            return found

        return self._read(column, read, None)

    def _order_of_other_dates(self) -> str:
        """Birthdays, say, show how the file writes its dates."""
        return order_shown_by({text for c in self._columns for text in c.texts if _ORDER_MATTERS.match(text)})


def _may_matter(column: Column) -> bool:
    if column.meaning:
        return column.meaning != IGNORE
    harmless = headings.is_a_trait(column.heading) or headings.is_numbered(column.heading)
    return not harmless or headings.sounds_like_a_limit(column.heading)


def _id(text: str) -> str:
    text = cells.digits(text)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        raise BoothError(
            INVALID, f"An ID was rounded to {text[:20]} by a spreadsheet. Export the list again."
        )
    return check_id(text)


def _joined(parts: tuple[str, ...], may_overlap: bool) -> str:
    longest = max(parts, key=len)
    words = longest.replace(",", " ").split()
    if (
        may_overlap
        and len(words) > 1
        and all(set(part.split()) <= set(words) for part in parts if part != longest)
    ):
        return longest
    return " ".join(part for part in parts if part)


def _groups(text: str) -> list[str]:
    return cast(list[str], FIELDS["groups"].check([name for name in re.split("[,;]", text) if name.strip()]))


def _flag(text: str) -> bool:
    answer = False if cells.is_empty(text) else cells.yes_or_no(text)
    if answer is None and text.lower() in ("enabled", "active", "disabled", "inactive"):
        answer = cells.at_work(text)
    if answer is None:
        raise BoothError(INVALID, f"It must be yes or no, not {text[:40]!r}.")
    return answer
