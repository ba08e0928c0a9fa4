"""What commands print: text for people, or JSON for scripts. Names and notes never steer the terminal."""

import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.options import wants_json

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
    """Report a job's result, and then its warnings."""
    report(outcome.result, text)
    for warning in outcome.warnings:
        warn(warning)


def report_change(result: Mapping[str, Any], text: str | Iterable[str]) -> None:
    """Report a booth's answer, with the warnings that came in it."""
    report(result, text)
    for warning in result.get("warnings", ()):
        warn(warning)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], empty: str = "") -> Iterator[str]:
    """Lines of aligned columns, never cut or wrapped; just `empty` if there are no rows."""
    cells = [[inert(cell) for cell in row] for row in rows]
    if not cells:
        yield from [empty] if empty else []
        return
    if headings:
        cells.insert(0, list(headings))
    widths = [max(map(_width, column)) for column in zip(*cells)]
    for row in cells:
        yield "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths)).rstrip()


def details(facts: Mapping[str, object]) -> Iterator[str]:
    """Aligned "Label:  value" lines, without the facts that are empty."""
    return table((), [(f"{label}:", value) for label, value in facts.items() if value not in (None, "")])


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


@contextmanager
def progress(label: str, wanted: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields with (done, total)."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    with click.progressbar(length=1, label=inert(label), file=sys.stderr, width=30) as bar:

        def show(done: int, total: int) -> None:
            bar.length = max(total, 1)
            bar.update(done - bar.pos)

        yield show


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
