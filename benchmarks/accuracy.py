"""Error rates on speakers who trained nothing, pooled over seeds. docs/accuracy.md explains the method.

python -m benchmarks.accuracy SHARED --model FILE --odd TABLES --even TABLES [--only NAME]

It needs the packages that SHARED/trials/peers.py names, and praat-parselmouth.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.cli.matching import load_model
from voicebooth_host.evaluation import metrics
from voicebooth_host.evaluation.running import run_entries
from voicebooth_host.evaluation.site import Site
from voicebooth_host.evaluation.trials import read_key, read_trials

SEEDS = (100, 101, 106)  # these pick the two booths that training never uses
CONDITIONS = {
    "booth": "",
    "laptop": "--condition laptop",
    "another day": "--another-day",
    "300-3400 Hz": "--band 300 3400",
}
# Half of the Arabic claims are left out, since they cross the two halves.
SIZES = {
    "arabic": "--entries 2 --claims 18",
    "mandarin": "--entries 2 --claims 9",
    "fsdd": "--entries 10 --claims 4",
}
CASES = {"calls": ("calls", "")} | {
    f"{corpus} {condition}": (corpus, f"{sizes} {options}")
    for condition, options in CONDITIONS.items()
    for corpus, sizes in SIZES.items()
}
ALSO_NARROW = ("calls", "fsdd booth", "mandarin booth")
KINDS = {
    "members out": ["genuine"],
    "others in": ["stranger", "insider"],
    "replay": ["replay"],
    "misspoken": ["misspoken"],
}


def make_trials(shared, name, seed, folder):
    corpus, options = CASES[name]
    tool = shared / "trials" / ("make_day_trials.py" if corpus == "calls" else "make_trials.py")
    command = [
        sys.executable,
        "-B",
        tool,
        shared / "speech" / corpus,
        folder,
        "--seed",
        seed,
        *options.split(),
    ]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    if corpus == "arabic":
        entries = read_trials(folder)[1]
        key = read_key(folder, entries)
        kept = {each.name for each in entries if int(key[each.name].speaker) % 2 == int(each.person) % 2}
        for table in (folder / "entries.csv", folder / "key.csv"):
            header, *lines = table.read_text().splitlines(keepends=True)
            table.write_text(header + "".join(line for line in lines if line.partition(",")[0] in kept))


def outcomes_of(folder, rate, embed, tables_for):
    """By system and size of site. Everyone enrolls once, since a voiceprint does not depend on its site."""
    enrollments, entries = read_trials(folder)
    key, voiceprints, found = read_key(folder, entries), defaultdict(dict), {}
    for site, people in enrollments.items():
        for person, phrases in people.items():
            said = [(phrase.words, read_audio(phrase.path, rate)) for phrase in phrases]
            if voiceprint := Site(rate, embed, tables_for(person)).enroll(person, said):
                voiceprints[site][person] = voiceprint

    @cache
    def booth(site, alone, model, tables):
        made = Site(rate, model, tables)
        for person, voiceprint in voiceprints[site].items():
            if alone in (None, person):
                made.store(person, voiceprint)
        return made

    systems = {"templates": None, "model": embed} if embed else {"narrow": None}
    by_person = defaultdict(list)
    for entry in entries:
        by_person[entry.site, entry.person].append(entry)
    for system, model in systems.items():
        for size in ("full", "alone"):
            results = []
            for (site, person), claims in by_person.items():
                door = booth(site, person if size == "alone" else None, model, tables_for(person))
                results += run_entries(claims, {site: door}, lambda *_: None)
            found[system, size] = metrics.Outcomes.of(
                [each for claims in by_person.values() for each in claims], results, key
            )
    refused = [
        person for site, people in enrollments.items() for person in people if person not in voiceprints[site]
    ]
    return found, refused


def one_seed(arguments, name, seed):
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(arguments.shared / "trials"))
    import peers

    def tables_for(person):
        return (arguments.odd, arguments.even)[int(person) % 2] if name.startswith("arabic") else None

    embed = load_model(arguments.model)
    remembered = cache(lambda data: embed(np.frombuffer(data, np.float32)))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "trials"
        make_trials(arguments.shared, name, seed, folder)
        found, refused = outcomes_of(folder, RATE, lambda samples: remembered(samples.tobytes()), tables_for)
        if name in ALSO_NARROW:
            found |= outcomes_of(folder, RATE // 2, None, tables_for)[0]
        plain, cohort = map(
            float, re.search(r"eer (\S+) +with cohort (\S+)", peers.score(embed, folder)).groups()
        )
    return found, {"full": min(plain, cohort), "alone": plain}, refused


def show(name, seeds):
    for system, size in seeds[0][0]:
        parts = [found[system, size] for found, _, _ in seeds]
        pooled = metrics.Outcomes(*map(np.concatenate, zip(*(vars(part).values() for part in parts))))
        rates = [
            np.maximum(*metrics.tradeoff(each, "stranger")(np.ones(len(each.kind)))).min() for each in parts
        ]
        errors = [pooled.wrong[np.isin(pooled.kind, kinds)] for kinds in KINDS.values()]
        counts = [
            f"{100 * each.mean():.2f} ({each.sum()}/{len(each)})" if len(each) else "" for each in errors
        ]
        peer, genuine = np.mean([rate[size] for _, rate, _ in seeds]), pooled.kind == "genuine"
        most = Counter(map(str, pooled.speaker[genuine & pooled.wrong])).most_common(5)
        cells = [name, system, size, f"{100 * np.mean(rates):.2f}", f"{peer:.2f}", *counts]
        cells += [
            f"{pooled.phrases[genuine].mean():.2f}",
            ", ".join(f"{who}: {count}" for who, count in most),
        ]
        print(f"| {' | '.join(cells)} |")
    print(f"{name}: enrollments refused: {[refused for _, _, refused in seeds]}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shared", type=lambda text: Path(text).resolve())
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--odd", help="tables that learned from none of the even Arabic speakers")
    parser.add_argument("--even", help="tables that learned from none of the odd ones")
    parser.add_argument("--only", default="", help="a regular expression that picks cases")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    names = [name for name in CASES if re.search(arguments.only, name)]
    if any("arabic" in name for name in names) and not (arguments.odd and arguments.even):
        parser.error("the shipped tables learned from all the Arabic speakers: give --odd and --even")
    print(f"| case | system | sites | EER | CAM++ | {' | '.join(KINDS)} | phrases | most often out |")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        started = {name: [pool.submit(one_seed, arguments, name, seed) for seed in SEEDS] for name in names}
        for name, futures in started.items():
            show(name, [future.result() for future in futures])


if __name__ == "__main__":
    main()
