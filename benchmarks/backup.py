"""Backup and restore between simulated booths: the share of a 115200 baud line, and the time with no limit.

python -m benchmarks.backup

Voiceprints are random bytes of the real size, so that compression flatters nothing.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from benchmarks.link import random_voiceprint
from rigs.backups import back_up, restore
from rigs.cable import Cable
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Simulator

VOICEPRINT = len(random_voiceprint())
SECRET = "a passphrase for timing"


def fill(booth: Simulator, people: int) -> None:
    ids = [str(number) for number in range(people)]
    import_people(booth.client(), [{"id": key, "name": f"Person {key}", "pin": "739158"} for key in ids])
    voice_editor = booth.booth.voice_editor
    booth.in_booth(lambda: [voice_editor.enroll(key, random_voiceprint(), "in person") for key in ids])


def seconds_for(
    job: Callable[[Client, Path, str], object], booth: Simulator, file: Path, baud: int | None
) -> float:
    home = Home(booth.folder / "laptop")
    booth.introduce(home)
    with ExitStack() as held:
        port = held.enter_context(Cable(booth.port, file.parent, baud)).port if baud else booth.port
        client = held.enter_context(Client(home, port=port))
        began = time.perf_counter()
        job(client, file, SECRET)
        return time.perf_counter() - began


def main() -> None:
    for people, baud in ((30, 115200), (10, None), (1000, None), (10_000, None)):
        with (
            tempfile.TemporaryDirectory() as folder,
            Simulator(f"{folder}/old", fast=True) as old,
            Simulator(f"{folder}/new", fast=True) as new,
        ):
            fill(old, people)
            for job, booth in ((back_up, old), (restore, new)):
                seconds = seconds_for(job, booth, Path(folder) / "site.vbk", baud)
                line = f"{job.__name__}, {people} people: {seconds:.1f} s"
                if baud:  # counting voiceprints alone as useful, and ten bits a byte
                    line += f" at {baud} baud, {10 * people * VOICEPRINT / seconds / baud:.0%} of the line"
                print(line, flush=True)


if __name__ == "__main__":
    main()
