"""The lock closes on time while the rest of the booth is stuck. benchmarks/relock.py measures how promptly.

Lateness is counted in the wakings of a thread that sleeps as the door's does. A busy machine holds up both
alike, so the count shows what the booth adds and nothing else.
"""

import asyncio
import threading
import time

import pytest

from rigs.obstacles import OBSTACLES, lateness_ms, nothing, running_booth
from tests.pulse_room import needs_pulseaudio
from voicebooth.boards.panel import STEP_MS

pytestmark = [pytest.mark.realtime, needs_pulseaudio, pytest.mark.usefixtures("room")]

RELEASE_MS = 1000
MOST_WAKINGS = 20


@pytest.fixture
def wakings():
    times, done = [], threading.Event()

    def keep_waking():
        while not done.wait(STEP_MS / 1000):
            times.append(time.monotonic())

    threading.Thread(target=keep_waking, daemon=True).start()
    yield times
    done.set()


async def wakings_late(bench, obstacle, wakings):
    late_ms = await lateness_ms(bench, obstacle, RELEASE_MS)
    locked_at, released = bench.door.timeline("lock")[-1]
    assert late_ms > -2 and not released, obstacle.__name__
    return sum(locked_at - late_ms / 1000 < at < locked_at for at in list(wakings))


def test_no_obstacle_keeps_the_lock_released(wakings):
    async def story():
        async with running_booth("pulse") as bench:
            for obstacle in OBSTACLES:
                assert await wakings_late(bench, obstacle, wakings) <= MOST_WAKINGS, obstacle.__name__
            assert len(bench.door.pulses()) == len(OBSTACLES)

    asyncio.run(story())


def test_a_lock_that_closes_two_seconds_late_is_noticed(wakings):
    async def story():
        async with running_booth("pulse") as bench:
            admit = bench.board.doors.admit
            bench.board.doors.admit = lambda now, ms: admit(now, ms + 2000)
            assert await wakings_late(bench, nothing, wakings) > MOST_WAKINGS

    asyncio.run(story())
