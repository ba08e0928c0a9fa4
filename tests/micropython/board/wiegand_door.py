"""A Wiegand reader in place of the key matrix: wiegand_door.py ROOT VOICES"""

import asyncio
import json
import sys
import time

import js
import micropython
from doorway import EXIT_BUTTON, LOCK, Doorway
from machine import wired

D0, D1, LED = 10, 11, 12
CARD = "10111101110110010011011101"  # 123:45678


def send(*frames):
    """All within one long call into C, during which only hard interrupts run."""

    def long_call(_):
        for frame in frames:
            for bit in list(frame) + [None] * 20:
                if bit:
                    wired.pulse(D1 if bit == "1" else D0)
                js.passTime(2)
                wired.timer.interrupt(None)

    micropython.schedule(long_call, None)


async def main(root, voices):
    from voicebooth.boards.keypad import Keypad

    reads, seen, add = [], {}, Keypad.add
    Keypad.add = lambda keypad, read: reads.append(read) or add(keypad, read)
    door = Doorway(root, voices, time.ticks_add(0, -4100))
    await door.power_on()

    async def read(*frames):
        reads.clear()
        send(*frames)
        await asyncio.sleep_ms(1)  # the call takes longer than any sleep that began before it
        await asyncio.sleep_ms(200)
        return list(reads)

    seen["whole"] = await read(CARD, "0111", "1011", CARD)
    seen["damaged"] = await read(CARD[:-1], CARD.replace("0", ""), "0" + CARD[1:], CARD + "1")
    # The ring fills just after what looks like a whole card.
    seen["overflow"] = await read("0" * 229, CARD + "01" * 200)
    seen["after overflow"] = await read(CARD)

    wired.closed.add(D0)
    await asyncio.sleep_ms(4000)
    seen["cut"] = door.board.reader.silent
    seen["lock before the exit"] = list(door.lock_changes)
    await door.press(EXIT_BUTTON)
    seen["exit"] = wired.driven[LOCK]
    door.board.reader.signal("admitted")
    await asyncio.sleep_ms(100)
    seen["light"] = wired.driven[LED]
    print(json.dumps(seen))


await main(*sys.argv[1:])  # noqa: F704
