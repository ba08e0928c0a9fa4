"""The real Pi board on the mock GPIO, and things that hold up the booth while its lock is released."""

import asyncio
import gc
import json
import os
import signal
import tempfile
import time
import tty
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

from voicebooth.boards.pi.audio.microphone import PiMicrophone
from voicebooth.boards.pi.board import PiBoard
from voicebooth.boards.pi.mock.door import MockDoor, fitted, wait_for
from voicebooth.boards.pi.service import real_board, serve
from voicebooth.boards.pi.wiring_file import Devices, parse_wiring
from voicebooth.booth import Booth
from voicebooth.speech.listener import Listener
from voicebooth_host.simulator.voices import SYNTHETIC, SyntheticVoice

RELEASE_MS = 200
GIVE_UP_SECONDS = 30
WORDS = ["one", "two", "three", "four"]


@dataclass
class Bench:
    door: MockDoor
    board: PiBoard
    booth: Booth
    laptop: int  # the far end of the admin port
    give_up_at: float = 0

    def released(self) -> bool:
        if time.monotonic() > self.give_up_at:
            raise TimeoutError("The lock is still released")
        return self.door.outputs()["lock"]

    async def call(self, name: str, **given: object) -> Any:
        return await self.booth.link.dispatcher.call("laptop", "owner", name, given)


# Each obstacle lasts until the lock has closed.


async def nothing(bench: Bench) -> None:
    while bench.released():
        await asyncio.sleep(0.05)


async def busy_loop(bench: Bench) -> None:
    while bench.released():
        sum(number * number for number in range(10_000))


async def matching(bench: Bench) -> None:
    """Building a voiceprint runs every stage of the matcher, on each take."""
    voice = SyntheticVoice(SYNTHETIC[0])
    while bench.released():
        enrollment = bench.booth.voices.matcher().enrollment()
        for _ in range(3):
            listener = Listener(16000)
            listener.feed(voice(WORDS))
            assert not enrollment.add(WORDS, listener.take()).hint
        list(enrollment.build())


async def searching_people(bench: Bench) -> None:
    while bench.released():
        await bench.call("people.list", search="nobody")


async def collecting_garbage(bench: Bench) -> None:
    while bench.released():
        gc.collect()


async def large_messages(bench: Bench) -> None:
    """Python lets no other thread run during one call of its JSON parser. This is the longest message."""
    message = json.dumps([{"id": "000001", "name": "A"}] * 8000)
    while bench.released():
        json.loads(message)


async def hung_disk(bench: Bench) -> None:
    with mock.patch("os.fsync", side_effect=lambda _: wait_for(lambda: not bench.released())) as fsync:
        bench.booth.store.put("bench", "now", time.time())
    assert fsync.called


async def flooded_link(bench: Bench) -> None:
    while bench.released():
        with suppress(BlockingIOError):
            os.write(bench.laptop, os.urandom(4096))
        await asyncio.sleep(0)


async def frozen_microphone(bench: Bench) -> None:
    microphone = bench.board.microphone
    assert isinstance(microphone, PiMicrophone) and microphone.process
    process = microphone.process.pid
    os.kill(process, signal.SIGSTOP)
    microphone.start()
    reading = asyncio.create_task(microphone.read())
    await nothing(bench)
    reading.cancel()
    microphone.stop()
    with suppress(ProcessLookupError):
        os.kill(process, signal.SIGCONT)


OBSTACLES = [
    nothing,
    busy_loop,
    matching,
    searching_people,
    collecting_garbage,
    large_messages,
    hung_disk,
    flooded_link,
    frozen_microphone,
]


@asynccontextmanager
async def running_booth(microphone: str) -> AsyncIterator[Bench]:
    wiring, _ = parse_wiring(fitted("exit_button", "door_open", "fire", "tamper"))
    door = MockDoor(wiring)
    laptop, port = os.openpty()
    tty.setraw(port)
    os.set_blocking(laptop, False)
    with tempfile.TemporaryDirectory() as name, open(laptop), open(port):
        folder = Path(name)
        devices = Devices(microphone, microphone, admin_port=os.ttyname(port), clock=str(folder / "no-rtc"))
        with real_board(door.gpio, wiring, devices, folder / "state", folder / "run") as board:
            booth, stop = Booth(board), asyncio.Event()
            running = asyncio.create_task(serve(booth, board, wiring, folder / "run", stop))
            await asyncio.sleep(1)
            try:
                yield Bench(door, board, booth, laptop)
            finally:
                stop.set()
                await running


async def lateness_ms(
    bench: Bench, obstacle: Callable[[Bench], Awaitable[None]], ms: int = RELEASE_MS
) -> float:
    asked_at = time.monotonic()
    bench.give_up_at = asked_at + GIVE_UP_SECONDS
    bench.board.doors.admit(bench.board.ticks_ms(), ms)
    wait_for(lambda: bench.door.timeline("lock")[-1][0] > asked_at)
    await obstacle(bench)
    return (bench.door.timeline("lock")[-1][0] - asked_at) * 1000 - ms
