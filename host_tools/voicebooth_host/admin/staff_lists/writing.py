"""Writes people as a staff list that imports again with no change."""

from collections.abc import Iterable, Mapping

from voicebooth.rules.person import FIELDS
from voicebooth_host.text.spreadsheets import csv_lines, xlsx_bytes
from voicebooth_host.text.wording import as_text

COLUMNS = ("id", *FIELDS)


def write_staff_list(people: Iterable[Mapping[str, object]], xlsx: bool = False) -> bytes:
    rows = [list(COLUMNS)] + [[as_text(person[column]) for column in COLUMNS] for person in people]
    return xlsx_bytes(rows) if xlsx else "".join(csv_lines(rows)).encode()
