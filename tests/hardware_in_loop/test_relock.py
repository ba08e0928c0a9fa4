"""The lock closes while the rest of the booth is stuck. benchmarks/relock.py measures how promptly."""

import asyncio

import pytest

from rigs.obstacles import OBSTACLES, lateness_ms, running_booth
from tests.pulse_room import needs_pulseaudio


@needs_pulseaudio
@pytest.mark.usefixtures("room")
def test_no_obstacle_keeps_the_lock_released():
    async def story():
        async with running_booth("pulse") as bench:
            for obstacle in OBSTACLES:
                assert await lateness_ms(bench, obstacle, ms=500) > -2, obstacle.__name__
                assert not bench.door.outputs()["lock"]
            assert len(bench.door.pulses()) == len(OBSTACLES)

    asyncio.run(story())
