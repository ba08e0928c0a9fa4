"""What a report is, and how it hears from every booth."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict, TypeVar

from voicebooth.errors import INVALID, NO_BOOTH, BoothError
from voicebooth_host.client.operations import Booth
from voicebooth_host.text.dates import AMBIGUOUS
from voicebooth_host.text.spreadsheets import csv_lines

Answer = TypeVar("Answer")
Row = dict[str, str | int]

_AT_ONCE = 16


class Report(TypedDict):
    summary: str
    columns: dict[str, str]  # each key of a row, and its heading
    rows: list[Row]
    complete: bool  # no booth or record was left out


def cells(report: Report) -> list[list[str | int]]:
    return [[row[key] for key in report["columns"]] for row in report["rows"]]


def csv_of(report: Report) -> Iterator[str]:
    return csv_lines([list(report["columns"].values()), *cells(report)])


def ask_each(booths: Sequence[Booth], ask: Callable[[Booth], Answer]) -> tuple[list[Answer], list[str]]:
    """The answers, and a warning for each booth that gave none. If none answers, that is an error."""
    if not booths:
        raise BoothError(NO_BOOTH, "This laptop knows no booths yet. Run `voicebooth pair`.")
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        asked = [(booth, pool.submit(ask, booth)) for booth in booths]
    answers, failures = [], []
    for booth, answer in asked:
        try:
            answers.append(answer.result())
        except BoothError as error:
            if error.code in (INVALID, AMBIGUOUS):
                raise
            failures.append((booth.name, error))
    if not answers:
        raise failures[0][1]
    return answers, [f"The report lacks what {name} knows. {error.message}" for name, error in failures]
