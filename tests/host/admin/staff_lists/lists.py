"""Reads a staff list as a laptop in Berlin would, with nothing remembered."""

import tempfile
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from voicebooth_host.admin.staff_lists.choices import Choices
from voicebooth_host.admin.staff_lists.reading import read_staff_list
from voicebooth_host.admin.staff_lists.remembered import Remembered


def read(data, **choices):
    with tempfile.TemporaryDirectory() as folder:
        return read_staff_list(
            data if isinstance(data, bytes) else data.encode(),
            Choices(**choices),
            lambda moment: datetime.fromtimestamp(moment, ZoneInfo("Europe/Berlin")),
            Remembered(Path(folder)),
        )


def people(data, **choices):
    staff = read(data, **choices)
    assert not staff.problems, staff.problems
    return staff.people


def refusal(data, **choices):
    problems = read(data, **choices).problems
    assert problems
    return " ".join(problem.message for problem in problems)
