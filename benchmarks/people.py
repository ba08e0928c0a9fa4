"""How long the admin waits with 10, 1,000 and 10,000 people: a simulated booth, the real link and client.

python -m benchmarks.people
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from rigs.cable import Cable
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Simulator

SIZES = (10, 1000, 10_000)
SYLLABLES = [first + second for first in "bcdfghjklmnprstvwz" for second in ("a", "en", "il", "o", "ur", "é")]


def roster(count):
    """Made-up names of some 20 letters, which compress no better than real ones."""
    source = random.Random(0)

    def word(syllables):
        return "".join(source.choices(SYLLABLES, k=syllables)).title()

    return [
        {
            "id": f"{number:05}",
            "name": f"{word(3)} {word(5)}",
            "valid_until": f"20{source.randint(40, 60)}-{source.randint(1, 12):02}-28",
            "pin": "739158",
        }
        for number in range(count)
    ]


def milliseconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def measure(folder, count):
    with Simulator(folder, fast=True) as sim:
        client, rows = sim.client(), roster(count)
        last = rows[-1]
        names = iter(range(100))

        def search():
            assert client.call("people.list", search=last["name"])["people"][-1]["id"] == last["id"]

        def look_up():
            site = sim.booth
            person = site.people.find(last["id"])
            assert (site.pin_hashes.check(person, last["pin"]), site.permission.refusal(person)) == (
                "right",
                "",
            )

        def list_all(client=client):
            assert len(list(everyone(client))) == count

        times = {"import": milliseconds(lambda: import_people(client, rows))}
        times["restart"] = milliseconds(sim.restart)
        client = sim.client()
        client.open()
        times["first search"] = milliseconds(search)
        times["later search"] = milliseconds(search, 5)
        times["a page of 50"] = milliseconds(lambda: client.call("people.list", limit=50), 5)
        times["list all"] = milliseconds(lambda: list_all(client))
        times["change one"] = milliseconds(
            lambda: client.call("people.change", id=last["id"], fields={"name": str(next(names))}), 5
        )
        times["PIN and permission"] = sim.in_booth(lambda: milliseconds(look_up, 100))
        client.close()
        with (
            Cable(sim.port, folder, 115200) as cable,
            Client(Home(folder / "laptop"), port=cable.port) as slow,
        ):
            times["list all at 115200 baud"] = milliseconds(lambda: list_all(slow))
        return times


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = [measure(Path(folder) / str(count), count) for count in SIZES]
    print(f"{'ms, by number of people':26}" + "".join(f"{count:>10,}" for count in SIZES))
    for name in results[0]:
        print(f"{name:26}" + "".join(f"{times[name]:10,.1f}" for times in results))


if __name__ == "__main__":
    main()
