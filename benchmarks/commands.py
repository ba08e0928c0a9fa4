"""Each everyday command as a process, start to exit, against a simulated booth on an unthrottled terminal.

    python -m benchmarks.commands [PEOPLE...]

Everyone has a PIN, a voiceprint of made-up bytes and an entry in the log. Times are medians, in ms.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.link import random_voiceprint
from benchmarks.people import milliseconds, roster
from voicebooth import events
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.client import Home
from voicebooth_host.simulator import Simulator
from voicebooth_host.simulator.voices import VOICES

QUICK = (
    "--help",
    "status",
    "door unlock",
    "people show 00007",
    "people edit 00007 --extra-time",
    "people set-pin 00007 --generate",
    "settings set unlock_seconds 8",
    "schedules set office daily 08:00-18:00",
    "log",
    "log --person 00007",
)
SLOW = (
    "people list 00007",
    "people list",
    "people review",
    "people export staff.csv --yes",
    "people export staff.xlsx --yes",
    "people import staff.xlsx --yes",
    "people export-data 00007",
    "log --csv log.csv --yes",
    "log verify",
    "status --check",
    "vocabulary install digits --dry-run",
    f"enroll 00007 --consent --folder {shlex.quote(str(VOICES / 'alto'))}",
    "people remove 00003 --yes",
)


def fill(sim, count):
    rows = roster(count)
    import_people(sim.client(), rows)
    booth = sim.booth

    def enroll_and_admit(person_id):
        booth.voice_editor.enroll(person_id, random_voiceprint(), "made up")
        booth.audit.write(events.ADMITTED, person=booth.people.require(person_id).number, score=12.0)

    for row in rows:
        sim.in_booth(partial(enroll_and_admit, row["id"]))


def measure(count):
    with tempfile.TemporaryDirectory() as folder, Simulator(Path(folder) / "booth", fast=True) as sim:
        home = Home(Path(folder) / "laptop")
        sim.introduce(home)
        fill(sim, count)
        environment = os.environ | {"VOICEBOOTH_HOME": str(home.folder), "VOICEBOOTH_PORT": sim.port}
        run = partial(subprocess.run, env=environment, cwd=folder, check=True, capture_output=True)
        return {
            line: milliseconds(
                partial(run, [sys.executable, "-m", "voicebooth_host", *shlex.split(line)]),
                5 if line in QUICK else 1,
            )
            for line in QUICK + SLOW
        }


def main(sizes):
    results = [measure(count) for count in sizes]
    print(f"{'ms, by number of people':40}" + "".join(f"{count:>8,}" for count in sizes))
    for line in results[0]:
        print(f"{line.partition(' --consent')[0]:40}" + "".join(f"{times[line]:8,.0f}" for times in results))


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [10, 10_000])
