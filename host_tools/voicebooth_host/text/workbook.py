"""The process that reads a workbook (xlsx, xls or ods): its bytes go in, and its rows come out as JSON."""

import io
import json
import sys
import zipfile
from contextlib import suppress
from datetime import date, datetime

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth_host.text.xlsx_details import XlsxDetails

MOST_UNPACKED_BYTES = 100_000_000
MOST_CELLS = 3_000_000
_MOST_ROWS = 100_000
_MOST_MEMORY = 600_000_000


def rows_by_sheet(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    details = _checked_archive(data) if data.startswith(b"PK") else None
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            digits = details.padded_cells(about.name) if details else {}
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            _check_cells((last_row + 1) * (last_column + 1))
            if last_row >= _MOST_ROWS:
                raise BoothError(TOO_LARGE, f"The sheet {about.name!r} has over {_MOST_ROWS:,} rows.")
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [[value if type(value) is str else _as_shown(value) for value in row] for row in values]
            for (row, column), length in digits.items():
                rows[row][column] = rows[row][column].zfill(length)
            found[about.name] = [(line, cells) for line, cells in enumerate(rows, 1) if any(cells)]
    return found


def _checked_archive(data: bytes) -> XlsxDetails | None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise BoothError(TOO_LARGE, f"The workbook unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB.")
    if "xl/workbook.xml" not in archive.namelist():
        return None
    details = XlsxDetails(archive)
    _check_cells(details.cell_count())
    return details


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise BoothError(
            TOO_LARGE, f"The workbook spans over {MOST_CELLS:,} cells. Copy the list alone into a new file."
        )


def _as_shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    if isinstance(value, date):
        return value.isoformat()
    # Taken for an empty cell, a last day that could not be worked out would mean no limit.
    return value.value if isinstance(value, CellError) else str(value)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS has no such limit, which leaves the limit of time
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the list


def main() -> None:
    _limit_memory()
    answer: dict[str, object]
    try:
        answer = {"sheets": rows_by_sheet(sys.stdin.buffer.read())}
    except BoothError as error:
        answer = {"error": error.args}
    except PasswordError:
        answer = {"error": (INVALID, "The workbook has a password. Save a copy without one.")}
    except MemoryError:
        raise
    except BaseException as error:  # the readers raise a dozen kinds, and a panic in Rust is no Exception
        if "limit exceeded" in str(error):
            raise
        damaged = "The file is damaged, or is not a workbook. Save it as xlsx or as CSV UTF-8."
        answer = {"error": (INVALID, damaged)}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
