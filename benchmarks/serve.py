"""`voicebooth serve`, as a process of its own, against many booths over TLS and TCP on loopback.

    python -m benchmarks.serve [BOOTHS [PEOPLE...]]

The booths are the shipped firmware with its disk in memory. They share one thread, and only their link runs:
no keypad, sound or door timer. Everyone may use the first door and their team's, and ten guards may use all.
Nobody has a voiceprint. It is a guard who is disabled, at the first booth, by another laptop.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import psutil

from benchmarks.people import roster
from rigs.memory_disk import MemoryDisk
from rigs.serving import Webhook, add_receivers
from rigs.virtual_board import VirtualBoard
from voicebooth.booth import Booth
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.client import Client, Home
from voicebooth_host.client.identity import make_identity
from voicebooth_host.service.attendant import EXCHANGE_SECONDS
from voicebooth_host.service.backups import Backups
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts

GUARDS = 10
TRIES = 5


class Booths:
    def __init__(self, folder, count, homes):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.all = [self._wait(self._start(folder, number, homes)) for number in range(count)]

    def run(self, work):
        async def job():
            return work()

        return self._wait(job())

    def _wait(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result()

    async def _start(self, folder, number, homes):
        identity = folder / f"{number}.pem"
        make_identity(identity)
        booth = Booth(VirtualBoard(MemoryDisk(), str(identity), int(time.time()), seed=number))
        server = await asyncio.start_server(booth.link.tcp.accept, "127.0.0.1", 0)
        address = f"tcp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        for home in homes:
            booth.link.laptops.trust(home.folder.name, home.certificate())
            home.remember(f"door{number}", booth.link.certificate, address)
        return booth


def seconds_until(condition, start, pause=0.02):
    while not condition():
        assert time.perf_counter() - start < 900, "it never happened"
        time.sleep(pause)
    return time.perf_counter() - start


def put_off_the_night(home):
    with Database(home.folder) as database:
        night = str(Backups(database, home.folder).routine().night(datetime.now()))
        for booth in home.booths():
            for done in ("sealed", "backed up"):
                Facts(database, booth).set(done, night)


def staff(first, booths, people):
    rows = [
        row | {"groups": [f"team{number % booths}"] + ["guards"] * (number < GUARDS)}
        for number, row in enumerate(roster(people))
    ]
    for number in range(booths):
        first.call("groups.grant", name=f"team{number}", door=sorted({"door0", f"door{number}"}))
        first.call("groups.grant", name="guards", door=f"door{number}")
    import_people(first, rows)
    return rows


def time_disabling(site, first, person_id):
    waiting, start = list(site.all), time.perf_counter()

    def arrived():
        while waiting and waiting[-1].permission.refusal(waiting[-1].people.find(person_id)) == "disabled":
            waiting.pop()
        return not waiting

    first.call("people.change", id=person_id, fields={"enabled": False})
    return seconds_until(lambda: site.run(arrived), start)


def time_alarm(site, hook, number):
    before, start = len(hook.heard("forced")), time.perf_counter()
    site.run(lambda: site.all[number].alarms.trip("forced"))
    return seconds_until(lambda: len(hook.heard("forced")) > before, start)


def measure(folder, booths, people):
    home, laptop = Home(folder / "server"), Home(folder / "laptop")
    site = Booths(folder, booths, [home, laptop])
    with ExitStack() as stack:
        hook, first = stack.enter_context(Webhook()), stack.enter_context(Client(laptop, "door0"))
        rows = staff(first, booths, people)
        due = [sum(bool({f"team{n}", "guards"} & set(row["groups"])) for row in rows) for n in range(booths)]
        add_receivers(home, hook.address)
        put_off_the_night(home)
        log = stack.enter_context((folder / "log").open("w"))
        command = ["env", f"VOICEBOOTH_HOME={home.folder}", sys.executable, "-m", "voicebooth_host", "serve"]
        service = stack.enter_context(psutil.Popen(command, stdout=log, stderr=subprocess.STDOUT))
        stack.callback(service.terminate)

        def cpu():
            return sum(service.cpu_times()[:2])

        def all_there():
            return all(booth.people.count() >= count for booth, count in zip(site.all, due))

        first_sync = seconds_until(lambda: site.run(all_there), time.perf_counter(), pause=0.5)
        time.sleep(10)
        idle = cpu()
        time.sleep(EXCHANGE_SECONDS)
        idle = (cpu() - idle) / EXCHANGE_SECONDS
        disablings, alarms, spent = [], [], []
        for number in range(min(TRIES, booths)):
            alarms.append(time_alarm(site, hook, number))
            time.sleep(1)
            before = cpu()
            disablings.append(time_disabling(site, first, rows[number]["id"]))
            spent.append(cpu() - before)
            time.sleep(2)
        print(f"{booths} booths, {people:,} people; the service has {service.memory_info().rss / 1e6:.0f} MB")
        print(f"  first sync, s{first_sync:30.1f}")
        print(f"  idle, % of a core{100 * idle:26.1f}")
        for label, times in (("alarm", alarms), ("disabling", disablings), ("its CPU in the service", spent)):
            print(
                f"  {label + ', s':35}{statistics.median(times):8.2f}  (worst {max(times):.2f})", flush=True
            )


def main(booths=100, *sizes):
    for people in sizes or (100, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), booths, people)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
