import contextlib
import itertools
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rigs.memory_disk import MemoryDisk, PowerCut
from tests.storage.workload import CAPACITY, changed, judge, perform
from voicebooth.errors import BoothError
from voicebooth.storage.disk import FileDisk
from voicebooth.storage.log import AuditLog
from voicebooth.storage.store import Store

STEPS = 24


def run_until_cut(disk, writes, state, first=0, seq=0):
    """Returns (state before the interrupted step, that step, last acknowledged event), or None if uncut."""
    disk.cut_after, step = writes, first
    try:
        store, log = Store(disk), AuditLog(disk, CAPACITY)
        for step in range(first, first + STEPS):
            seq = perform(store, log, step)
            state = changed(state, step)
    except PowerCut:
        return state, step, seq
    return None


def cut_at_every_write(make_disk):
    writes = 0
    while cut := run_until_cut(disk := make_disk(), writes, {}):
        for seed in range(4):
            judge(disk.after_power_cut(random.Random(4 * writes + seed)), *cut)
        writes += 1
    return writes


@pytest.mark.slow
def test_a_power_cut_at_every_write_loses_nothing_acknowledged():
    assert cut_at_every_write(MemoryDisk) > 400


@pytest.mark.parametrize("unsynced", ["staging", "tables", "next", "main"])
def test_the_simulation_notices_a_missing_sync(unsynced):
    class Forgetful(MemoryDisk):
        def sync(self, paths):
            super().sync([path for path in paths if unsynced not in path])

    with pytest.raises((AssertionError, BoothError, IndexError)):
        cut_at_every_write(Forgetful)


@pytest.mark.parametrize("seed", range(5))
def test_cuts_and_crashes_in_a_row_even_during_recovery(seed):
    chance = random.Random(seed)
    disk, state, seq = MemoryDisk(), {}, 0
    for round in range(150):
        state, step, seq = run_until_cut(disk, chance.randrange(60), state, round * STEPS, seq)
        for _ in range(chance.randrange(3)):
            if chance.random() < 0.5:  # otherwise only the process died
                disk = disk.after_power_cut(chance)
            disk.cut_after = chance.randrange(8)
            with contextlib.suppress(PowerCut):
                Store(disk)
        if chance.random() < 0.7:
            disk = disk.after_power_cut(chance)
        disk.cut_after = None
        state = judge(disk, state, step, seq)


def write_until_killed(folder, first, acknowledgements):
    disk = FileDisk(folder)
    store, log = Store(disk), AuditLog(disk, CAPACITY)
    for step in itertools.count(first):
        os.write(acknowledgements, b"%d\n" % perform(store, log, step))


def kill_repeatedly(folder, kills):
    chance = random.Random(1)
    state, step = {}, 0
    for _ in range(kills):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                write_until_killed(folder, step, writer)
            finally:
                os._exit(1)
        os.close(writer)
        with open(reader) as pipe:
            acknowledged = [pipe.readline()]
            time.sleep(chance.random() * 0.01)
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            acknowledged += pipe.readlines()
        for _ in acknowledged:
            state, step = changed(state, step), step + 1
        state, step = judge(FileDisk(folder), state, step, int(acknowledged[-1])), step + 1


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_200_real_kills_lose_nothing_acknowledged(tmp_path):
    # In a process of its own, since forking one with other tests' threads in it is unsafe.
    program = f"from tests.storage.test_power_cuts import *; kill_repeatedly({str(tmp_path)!r}, 200)"
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
    assert AuditLog(FileDisk(tmp_path), CAPACITY).last_seq >= 600
