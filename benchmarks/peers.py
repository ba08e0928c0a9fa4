"""CPU from the last key to a one-phrase verdict, beside CAM++'s for the phrase, in one run on one thread.

python -m benchmarks.peers SHARED TRIALS MODEL, with the packages that SHARED/trials/peers.py names.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np

from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.cli.matching import load_model
from voicebooth_host.evaluation.running import enroll_sites
from voicebooth_host.evaluation.site import Site
from voicebooth_host.evaluation.trials import read_key, read_trials

ENTRIES = 120
TURN = 10  # each system in turn, so that all meet the same state of the machine


def main(shared, trials, model):
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(shared / "trials"))
    import peers

    enrollments, entries = read_trials(trials)
    key, campplus = read_key(trials, entries), peers.campplus()
    genuine = [entry for entry in entries if key[entry.name].kind == "genuine"][:ENTRIES]
    cases = [(entry, [(each.words, read_audio(each.path)) for each in entry.phrases]) for entry in genuine]
    systems = {"CAM++, a phrase": lambda _, said: campplus(said[0][1])}
    for name, embed in (("templates", None), ("with the model", load_model(model))):
        sites = enroll_sites(enrollments, partial(Site, RATE, embed), lambda *_: None)
        for entry, _ in cases:
            sites[entry.site].attempt(entry.person)  # a booth calibrates while idle, and not at a try

        def enter(entry, said, phrases, sites=sites):
            sites[entry.site].enter(entry.person, said[:phrases])

        systems[f"{name}, a phrase"] = partial(enter, phrases=1)
        systems[f"{name}, a whole entry"] = partial(enter, phrases=3)
    spent = {name: [] for name in systems}
    for first in range(0, len(cases), TURN):
        for name, system in systems.items():
            for case in cases[first : first + TURN]:
                start = time.process_time()
                system(*case)
                spent[name].append(1000 * (time.process_time() - start))
    for name, times in spent.items():
        for average in (np.median, np.mean):
            ratio = average(spent["CAM++, a phrase"]) / average(times)
            print(
                f"{name:30} {average.__name__:6} {average(times):6.2f} ms; CAM++ is {ratio:5.2f} times that"
            )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
