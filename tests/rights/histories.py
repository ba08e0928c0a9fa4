"""Random histories of a site. The long run, which prints the shortest failing story that it can find:

python -m tests.rights.histories [STEPS [FIRST_SEED]]
"""

import gc
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.rights import backups, cards, carrying, checks, edits, imports, mishaps, roles, syncs
from tests.rights.world import World
from voicebooth.errors import BoothError
from voicebooth_host.admin.backup import encrypted_file
from voicebooth_host.client.identity import make_identity

LENGTH = 200
# Each step returns the IDs to try at its booth, or None to try everyone at every booth.
WEIGHTS = {
    edits.add: 9,
    edits.change: 20,
    edits.join_or_leave: 7,
    edits.set_pin: 3,
    edits.give_pass: 3,
    edits.voice: 5,
    edits.erase: 3,
    edits.grant: 5,
    edits.revoke: 2,
    edits.set_schedule: 3,
    edits.remove_rule: 1,
    edits.holiday: 3,
    cards.give_card: 6,
    cards.withdraw_card: 3,
    imports.staff_list: 3,
    roles.overreach: 2,
    roles.managers_edit: 1.5,
    roles.reception_adds_a_visitor: 1,
    roles.reception_gives_a_pass: 1.5,
    roles.enroll_with_a_code: 2,
    carrying.plug_in: 12,
    carrying.revoke_on_the_laptop: 1,
    syncs.whole_sync: 7,
    syncs.cut_sync: 2,
    syncs.slow_sync: 3,
    backups.back_up: 2,
    backups.restore: 2,
    backups.replace_booth: 0.4,
    mishaps.harm_files: 3,
    mishaps.daily_check: 0.7,
    mishaps.power_cut: 0.5,
    mishaps.time_passes: 4,
    mishaps.clock_goes_wrong: 1,
    mishaps.set_clocks: 1.5,
    mishaps.visit: 0.2,
}
_REFUSALS = ("not_found", "conflict", "invalid", "stale")


def history(seed, favoured=()):
    """Each step has its own seed, so that leaving one out changes the others little."""
    random = Random(seed)
    # Every history leans its own way, so that rare steps also meet each other.
    weights = [
        weight * (5 if step in favoured else random.choice([0.3, 1, 1, 3]))
        for step, weight in WEIGHTS.items()
    ]
    steps = [edits.grant, edits.set_schedule, edits.grant, edits.add, syncs.whole_sync]
    steps += random.choices(list(WEIGHTS), weights, k=LENGTH - len(steps))
    return [(step, random.getrandbits(32)) for step in steps]


def play(identity, seed, steps):
    """Returns a tally of what happened. A failure carries the story so far."""
    with tempfile.TemporaryDirectory() as folder, patch.object(encrypted_file, "_SCRYPT_COST", 16):
        world = World(identity, folder, seed)
        try:
            for door in world.doors:
                checks.check_door(world, door, Random(0))
            for step, step_seed in steps:
                _take(world, step, Random(step_seed))
        except Exception as error:
            error.add_note("\n".join([f"History {seed}:", *world.story]))
            raise
        finally:
            world.close()
    return world.tally


def _take(world, step, random):
    door = random.choice(world.doors)
    try:
        ids = step(world, door, random)
        world.tally[step.__name__] += 1
    except BoothError as error:
        harmed = any(one.is_harmed for one in world.doors)
        is_change = step.__module__ in (cards.__name__, edits.__name__, imports.__name__)
        if not is_change or (error.code not in _REFUSALS and not (error.code == "damaged" and harmed)):
            raise
        world.story.append(f"  refused: {error}")
        world.tally["refused"] += 1
        ids = checks.IDS
    for one in world.doors:
        one.reconnect()
        if ids is None or one is door:
            checks.check_door(world, one, random, checks.IDS if ids is None else ids)


def shortened(identity, seed, steps):
    """A part of a failing history that still fails."""
    size = len(steps) // 2
    while size:
        for start in reversed(range(0, len(steps), size)):
            fewer = steps[:start] + steps[start + size :]
            try:
                play(identity, seed, fewer)
            except (AssertionError, BoothError):
                steps = fewer
        size //= 2
    return steps


def main(steps=200_000, first_seed=1000):
    tally = Counter()
    gc.freeze()  # the imports need no collecting
    with tempfile.TemporaryDirectory() as folder:
        identity = Path(folder) / "booth.pem"
        make_identity(identity)
        for done, seed in enumerate(range(first_seed, first_seed + steps // LENGTH), 1):
            try:
                tally += play(identity, seed, history(seed))
            except (AssertionError, BoothError):
                play(identity, seed, shortened(identity, seed, history(seed)))
                raise
            if done % 25 == 0:
                print(f"{done * LENGTH:,} steps, {time.process_time():.0f} s of CPU", flush=True)
    print(", ".join(f"{name} {count:,}" for name, count in tally.most_common()))
    print(f"No fault in {steps // LENGTH * LENGTH:,} steps, which took {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
