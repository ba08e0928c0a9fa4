"""`voicebooth sync` on simulated booths, over TLS and TCP on loopback, all in this one process.

    python -m benchmarks.sync [BOOTHS [PEOPLE]]

Everyone is added at the first booth. Ten teams may each use it and their own share of the other doors, and
one person in ten is also a guard, who may use them all. Voiceprints are random bytes of the real size.
After each that sends something, every booth's decision on every person is checked.
"""

import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.link import random_voiceprint
from benchmarks.people import roster
from voicebooth_host.admin.log.logbook import Search
from voicebooth_host.admin.log.merged import Logbooks
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.sync import open_copy, prepare, send
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Simulator

TEAMS = 10


def teams_at(booth):
    return {f"team{team}" for team in range(TEAMS) if booth == 0 or booth % TEAMS == team} | {"guards"}


def timed_sync(label, home):
    start = time.perf_counter()
    with ExitStack() as stack:
        plan = prepare(
            stack.enter_context(open_copy(home)),
            [stack.enter_context(Client(home, booth.name, booth.address)) for booth in home.booths()],
        )
        planned = time.perf_counter()
        send(plan)
    steps = [step for steps in plan.steps.values() for step in steps]
    print(
        f"{label:34}{planned - start:8.2f}{time.perf_counter() - planned:8.2f}{len(steps):9,}"
        f"{sum(bool(step.voice) for step in steps):13,}{len(plan.reached()):9}"
    )
    assert not plan.conflicts


def timed_log(home):
    start = time.perf_counter()
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(home, booth.name, booth.address)) for booth in home.booths()]
        entries = list(Logbooks(clients, Search(), print).read(None))
    booths = {entry["booth"] for entry in entries}
    print(f"merged log, {len(entries):,} events of {len(booths)} booths: {time.perf_counter() - start:.2f} s")


def check(sims, rows, voiceprints, shut_out):
    for index, sim in enumerate(sims):
        site = sim.booth
        for row in rows:
            person = site.people.find(row["id"])
            allowed = bool(teams_at(index) & set(row["groups"])) and row["id"] not in shut_out
            assert (site.permission.refusal(person) == "") == allowed
            if allowed:
                assert site.pin_hashes.check(person, row["pin"]) == "right"
                assert site.voiceprints.enrolled(person.number) == voiceprints[row["id"]]


def main(booths=20, people=1000):
    rows = [
        row | {"groups": [f"team{number % TEAMS}"] + ["guards"] * (number // TEAMS % 10 == 0)}
        for number, row in enumerate(roster(people))
    ]
    voiceprints = {row["id"]: random_voiceprint() for row in rows}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        home = Home(Path(folder) / "laptop")
        sims = [stack.enter_context(Simulator(Path(folder) / str(n), pty=False)) for n in range(booths)]
        first = stack.enter_context(Client(home, "door0"))
        for index, sim in enumerate(sims):
            sim.introduce(home, f"door{index}")
            for team in teams_at(index):
                first.call("groups.grant", name=team, door=f"door{index}")
        import_people(first, rows)
        voice_editor = sims[0].booth.voice_editor
        for person_id, blob in voiceprints.items():
            sims[0].in_booth(
                lambda person_id=person_id, blob=blob: voice_editor.enroll(person_id, blob, "made up")
            )

        print(f"{f'{booths} booths, {people:,} people':34}  plan s  send s  records  voiceprints  reached")
        timed_sync("first sync", home)
        check(sims, rows, voiceprints, set())
        timed_sync("nothing changed", home)

        disabled, erased = rows[0]["id"], rows[1]["id"]
        first.call("people.change", id=disabled, fields={"enabled": False})
        first.call("people.remove", id=erased)
        sims[-1].stop()
        timed_sync("one disabled, one erased, one off", home)
        check(sims[:-1], rows, voiceprints, {disabled, erased})
        sims[-1].start().introduce(home, f"door{booths - 1}")
        timed_sync("that booth back", home)
        check(sims, rows, voiceprints, {disabled, erased})
        timed_log(home)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
