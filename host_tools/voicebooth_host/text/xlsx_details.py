"""What calamine does not tell of an xlsx file, and a staff list needs."""

import re
from xml.etree import ElementTree
from zipfile import ZipFile

from voicebooth.errors import INVALID, BoothError

_FORMULA = re.compile(rb"[<:]f[ >/]")


class XlsxDetails:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        targets = {
            link.get("Id"): link.attrib["Target"]
            for link in self._elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        }
        self._parts = {}
        for sheet in self._elements("xl/workbook.xml", "{*}sheets/{*}sheet"):
            target = targets[next(value for name, value in sheet.items() if name.endswith("}id"))]
            part = target[1:] if target.startswith("/") else f"xl/{target}"
            self._parts[sheet.get("name")] = archive.read(part)
        zeros = {
            form.get("numFmtId"): len(form.attrib["formatCode"])
            for form in self._elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
            if re.fullmatch("0{2,20}", form.attrib["formatCode"])
        }
        styles = enumerate(self._elements("xl/styles.xml", "{*}cellXfs/{*}xf"))
        self._digits = {str(n): zeros[xf.get("numFmtId")] for n, xf in styles if xf.get("numFmtId") in zeros}

    def cell_count(self) -> int:
        """Empty ones included. It is counted without parsing, to refuse a huge sheet at once."""
        return sum(part.count(start) for part in self._parts.values() for start in (b"<c ", b"<c>", b"<c/"))

    def padded_cells(self, sheet: str) -> dict[tuple[int, int], int]:
        """By row and column, how many digits are shown: the format 0000 shows 42 as 0042.

        Refuses a formula with no result, which would pass for an empty cell, and so for no limit.
        """
        part = self._parts[sheet]
        if not self._digits and not _FORMULA.search(part):
            return {}
        padded = {}
        for cell in ElementTree.fromstring(part).iterfind(".//{*}c"):
            children = {child.tag.rpartition("}")[2]: child.text for child in cell}
            place = cell.get("r", "")
            if "f" in children and not children.get("v") and not ("v" in children and cell.get("t") == "str"):
                raise BoothError(
                    INVALID,
                    f"The formula in {place} has no result yet. Open the file in a spreadsheet, and save it.",
                )
            digits = self._digits.get(cell.get("s", "0"))
            if digits and place and children.get("v") and cell.get("t", "n") == "n":
                padded[_row_and_column(place)] = digits
        return padded

    def _elements(self, part: str, path: str) -> list[ElementTree.Element]:
        if part not in self._archive.namelist():
            return []
        return ElementTree.fromstring(self._archive.read(part)).findall(path)


def _row_and_column(place: str) -> tuple[int, int]:
    letters = place.rstrip("0123456789")
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(place[len(letters) :]) - 1, column - 1
