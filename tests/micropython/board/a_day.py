"""Enrollment, entries, refusals, a lockout and a power cut: a_day.py ROOT VOICES FIRST_TICK"""

import asyncio
import json
import sys

from doorway import Doorway
from machine import wired

TENOR, ALTO = "0042#7291#", "7#5830#"


async def main(root, voices, first_tick):
    door, seen = Doorway(root, voices, int(first_tick)), {}
    tenor, alto, soprano = (door.speaker(name, range(4, 8)) for name in ("tenor", "alto", "soprano"))
    await door.power_on()
    for id, pin, name in (("0042", "7291", "tenor"), ("7", "5830", "alto")):
        await door.admin("people.add", id=id, pin=pin)
        began = door.now()
        progress = await door.enroll(id, door.speaker(name, range(4)))
        hints = [take["hint"] for take in progress["takes"]]
        seen["enrolled " + name] = {"state": progress["state"], "ms": door.now() - began, "hints": hints}

    seen["member"] = await door.enter(TENOR, tenor)
    overheard = door.answers
    seen["stranger"] = await door.enter(TENOR, soprano)
    seen["replay"] = await door.enter(TENOR, lambda words: overheard[0])
    seen["wrong PIN"] = await door.enter("0042#7290#", tenor)
    seen["locked out"] = await door.enter(TENOR, tenor)

    wired.power_off()
    await door.power_on()
    seen["locked out after the power cut"] = await door.enter(TENOR, tenor)
    seen["other member"] = await door.enter(ALTO, alto)
    await asyncio.sleep_ms(30_000)
    seen["member after the wait"] = await door.enter(TENOR, tenor)

    page = await door.admin("log.page", after=0, limit=1000)
    seen["log"] = [event["kind"] for event in page["events"]]
    seen["longest watchdog hunger"] = wired.longest_hunger_ms
    print(json.dumps(seen))


await main(*sys.argv[1:])  # noqa: F704
