"""From a card at an OSDP reader to the booth's queue of keys:  python -m benchmarks.osdp_delay

The reader is libosdp's own, on a pseudo-terminal. A real line at 9600 baud adds about 50 ms.
"""

import queue
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from rigs.osdp_ends import KEY, TheirReader
from rigs.terminals import Cable
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.boards.pi.readers.osdp_keys import key_file
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_reader import OsdpReader

CARDS = 50


def main():
    reads, delays = queue.SimpleQueue(), []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Cable()) as cable,
        closing(TheirReader(cable.laptop_end, KEY)) as theirs,
    ):
        keys = key_file(Path(folder), "reader")
        keys.write(KEY)
        with OsdpReader(OsdpLine(cable.booth_end), keys, reads.put).link as link:
            wait_for(lambda: link.up)
            process = psutil.Process(link.process.pid)
            process.cpu_percent()
            for _ in range(CARDS):
                time.sleep(random.uniform(0.1, 0.2))
                shown_at = time.monotonic()
                theirs.show()
                reads.get(timeout=10)
                delays.append(1000 * (time.monotonic() - shown_at))
            cpu, memory = process.cpu_percent(), process.memory_info().rss >> 20
    print(f"Its process takes {cpu:.1f}% of a core, and {memory} MB")
    print(f"A card takes {statistics.median(delays):.0f} ms (median), and at most {max(delays):.0f} ms")


if __name__ == "__main__":
    main()
