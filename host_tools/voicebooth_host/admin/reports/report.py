"""What a report is, and how it hears from every booth."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypedDict, TypeVar

from voicebooth.errors import INVALID, NO_BOOTH, BoothError
from voicebooth_host.client import Client
from voicebooth_host.client.several import ask_each
from voicebooth_host.text.dates import AMBIGUOUS
from voicebooth_host.text.spreadsheets import csv_lines

Answer = TypeVar("Answer")
Row = dict[str, str | int]


class Report(TypedDict):
    summary: str
    columns: dict[str, str]  # each key of a row, and its heading
    rows: list[Row]
    complete: bool  # no booth or record was left out


def cells(report: Report) -> list[list[str | int]]:
    return [[row[key] for key in report["columns"]] for row in report["rows"]]


def csv_of(report: Report) -> Iterator[str]:
    return csv_lines([list(report["columns"].values()), *cells(report)])


def gather(booths: Sequence[Client], ask: Callable[[Client], Answer]) -> tuple[list[Answer], list[str]]:
    """The answers, and a warning for each booth that gave none. If none answers, that is an error."""
    if not booths:
        raise BoothError(NO_BOOTH, "This laptop knows no booths yet. Run `voicebooth pair`.")
    answers, failures = ask_each(booths, ask)
    for error in failures.values():
        if not answers or error.code in (INVALID, AMBIGUOUS):
            raise error
    warnings = [f"The report lacks what {name} knows. {error.message}" for name, error in failures.items()]
    return list(answers.values()), warnings
