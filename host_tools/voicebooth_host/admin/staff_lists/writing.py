"""Writes people as a staff list that imports again with no change."""

from collections.abc import Iterable, Mapping

from voicebooth.rules.person import FIELDS
from voicebooth_host.text.spreadsheets import csv_lines, xlsx_bytes
from voicebooth_host.text.wording import as_text

COLUMNS = ("id", *FIELDS)


def write_staff_list(
    people: Iterable[Mapping[str, object]], xlsx: bool = False, cards: Mapping[str, list[str]] | None = None
) -> bytes:
    """`cards` are by ID. A site without any gets no column for them."""
    rows = [list(COLUMNS) + ["cards"] * bool(cards)]
    for person in people:
        rows.append([as_text(person[column]) for column in COLUMNS])
        if cards:
            # With a hyphen or a colon, a spreadsheet would make a date or a time of 12:34.
            rows[-1].append("; ".join(map(_spelled_out, cards.get(str(person["id"]), []))))
    return xlsx_bytes(rows) if xlsx else "".join(csv_lines(rows)).encode()


def _spelled_out(card: str) -> str:
    return "FC " + card.replace(":", " CN ") if ":" in card else card
