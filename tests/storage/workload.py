"""An endless, repeatable run of changes, and the judgement of a disk on which it was interrupted."""

import random

from voicebooth.storage.log import AuditLog
from voicebooth.storage.log_check import LogCheck
from voicebooth.storage.store import Store

CAPACITY = 8192  # four files, so that dropping old ones is interrupted too
TABLES = ("people", "voices")


def changes(step):
    """{(table, key): bytes, or None to delete}."""
    chance = random.Random(step)
    return {
        (chance.choice(TABLES), str(chance.randrange(4))): chance.choice(
            [None, b"%d " % step * 50, b"%d" % step]
        )
        for _ in range(chance.choice([1, 1, 3, 6]))
    }


def changed(state, step):
    return {record: data for record, data in (state | changes(step)).items() if data is not None}


def perform(store, log, step):
    """Returns the sequence number of the step's durable event."""

    def make(tables):
        for (table, key), data in changes(step).items():
            tables.delete(table, key) if data is None else tables.put_blob(table, key, data)

    if len(changes(step)) == 1:
        make(store)
    else:
        with store.batch() as batch:
            make(batch)
    padding = {"padding": "x" * 400}
    log.append("door_opened", step, durable=False)
    log.append("refused", step, details=padding, noise=True)
    return log.append("admitted", step, details=padding)["seq"]


def judge(disk, state, step, acknowledged_seq):
    """Check a disk left during `step`, which began from `state`. Returns the state that it holds."""
    store, log = Store(disk), AuditLog(disk, CAPACITY)
    found = {(table, key): store.get_blob(table, key) for table in TABLES for key in store.keys(table)}
    assert found in (state, changed(state, step))
    assert not store.fault and not store.damaged and not log.ended_badly
    if acknowledged_seq:
        assert log.page(1, before=acknowledged_seq + 1)[0]["seq"] == acknowledged_seq
    check = LogCheck(log)
    list(check.steps())
    assert {problem["kind"] for problem in check.problems} <= {"torn"}, check.problems
    return found
