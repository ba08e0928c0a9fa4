"""How soon a whole simulated booth with many people is ready, and how much memory it takes."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory

import psutil

from voicebooth.errors import INTERNAL, BoothError
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.client.operations.importing import Row
from voicebooth_host.simulator import Simulator
from voicebooth_host.simulator.voices import SYNTHETIC, SyntheticVoice

_PIN = "739158"


def footprint(voiceprints: list[bytes], people: int, show: Callable[[int, int], None]) -> dict[str, float]:
    """The booth starts in a process of its own, which also holds the simulator and its voices."""
    with TemporaryDirectory() as folder:
        with Simulator(folder, fast=True) as simulator:
            rows = [Row(id=str(who), name=f"Example {who}", pin=_PIN) for who in range(people)]
            import_people(simulator.client(), rows)
            enroll = simulator.booth.voice_editor.enroll
            for who in range(people):
                simulator.in_booth(
                    partial(enroll, str(who), voiceprints[who % len(voiceprints)], "synthetic")
                )
                show(who + 1, people)
        start = time.time()
        booth = subprocess.run([sys.executable, "-m", __name__, folder], capture_output=True, text=True)
    if booth.returncode:
        raise BoothError(
            INTERNAL, f"The simulated booth failed: {booth.stderr.strip().rpartition(chr(10))[2]}"
        )
    ready_at, resident = map(float, booth.stdout.split())
    return {"ready_s": ready_at - start, "resident_mb": resident / 1e6}


def _start_and_enter(folder: str) -> None:
    with Simulator(folder, fast=True) as simulator:
        simulator.in_booth(simulator.booth.voices.matcher)
        ready_at = time.time()
        if not simulator.enter("0", _PIN, SyntheticVoice(SYNTHETIC[0])).admitted:
            raise SystemExit("it refused an enrolled voice.")
        print(ready_at, psutil.Process().memory_info().rss)


if __name__ == "__main__":
    _start_and_enter(sys.argv[1])
