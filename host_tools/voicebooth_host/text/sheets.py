"""Opens a table, CSV or workbook, as rows of text."""

import csv
import io
import json
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth_host.text.decoding import decode
from voicebooth_host.text.spreadsheets import undefuse

MOST_BYTES = 20_000_000
MOST_COLUMNS = 1000
_MOST_LINES = 2**20  # Excel's own limit
_LONGEST_LINE = 200_000
_LONGEST_READING_S = 30

_TOO_WIDE = (
    "The workbook is too large to read: it may have cells far beyond the list. "
    "Copy the list alone into a new file."
)
_WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\xad"))

Row = tuple[int, list[str]]  # its line number, and its cells


class Sheet(NamedTuple):
    name: str  # "" for text
    rows: Iterator[Row]  # without the empty ones


def sheets(data: bytes, encoding: str = "") -> tuple[list[Sheet], str]:
    """Where a table might be: each visible sheet of a workbook, or the text split by each separator.

    With them comes the name of the encoding, if that had to be guessed.
    """
    if len(data) > MOST_BYTES:
        raise BoothError(TOO_LARGE, f"The file is larger than {MOST_BYTES // 10**6} MB.")
    if data.startswith(_WORKBOOK_STARTS):
        return [Sheet(name, _tidied(rows)) for name, rows in _workbook(data).items()], ""
    text, guess = decode(data, encoding)
    if text.lstrip().startswith(("<", "{", "[{", "%PDF")):
        raise BoothError(
            INVALID, "The file is a web page, XML, JSON or PDF. Export the list as xlsx or as CSV UTF-8."
        )
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise BoothError(TOO_LARGE, f"The file has over {_MOST_LINES:,} lines.")
    if len(text) > _LONGEST_LINE and max(map(len, text.splitlines())) > _LONGEST_LINE:
        raise BoothError(TOO_LARGE, f"The file has a line of over {_LONGEST_LINE:,} characters.")
    return [Sheet("", _tidied(_csv_rows(text, separator))) for separator in ",;\t|"], guess


def _tidied(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if any(cells):
            if any(cells[MOST_COLUMNS:]):
                raise BoothError(TOO_LARGE, f"Line {line} has over {MOST_COLUMNS:,} columns.")
            texts = [cell and undefuse(tidy(cell)) for cell in cells[:MOST_COLUMNS]]
            if any(texts):
                yield line, texts


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    return " ".join(cell.split())


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text.rstrip("\x1a"), newline="")
    # Strict, because a quotation mark left open would swallow the people after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise BoothError(INVALID, f"Line {line}: a quotation mark is out of place or never closed.") from None


def _workbook(data: bytes) -> dict[str, list[Row]]:
    """Read in a process of its own, since a few bytes can make the library ask for all memory and abort."""
    command = [sys.executable, "-P", "-m", f"{__package__}.workbook"]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_LONGEST_READING_S, check=True
        )
    except subprocess.SubprocessError:
        raise BoothError(TOO_LARGE, _TOO_WIDE) from None
    answer = json.loads(done.stdout)
    if "error" in answer:
        raise BoothError(*answer["error"])
    found: dict[str, list[Row]] = answer["sheets"]
    return found
