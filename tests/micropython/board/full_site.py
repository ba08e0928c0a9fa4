"""The peak of live memory at a full site: full_site.py ROOT VOICES IMAGE [OPTION...]"""

import json
import sys

from doorway import Doorway
from heap_meter import Meter, reading

KEYS = "1#7291#"


async def main(root, voices, *options):
    rig, _ = reading()  # these scripts: none of the firmware has been imported yet
    assert "voicebooth" not in sys.modules
    door, seen = Doorway(root, voices), {}

    async def measure(name, work):
        with Meter("thorough" in options) as meter:
            result = await work
        seen[name] = {"peak": meter.peak - rig, "as_read": meter.peak_as_read - rig, "place": meter.place}
        return result

    await door.power_on()

    live, as_read = reading()
    seen["idle"] = {"peak": live - rig, "as_read": as_read - rig, "place": None}

    for name, voice in (
        ("member", door.speaker("tenor", range(4, 8))),
        ("stranger", door.speaker("soprano", range(4, 8))),
        ("longest phrases", lambda words: [("longest.raw", "densest.raw")[len(door.answers) % 2]]),
    ):
        entry = await measure(name, door.enter(KEYS, voice))
        seen[name].update(admitted=entry["admitted"], phrases=entry["phrases"])
    seen["idle"]["enrolled"] = (await door.admin("status"))["enrolled"]
    if "enrollment" in options:
        enrollment = door.enroll("2", door.speaker("alto", range(4)))
        assert (await measure("enrollment", enrollment))["state"] == "done"
    print(json.dumps(seen))


await main(*sys.argv[1:])  # noqa: F704
