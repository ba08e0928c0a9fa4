"""A whole booth with 15 and 10,000 people enrolled, on real files: start, memory, and the wait at the door.

    python -m benchmarks.entry [MODEL]

Each booth runs in a process of its own, on the virtual board. The voices are synthetic, and all but one
person hold copies of two voiceprints. Given the voice model's file, the booth uses it.
Linux only.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rigs.virtual_booth import Rig
from voicebooth.boards.pi.voice_model import LoadedModel
from voicebooth.site.change_log import ChangeLog
from voicebooth.storage.disk import FileDisk

SIZES = (15, 10_000)
ENTRIES = 15
PIN = "4917"


def voice(number, takes):
    # Imported late, because it is no part of a booth's start.
    from voicebooth_host.simulator.voices import SYNTHETIC, VOICES, RecordedVoice

    return RecordedVoice.from_folder(VOICES, SYNTHETIC[number], takes)


def open_booth(folder, model):
    voice_model = model and LoadedModel(Path(model))
    return Rig(folder / "booth.pem", FileDisk(folder / "disk"), voice_model=voice_model)


def grow(rig, count):
    site = rig.booth
    models = [site.replica.export("people", person_id) for person_id in ("1", "2")]
    with site.store.batch() as batch:
        for number in range(site.people.count(), count):
            entry = dict(models[number % 2], key=str(number), number=0)
            site.replica.receive(batch, entry, ChangeLog(site.audit, "benchmark"))
    site.replica.committed()


def enter(rig, speaker):
    """Milliseconds of CPU for the visit, and from the last word to the relay. None after a refusal."""
    read, clock = rig.room.read, {}

    async def timed_read():
        block = await read()
        if not rig.outputs.lock:
            clock["heard"] = time.process_time()
        return block

    rig.room.read = timed_read
    rig.board.on_step = lambda: rig.outputs.lock and clock.setdefault("released", time.process_time())
    began = time.process_time()
    admitted = rig.enter("0", PIN, speaker).admitted
    rig.room.read, rig.board.on_step = read, None
    if not admitted:
        return None
    listening = rig.pulses()[-1][0] - rig.room.answer_ends()
    return 1000 * (clock["released"] - began), listening + 1000 * (clock["released"] - clock["heard"])


def measure(folder, model=None):
    rig = open_booth(Path(folder), model)
    figures = {"ready, CPU ms": 1000 * time.process_time()}
    speaker, visits = voice(0, range(4, 8)), []
    for _ in range(ENTRIES):
        visits.append(enter(rig, speaker))
        rig.call("lockouts.clear")
        rig.skip(10)
    cpu, waits = zip(*filter(None, visits))
    figures[f"admitted of {ENTRIES}"] = len(waits)
    figures["a visit, CPU ms"] = statistics.median(cpu)
    figures["last word to relay, median ms"] = statistics.median(waits)
    figures["last word to relay, worst ms"] = max(waits)
    rig.call("people.list", search="nobody")  # all that a booth ever keeps of everyone
    peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    figures["peak resident, MB"] = int(peak) * 1024 / 1e6
    rig.close()
    print(json.dumps(figures))


def main(model=None):
    from voicebooth_host.client.identity import make_identity

    with tempfile.TemporaryDirectory() as name:
        folder, results = Path(name), []
        make_identity(folder / "booth.pem")
        for count in SIZES:
            rig = open_booth(folder, model)
            for number in range(rig.booth.people.count(), 3):
                rig.add(str(number), PIN)
                assert rig.enroll(str(number), voice(number, range(4)))["state"] == "done"
            grow(rig, count)
            assert rig.call("status")["enrolled"] == count
            rig.close()
            command = [sys.executable, "-m", "benchmarks.entry", "--in", name, *sys.argv[1:]]
            results.append(json.loads(subprocess.check_output(command)))
    print(f"{'people':32}" + "".join(f"{count:>10,}" for count in SIZES))
    for name in results[0]:
        print(f"{name:32}" + "".join(f"{figures[name]:10,.0f}" for figures in results))


if __name__ == "__main__":
    measure(*sys.argv[2:]) if sys.argv[1:2] == ["--in"] else main(*sys.argv[1:])
