"""How late the lock closes while the rest of the booth is stuck, on the real board with the mock GPIO.

    sudo OPENBLAS_NUM_THREADS=1 nice -n -10 python -m benchmarks.relock [--people 10000] [--microphone NAME]

That is the service's own priority. The frozen microphone is tried only if one is named.
"""

import argparse
import asyncio
import logging
import statistics

from rigs.obstacles import OBSTACLES, RELEASE_MS, Bench, lateness_ms, running_booth


async def add_people(bench: Bench, count: int) -> None:
    rows = [{"id": str(number), "name": f"Person {number}"} for number in range(count)]
    for offset in range(0, count, 200):
        await bench.call("people.stage", token="bench", offset=offset, rows=rows[offset : offset + 200])
    await bench.call("people.import", token="bench", count=count)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--releases", type=int, default=50)
    parser.add_argument("--people", type=int, default=10)
    parser.add_argument("--microphone", metavar="NAME")
    options = parser.parse_args()
    logging.disable()
    print(f"{'Late by, ms':20}  median  worst")
    async with running_booth(options.microphone or "none named") as bench:
        await add_people(bench, options.people)
        for obstacle in OBSTACLES if options.microphone else OBSTACLES[:-1]:
            # Lengths vary, so that deadlines fall all over the door thread's period.
            late = [await lateness_ms(bench, obstacle, RELEASE_MS + n % 10) for n in range(options.releases)]
            print(
                f"{obstacle.__name__.replace('_', ' '):20}  {statistics.median(late):6.1f}  {max(late):5.1f}"
            )


if __name__ == "__main__":
    asyncio.run(main())
