"""Opens a staff list, CSV or xlsx, as rows of text."""

import csv
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from typing import Any

from charset_normalizer import from_bytes

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth_host.text.spreadsheets import undefuse

MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 100_000_000
MOST_COLUMNS = 256
_MOST_SHEET_ROWS = 2**20  # Excel's own limit

Row = tuple[int, list[str]]  # its line number, and its cells
Sheet = Iterator[Row]

_SAVE_AGAIN = "Save it as xlsx or as CSV UTF-8."
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c"))


def sheets(data: bytes) -> list[Sheet]:
    """Where a table might be: each visible sheet of a workbook, or the text split by each separator."""
    if len(data) > MOST_BYTES:
        raise BoothError(TOO_LARGE, f"The file is larger than {MOST_BYTES // 10**6} MB.")
    if data.startswith(b"PK\3\4"):
        return _workbook_sheets(data)
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise BoothError(INVALID, f"The file is not text in a known encoding. {_SAVE_AGAIN}")
    return [_csv_rows(str(text), separator) for separator in ",;\t|"]


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    return undefuse(" ".join(cell.split()))


def _csv_rows(text: str, separator: str) -> Sheet:
    lines = io.StringIO(text, newline="")
    # Strict, because a quotation mark left open would swallow the people after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [_tidy(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise BoothError(INVALID, f"Line {line}: a quotation mark is out of place or never closed.") from None


def _workbook_sheets(data: bytes) -> list[Sheet]:
    with _damage_explained():
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
            raise BoothError(TOO_LARGE, f"The workbook unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB.")
        worksheets = _open_workbook(data, results=True).worksheets
    return [_worksheet_rows(data, sheet) for sheet in worksheets if sheet.sheet_state == "visible"]


def _open_workbook(data: bytes, results: bool) -> Any:
    """Its cells hold either the results of formulas, or the formulas."""
    from openpyxl import load_workbook  # only xlsx files pay for the import

    with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results)


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs write a wrong size, which would cut rows off
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if line > _MOST_SHEET_ROWS:
            raise ValueError(line)
        yield line, cells[:MOST_COLUMNS]


def _worksheet_rows(data: bytes, sheet: Any) -> Sheet:
    @cache  # a second reading, which most files never need
    def formulas() -> set[str]:
        rows = _cells(_open_workbook(data, results=False)[sheet.title])
        return {cell.coordinate for _, cells in rows for cell in cells if cell.data_type == "f"}

    with _damage_explained():
        for line, cells in _cells(sheet):
            for cell in cells:
                # Taken for an empty cell, a last day that was never worked out would mean no limit.
                blank = cell.value is None and cell.data_type == "n" and hasattr(cell, "coordinate")
                if blank and cell.coordinate in formulas():
                    raise BoothError(
                        INVALID,
                        f"The formula in {cell.coordinate} has no result yet. "
                        "Open the file in a spreadsheet, and save it.",
                    )
            yield line, [_tidy(_as_shown(cell)) for cell in cells]


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if type(value) in (int, float) and value == int(value):
        padded = set(cell.number_format) == {"0"}  # the format 0000 shows 42 as 0042
        return str(int(value)).zfill(len(cell.number_format) if padded else 0)
    return "" if value is None else str(value)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except BoothError:
        raise
    except Exception as error:  # the zip and XML readers raise a dozen kinds
        raise BoothError(
            INVALID, f"The file is damaged, or is not an xlsx workbook. {_SAVE_AGAIN}"
        ) from error
