"""A year of 200 people a day on the whole booth, in virtual time: is memory flat, and the disk bounded?

    python -m benchmarks.year [DAYS]

Four of the people enter by (synthetic) voice and the rest by PIN, which keeps the run to a few minutes.
The log is given a small capacity, so that it fills and wraps well within the run.
"""

import sys
import tempfile
from pathlib import Path

from rigs.busy_days import growth, live
from rigs.virtual_booth import Rig
from voicebooth_host.client.identity import make_identity


def main(days=365):
    with tempfile.TemporaryDirectory() as folder:
        make_identity(Path(folder) / "booth.pem")
        rig, rows = Rig(Path(folder) / "booth.pem", log_bytes=2 << 20), []
        for row in live(rig, days):
            rows.append(row)
            if row["day"] % 30 == 0 or row["day"] in (1, days):
                print(", ".join(f"{name} {value}" for name, value in row.items()), flush=True)
        faults = rig.events("fault")
        rig.close()
    growths = {measure: growth(rows, measure) for measure in ("booth bytes", "objects", "disk bytes")}
    print(f"{sum(row['admitted'] for row in rows)} admitted, {len(faults)} faults")
    print("growth over the last third:", ", ".join(f"{name} {g - 1:+.1%}" for name, g in growths.items()))
    return bool(faults) or max(growths.values()) > 1.03


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
