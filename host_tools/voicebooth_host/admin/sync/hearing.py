"""Asks a booth what has changed since the laptop last asked, and merges that into the laptop's copy."""

from collections import defaultdict

from voicebooth.errors import FORBIDDEN, BoothError
from voicebooth.rules import merge
from voicebooth.rules.record_checks import check_record
from voicebooth.site.replica import KINDS
from voicebooth_host.admin.sync.plan import Plan
from voicebooth_host.admin.sync.site_booth import Key, SiteBooth
from voicebooth_host.admin.sync.site_copy import SiteCopy
from voicebooth_host.client.operations import sync
from voicebooth_host.client.operations.sync import Facts, Holding, Record

Rows = dict[Key, Holding | None]


def hear(plan: Plan, booth: SiteBooth) -> None:
    """Changes nothing at the booth."""
    copy = plan.copy
    try:
        facts, cursor, changed = sync.describe(booth.client, booth.cursor)
    except BoothError as error:
        if error.code == FORBIDDEN:
            copy.roll.set_standing(booth, "forbidden")
            copy.forget_if_forbidden()
        raise
    if changed == {} and facts == booth.facts:
        _note_answer(copy, booth, facts, cursor)
        return
    may_be_apart = not (plan.joins_sites or booth.met) and facts["people"]
    pin_keys = {key for key, _ in sync.inventory(booth.client, "keys")} if may_be_apart else set()
    if _stays_apart(copy, booth, pin_keys):
        return
    rows = _differing(copy, booth) if changed is None else changed
    records = _versions(plan, booth, rows)
    with copy.database.transaction():
        if _stays_apart(copy, booth, pin_keys):  # another booth may have been met meanwhile
            return
        if not booth.met or any(facts[name] != booth.facts[name] for name in ("booth", "door")):
            copy.roll.review_all(booth.id)
        for (kind, key), holding in rows.items():
            record = records.get((kind, key))
            copy.records.note_holding(booth, kind, key, holding, record)
            if record and copy.records.absorb(kind, key, [record]):
                plan.learned = True
        copy.database.run("UPDATE booths SET to_collect = to_collect + 1 WHERE id = ?", booth.id)
        _note_answer(copy, booth, facts, cursor)


def _note_answer(copy: SiteCopy, booth: SiteBooth, facts: Facts, cursor: str) -> None:
    """What the booth holds is now known, so nothing about it need be feared."""
    feared = "WHERE booth = ? AND feared != ''"
    if copy.database.run(f"SELECT 1 FROM due {feared} LIMIT 1", booth.id):
        copy.database.run(f"UPDATE due SET feared = '', action = NULL {feared}", booth.id)
    copy.roll.note(booth, facts, cursor)


def _stays_apart(copy: SiteCopy, booth: SiteBooth, pin_keys: set[str]) -> bool:
    """Booths that were ever synced share their PIN keys. Joining others would let in each one's groups."""
    if not pin_keys or not (ours := copy.rules("keys")) or not pin_keys.isdisjoint(ours):
        return False
    if booth.standing != "apart":
        copy.roll.set_standing(booth, "apart")
        copy.roll.review_all(booth.id)
    return True


def _differing(copy: SiteCopy, booth: SiteBooth) -> Rows:
    listed = {(kind, key): holding for kind in KINDS for key, holding in sync.inventory(booth.client, kind)}
    known = copy.records.holdings_of(booth)
    return {key: listed.get(key) for key in listed | known if listed.get(key) != known.get(key)}


def _versions(plan: Plan, booth: SiteBooth, rows: Rows) -> dict[Key, Record]:
    """Only those that no other booth has shown are fetched."""
    found: dict[Key, Record] = {}
    wanted = defaultdict(list)
    for (kind, key), holding in rows.items():
        if holding and holding.fingerprint:
            if known := plan.copy.records.version(kind, key, holding.fingerprint):
                found[kind, key] = known
            else:
                wanted[kind].append(key)
    for kind, keys in wanted.items():
        for key, record in sync.records(booth.client, kind, keys):
            try:
                check_record(kind, key, record)
            except BoothError as error:
                plan.conflicts.append(f"{booth.name}: {error.message} It was not passed on.")
                continue
            found[kind, key], holding, fingerprint = record, rows[kind, key], merge.fingerprint(record)
            if holding and holding.fingerprint != fingerprint:
                # It has changed since it was listed, so the booth will list it again.
                rows[kind, key] = holding._replace(fingerprint=fingerprint, voice="none")
    return found
