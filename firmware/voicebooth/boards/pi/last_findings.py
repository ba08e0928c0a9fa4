"""What calibration had found when the booth stopped, for the doctor, who runs only while it is stopped.

The file names people. So it is there only while the booth is stopped, when nobody can be erased.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

VERSION = 1
FILE = "last-findings.json"


def leave(state: Path, findings: dict[str, Any]) -> None:
    with suppress(OSError):  # a full card must not spoil the stop
        (state / FILE).write_text(json.dumps({"version": VERSION, **findings}))


def clear(state: Path) -> None:
    with suppress(OSError):
        (state / FILE).unlink()


def read(state: Path) -> dict[str, Any] | None:
    try:
        findings: dict[str, Any] = json.loads((state / FILE).read_text())
    except (OSError, ValueError):
        return None
    return findings if findings.get("version") == VERSION else None
