"""Keeps the table of what is due to each booth true. Its work grows with the changes, not with the site."""

import time
from collections import defaultdict
from collections.abc import Iterable

from voicebooth.site.replica import KINDS
from voicebooth_host.admin.sync import revocations
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.planning import plan_record
from voicebooth_host.admin.sync.site_booth import Key, SiteBooth
from voicebooth_host.admin.sync.site_copy import SiteCopy

_ROWS_A_TURN = 2000  # other threads and processes get the database in between
_ROW = "booth = ? AND kind = ? AND key = ?"
_HOUSEKEEPING = ("date", "tombstone", "withdraw", "voiceprint")
_SAID = {"add": "added", "erase": "erased", "replace": "erased, and added anew", "repair": "repaired"}


def review(copy: SiteCopy) -> None:
    """Work out each row that a change has put in doubt."""
    unreviewed = "SELECT booth, kind, key FROM due INDEXED BY unreviewed WHERE action IS NULL LIMIT ?"
    while copy.database.run(unreviewed, 1):
        with copy.database.transaction():
            plan = Plan(copy, copy.roll.all())
            by_id = {booth.id: booth for booth in plan.booths}
            places = defaultdict(list)
            for number, kind, key in copy.database.run(unreviewed, _ROWS_A_TURN):
                places[kind, key].append(by_id[number])
            needs_voices = [_review(plan, kind, key, booths) for (kind, key), booths in places.items()]
            if any(needs_voices):
                copy.database.run("UPDATE booths SET to_collect = to_collect + 1")
            copy.carried.drop_spare([key for kind, key in places if kind == "people"])


def due_to(copy: SiteCopy, booths: Iterable[SiteBooth]) -> list[tuple[Key, list[SiteBooth]]]:
    """Each record that any of them may lack, in the order in which records refer to each other."""
    places = defaultdict(list)
    for booth in booths:
        for kind, key in copy.database.run("SELECT kind, key FROM due WHERE booth = ?", booth.id):
            places[kind, key].append(booth)
    return sorted(places.items(), key=lambda item: (KINDS.index(item[0][0]), item[0][1]))


def _review(plan: Plan, kind: str, key: str, booths: list[SiteBooth]) -> bool:
    """Gives whether some booth needs a voiceprint."""
    run = plan.copy.database.run
    members = [booth for booth in booths if booth.standing != "apart"]
    plan.steps.clear()
    plan.conflicts.clear()
    plan_record(plan, kind, key, members)
    is_clash = bool(plan.conflicts) and (kind == "cards" or len(plan.copy.records.get(kind, key)) > 1)
    for booth in booths:
        place = booth.id, kind, key
        if steps := plan.steps[booth]:
            run(
                "UPDATE due SET since = CASE WHEN ?4 > revokes THEN ?9 ELSE since END,"
                " action = ?1, text = ?2, shown = ?3, revokes = ?4, voice = ?5"
                " WHERE booth = ?6 AND kind = ?7 AND key = ?8",
                *(*_summary(booth, steps[0]), *place, int(time.time())),
            )
        elif booth in members and (is_clash or booth.holding(kind, key).damaged):
            text = revocations.sentence(kind, key, "", "two people have it" if is_clash else "damaged")
            values = f"action = 'stuck', text = ?, shown = 1, revokes = 0, voice = '' WHERE {_ROW}"
            run("UPDATE due SET " + values, text + " (`voicebooth sync` says what to do)", *place)
        else:
            run(f"DELETE FROM due WHERE {_ROW} AND (feared = '' OR ?)", *place, booth not in members)
            run(f"UPDATE due SET action = '', shown = 0, revokes = 0, voice = '' WHERE {_ROW}", *place)
    return any(step.voice for steps in plan.steps.values() for step in steps)


def _summary(booth: SiteBooth, step: Step) -> tuple[str, str, bool, bool, str]:
    """Its action and its words, whether an admin would miss it, whether it revokes, and its voiceprint."""
    changes = [one.text for one in step.differences]
    here = [one for one in step.differences if step.kind != "groups" or one.field == booth.door]
    revokes = step.action != "add" and bool(revocations.losses(step.kind, here))
    revokes |= step.kind == "people" and step.action in ("erase", "replace")
    what = _SAID.get(step.action) or ", ".join(changes) or ("their voiceprint" if step.voice else "changed")
    shown = step.kind != "keys" and (bool(changes) or step.action not in _HOUSEKEEPING)
    text = revocations.sentence(step.kind, step.key, step.name, what)
    return step.action, text, shown, revokes, "withdraw" if step.withdraw else step.voice
