"""How long the console's pages take in Chromium, from the click to the rows on screen, small and large.

python -m benchmarks.console
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.people import roster
from rigs.browser import chromium, visit
from rigs.cable import Cable
from voicebooth import events
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.client import Client, Home
from voicebooth_host.console import Console
from voicebooth_host.simulator import Simulator

SITES = {"10": (10, None), "10,000": (10_000, None), "10,000 at 115200 baud": (10_000, 115200)}
ENTRIES_A_PERSON = 5
REGULARS_ENTRIES = 2000  # two years of one person, whose page is the one timed
REPEATS = 3

# Timed inside the page, so that the browser driver's own delays are left out.
TIMED = """async ([hash, typed, wanted]) => {
  const main = document.querySelector("main"), start = performance.now();
  if (hash) {
    main.replaceChildren();
    location.hash = hash;
  } else {
    const search = main.querySelector("input");
    search.value = typed;
    search.dispatchEvent(new Event("input"));
  }
  while (!main.textContent.includes(wanted)) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def fill_log(sim, numbers):
    log, now = sim.booth.log, int(time.time())
    for number in numbers[-1:] * REGULARS_ENTRIES + numbers * ENTRIES_A_PERSON:
        log.append(events.ADMITTED, now, number, details={"score": 9.0}, durable=False)
    log.flush()


def measure(browser, folder, count, baud):
    with Simulator(folder, fast=True) as sim:
        client, rows, home = sim.client(), roster(count), Home(folder / "admin")
        import_people(client, rows)
        numbers = [person["number"] for person in everyone(client)]
        sim.in_booth(lambda: fill_log(sim, numbers))
        sim.restart()
        sim.introduce(home)
        client.close()
        steps = {
            "people": ("#/people", "", rows[0]["name"]),
            "search": ("", rows[-1]["name"], "1 found"),
            "one person": (f"#/people/{rows[-1]['id']}", "", "Scores over time"),
            "log": ("#/log", "", "A person was let in"),
            "overview": ("#/", "", "A person was let in"),
            "schedules": ("#/schedules", "", "Holidays"),
        }
        with (
            Cable(sim.port, folder, baud) as cable,
            Client(home, port=cable.port) as client,
            Console(client) as console,
            visit(browser, console.url("settings")) as page,
        ):
            page.get_by_role("heading", name="Settings").wait_for()

            def one_round():
                return {name: page.evaluate(TIMED, step) for name, step in steps.items()}

            first = one_round()  # the search index is being built, and the log read for advice
            page.evaluate("import('/lib/api.js').then(({ get }) => get('advice'))")
            later = [one_round() for _ in range(REPEATS)]
    return {
        name: f"{statistics.median(one[name] for one in later):.0f} ({first[name]:.0f})" for name in steps
    }


def main():
    results = {}
    with chromium() as browser:
        for site, (count, baud) in SITES.items():
            with tempfile.TemporaryDirectory() as folder:
                results[site] = measure(browser, Path(folder), count, baud)
    print(f"{'ms: median (first), by people':30}" + "".join(f"{site:>24}" for site in SITES))
    for name in results["10"]:
        print(f"{name:30}" + "".join(f"{results[site][name]:>24}" for site in SITES))


if __name__ == "__main__":
    main()
