"""What commands print: text for people, or JSON for scripts. Names and notes never steer the terminal."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.cli.options import wants_json

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn

_MOST_ROWS_FITTED = 300  # fitting takes about a millisecond a row
# Control characters, line separators, and the marks that reverse the text after them.
_STEERING = [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)]
_VISIBLE = {code: ascii(chr(code))[1:-1] for code in _STEERING}


def inert(value: object) -> str:
    """The value as one line that a terminal only displays."""
    text = "" if value is None else str(value)
    return text if text.isprintable() else text.translate(_VISIBLE)


def say(*lines: str) -> None:
    """Print lines for people. With --json they go to standard error, leaving the output pure."""
    click.echo("\n".join(map(inert, lines)), err=wants_json())


def warn(line: str) -> None:
    click.echo(f"{click.style('Warning:', fg='yellow')} {inert(line)}", err=True)


def report(data: object, text: str | Iterable[str]) -> None:
    """Print a command's result: `data` with --json, otherwise the line or lines of `text`."""
    if wants_json():
        click.echo(json.dumps(data))
    elif lines := [text] if isinstance(text, str) else list(text):
        click.echo("\n".join(map(inert, lines)))


def report_outcome(outcome: Outcome[object], text: str | Iterable[str]) -> None:
    """Report a job's result, and then those of its warnings that were not given beforehand."""
    report(outcome.result, text)
    for warning in outcome.warnings:
        if warning not in _given_beforehand():
            warn(warning)


def warn_first(yes: bool) -> Ask:
    """For a job's `ask`. A person at a terminal is asked whether to go on; a script is only warned."""

    def ask(warning: str) -> None:
        warn(warning)
        _given_beforehand().append(warning)
        confirm("Go on?", yes or not sys.stdin.isatty())

    return ask


def _given_beforehand() -> list[str]:
    warnings: list[str] = click.get_current_context().meta.setdefault("voicebooth.warned", [])
    return warnings


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], empty: str = "") -> Iterator[str]:
    """Lines of aligned columns; just `empty` if there are no rows.

    In a terminal, long cells wrap to fit the window. In a pipe each row stays one line, for grep and awk.
    """
    cells = [[inert(cell) for cell in row] for row in rows]
    if not cells:
        return iter([empty] if empty else [])
    if sys.stdout.isatty() and len(cells) <= _MOST_ROWS_FITTED:
        return _fitted(headings, cells)
    return _padded([list(headings), *cells] if headings else cells)


def _fitted(headings: Sequence[str], cells: list[list[str]]) -> Iterator[str]:
    from rich import box
    from rich.table import Column, Table

    columns = [Column(heading, overflow="fold") for heading in headings or [""] * len(cells[0])]
    rule = box.SIMPLE_HEAD if headings else None
    grid = Table(
        *columns,
        box=rule,
        show_header=bool(headings),
        show_edge=False,
        pad_edge=False,
        collapse_padding=bool(headings),
    )
    for row in cells:
        grid.add_row(*row)
    for line in _console().render_lines(grid):
        yield "".join(segment.text for segment in line).rstrip()


def _padded(cells: list[list[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*cells)]
    for row in cells:
        yield "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths)).rstrip()


def details(facts: Mapping[str, object]) -> Iterator[str]:
    """Aligned "Label:  value" lines, without the facts that are empty. A list takes a line for each item."""
    rows = [
        ("" if place else f"{label}:", item)
        for label, value in facts.items()
        for place, item in enumerate(value if isinstance(value, list) else [value])
        if item not in (None, "")
    ]
    return table((), rows)


def confirm(question: str, already: bool) -> None:
    """Go on only with the user's yes, or `already` (the --yes option)."""
    try:
        agreed = already or click.confirm(inert(question), err=True)
    except click.Abort:
        if not sys.stdin.isatty():
            click.echo(
                "\nNobody is there to answer. In a script, agree with an option: see --help.", err=True
            )
        raise
    if not agreed:
        raise click.Abort


def progress_bar(*columns: "str | ProgressColumn") -> "Progress":
    """On standard error, and gone when it stops."""
    from rich.progress import Progress

    return Progress(
        *columns, console=_console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
    )


@contextmanager
def progress(label: str, wanted: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A bar, if standard error is a terminal. Call what it yields with (done, total)."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeRemainingColumn

    title = TextColumn("{task.description}", markup=False)
    with progress_bar(title, BarColumn(30), TaskProgressColumn(), TimeRemainingColumn()) as bar:
        task = bar.add_task(inert(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=max(total, 1))


def _console(stderr: bool = False) -> "Console":
    from rich.console import Console  # slow to import, and a pipe needs none of it

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
