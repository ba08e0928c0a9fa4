"""How long enrolling alone takes at the booth, with synthetic voices; and issuing codes with their sheet.

python -m benchmarks.self_enrollment
"""

import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from rigs.self_enrollment import KEY_SECONDS, enroll_alone
from rigs.virtual_booth import Rig
from rigs.voices import enrolling
from voicebooth_host.admin.enrollment import codes, sheet
from voicebooth_host.client.identity import make_identity


def at_the_booth(identity):
    print(f"A 4-digit ID and a 6-digit PIN, a key every {KEY_SECONDS} s, and every announcement heard out:")
    rig = Rig(identity)
    for person_id, speaker in enumerate(("alto", "bass", "soprano", "tenor"), 1001):
        rig.add(str(person_id))
        [issued] = rig.call("codes.issue", ids=[str(person_id)], hours=1)["codes"]
        cpu = time.process_time()
        seconds = enroll_alone(rig, str(person_id), issued["code"], "739158", enrolling(speaker))
        state = rig.call("people.get", id=str(person_id))["state"]
        print(f"  {speaker}: {seconds:.1f} s, and {time.process_time() - cpu:.1f} s of CPU; {state}")
    rig.close()


def issuing(identity, count):
    rig = Rig(identity)
    for start in range(0, count, 500):
        rows = [{"id": str(n), "name": f"Person {n}"} for n in range(start, min(start + 500, count))]
        rig.call("people.stage", token="list", offset=start, rows=rows)
    rig.call("people.import", token="list", count=count)
    client = SimpleNamespace(call=rig.call, name="booth", home=SimpleNamespace(real_booths=list))
    cpu = time.process_time()
    sheet.as_html(codes.issue_to_all(client, "", "14d").result)
    print(f"Codes and their sheet for {count:,} people: {time.process_time() - cpu:.2f} s of CPU")
    rig.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        key = Path(folder, "booth.pem")
        make_identity(key)
        at_the_booth(key)
        for people in (10, 120, 10_000):
            issuing(key, people)
