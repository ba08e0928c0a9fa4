"""How soon the booth answers a card, with 10 and with 10,000 people who each have one.

    python -m benchmarks.cards

The Pi board runs on mock pins and real files. The time starts as the reader hands the card over.
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.people import roster
from rigs.voices import enrolling, entering
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.simulator import Simulator

SIZES = (10, 10_000)
TRIES = 10
TARGET_MS = 300


def until_first_prompt(sim, card):
    sim.wait_for(lambda: sim.booth.reception.activity == "idle", 120)
    before, began = len(sim.spoken), time.perf_counter()
    sim.show_card(card)
    while len(sim.spoken) == before:
        time.sleep(0.002)
    took = 1000 * (time.perf_counter() - began)
    sim.wait_for(lambda: sim.booth.reception.activity == "idle", 120)
    return took


def measure(folder, count):
    with Simulator(folder, fast=True) as sim:
        client = sim.client()
        rows = [row | {"cards": [[], [f"1:{place}"]]} for place, row in enumerate(roster(count), 1)]
        import_people(client, rows)
        client.call("settings.set", values={"mode": "card_and_voice", "brake_tries": 100})
        sim.voice = enrolling("bass")
        client.call("enroll.start", id=rows[-1]["id"], consent=True)
        while client.call("enroll.progress")["state"] not in ("done", "failed"):
            time.sleep(0.2)
        sim.restart()  # so that nothing is remembered from the import
        sim.voice = entering("bass")
        times = {"a member": [until_first_prompt(sim, f"1:{count}") for _ in range(TRIES)]}
        assert sim.booth.dialogue.last["admitted"]
        times["an unknown card"] = [until_first_prompt(sim, f"2:{place}") for place in range(TRIES)]
        return times


def main():
    print(f"From the card to the first prompt, in ms (target {TARGET_MS})\n{'':32}median  worst")
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            for who, times in measure(Path(folder), count).items():
                print(
                    f"{count:>6,} people, {who:17}{statistics.median(times):6.0f} {max(times):6.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
