"""CPU for one phrase beside the neural peers, in one run on one thread.

python -m benchmarks.peers SHARED TRIALS, with the packages that SHARED/trials/peers.py names.
"""

import os
import sys
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from voicebooth.speech.tables import Tables

from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.evaluation.running import enroll_sites
from voicebooth_host.evaluation.site import answer
from voicebooth_host.evaluation.trials import read_enrollments, read_entries

PHRASES = 200
TURN = 20  # each system in turn, so that all meet the same state of the machine


def main(shared, trials):
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(shared / "trials"))
    import peers

    sites = enroll_sites(read_enrollments(trials), Tables.load(), RATE, lambda *_: None)
    cases = [(entry, read_audio(entry.phrases[0].path)) for entry in read_entries(trials)[:PHRASES]]

    def ours(entry, samples):
        answer(sites[entry.site].attempt(entry.person), entry.phrases[0].words, samples, RATE)

    campplus, resemblyzer = peers.campplus(), peers.resemblyzer()
    systems = {
        "voicebooth": ours,
        "CAM++": lambda _, samples: campplus(samples),
        "Resemblyzer": lambda _, samples: resemblyzer(samples),
    }
    for case in cases:
        ours(*case)  # each person's cohort is scored once, before their first prompt
    spent = {name: [] for name in systems}
    for first in range(0, len(cases), TURN):
        for name, system in systems.items():
            for case in cases[first : first + TURN]:
                start = time.process_time()
                system(*case)
                spent[name].append(1000 * (time.process_time() - start))
    for name, times in spent.items():
        ratio = np.median(times) / np.median(spent["voicebooth"])
        print(
            f"{name:12} median {np.median(times):6.2f} ms, {ratio:4.1f} times; mean {np.mean(times):6.2f} ms"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
