"""Writes tables as CSV or xlsx in which no cell can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

# A spreadsheet set to another separator starts a new cell at a semicolon, a tab or a line break.
_CELL_START = r"(^|[;,\t\r\n])"
_FORMULA = r"""(?=['"\s]*[=+\-@＝＋－＠])"""  # noqa: RUF001 (Excel also honours the full-width signs)
_RISKY = re.compile(_CELL_START + _FORMULA)
_DEFUSED = re.compile(_CELL_START + "'" + _FORMULA)


def defuse(text: str) -> str:
    """Put an apostrophe wherever a formula could start."""
    return _RISKY.sub(r"\1'", text)


def undefuse(text: str) -> str:
    return _DEFUSED.sub(r"\1", text) if "'" in text else text


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """CSV, a row at a time. It starts with a byte order mark, without which Excel garbles accents."""
    line = io.StringIO()
    line.write("\ufeff")
    writer = csv.writer(line)
    for row in rows:
        writer.writerow([defuse(cell) if isinstance(cell, str) else cell for cell in row])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def xlsx_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """One sheet of text cells, so that 0042 keeps its zeros, also in rows typed in later."""
    from xlsxwriter import Workbook  # only xlsx files pay for the import

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        text = workbook.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        for column, cells in enumerate(zip(*rows)):
            sheet.set_column(column, column, max(map(len, cells)) + 3, text)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, defuse(cell))
    return file.getvalue()
