"""The meanings that the admin has given to columns and statuses, kept for the next list of that layout.

They hold for similar files alone: a "Status" that one system's list may ignore can matter in another's.
"""

import json
from pathlib import Path
from typing import NamedTuple

from voicebooth.errors import DAMAGED, NEWER_FORMAT, BoothError
from voicebooth_host.admin.staff_lists.choices import MEANINGS
from voicebooth_host.client.files import write_private

_VERSION = 1
_MOST_LAYOUTS = 50
_LEAST_SHARED = 0.6  # of the headings that either file has


class Layout(NamedTuple):
    """Headings and statuses stand here by their keys."""

    headings: list[str]
    columns: dict[str, str]
    statuses: dict[str, bool]


class Remembered:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "staff-lists.json"
        self._layouts = self._read() if self._path.exists() else []

    def layout_like(self, headings: list[str]) -> Layout:
        """The nearest, or an empty one."""

        def shared(layout: Layout) -> float:
            return len(set(headings) & set(layout.headings)) / len({*headings, *layout.headings})

        alike = [layout for layout in self._layouts if shared(layout) >= _LEAST_SHARED]
        return max(alike, key=shared, default=Layout([], {}, {}))

    def keep(self, layout: Layout) -> None:
        others = [other for other in self._layouts if set(other.headings) != set(layout.headings)]
        self._layouts = [layout, *others][:_MOST_LAYOUTS]
        record = {"version": _VERSION, "layouts": [one._asdict() for one in self._layouts]}
        write_private(self._path, json.dumps(record, indent=2).encode())

    def _read(self) -> list[Layout]:
        try:
            record = json.loads(self._path.read_bytes())
            if record["version"] > _VERSION:
                raise BoothError(
                    NEWER_FORMAT, f"{self._path} was written by a newer voicebooth. Update this one."
                )
            layouts = [Layout(**layout) for layout in record["layouts"]]
            if any(meaning not in MEANINGS for layout in layouts for meaning in layout.columns.values()):
                raise ValueError
        except (ValueError, KeyError, TypeError, AttributeError):
            raise BoothError(
                DAMAGED, f"{self._path} is damaged. Delete it, and map the columns again."
            ) from None
        return layouts
