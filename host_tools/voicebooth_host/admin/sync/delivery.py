"""Carries out a plan. Booths merge what they get, so a plan gone stale or cut short undoes nothing."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from voicebooth.rules import merge
from voicebooth.rules.person import voice_digest
from voicebooth.site.replica import FORMAT
from voicebooth_host.admin.sync import damage
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.survey import SiteBooth, at_each
from voicebooth_host.client.operations import groups, settings, sync
from voicebooth_host.client.operations.sync import Entry

_Print = tuple[str, str]  # an ID, and the digest of its voiceprint
_PAGE_ENTRIES = 50
_PAGE_BYTES = 64_000


def deliver(plan: Plan, progress: Callable[[int, int], None]) -> None:
    """A booth that fails gets its `problem` set, and catches up the next time."""
    booths = [booth for booth in plan.reached() if plan.changes(booth)]
    steps = [step for booth in booths for step in plan.steps[booth]]
    lock, done = threading.Lock(), 0

    def send(booth: SiteBooth) -> None:
        nonlocal done
        if booth in plan.settings:
            settings.change(booth.client, plan.settings[booth])
        if not booth.facts["door"]:
            groups.name_door(booth.client, booth.door)
        ordered = sorted(plan.steps[booth], key=lambda step: _turn(step, booth.door))
        for number, page in enumerate(_pages(_entry(step, voiceprints) for step in ordered)):
            outcomes = sync.apply(booth.client, page, 0 if number else len(ordered))
            with lock:
                for entry, outcome in zip(page, outcomes):
                    plan.conflicts += _surprise(booth, entry, outcome)
                done += len(page)
                progress(done, len(steps))

    def withdraw(booth: SiteBooth) -> None:
        safe = [step for step in plan.steps[booth] if step.withdraw_if_at and _print(step) in kept]
        for page in _pages({**_entry(step, {}), "withdraw": True} for step in safe):
            sync.apply(booth.client, page)

    sources = {_print(step): step.send_voice_from for step in steps if step.send_voice_from}
    voiceprints = _collect(sources)
    plan.conflicts += [
        f"The voiceprint of {key} could not be read, so it was not passed on."
        for key, digest in sources
        if (key, digest) not in voiceprints
    ]
    at_each(booths, send)
    kept = _collect({_print(step): step.withdraw_if_at for step in steps if step.withdraw_if_at})
    at_each(booths, withdraw)


def _turn(step: Step, door: str) -> tuple[int, int]:
    """What takes access away goes first, so that no gain meets a limit that has yet to arrive."""
    here = {one.widens for one in step.differences if step.kind != "groups" or one.field == door}
    if step.kind == "keys":
        turn = 0
    elif step.action == "add" and step.kind == "people":
        turn = 4
    elif step.action in ("erase", "disable") and step.kind == "people":
        turn = 1
    elif step.action == "replace" or here == {True, False} or _swaps_hours(step):
        turn = 3
    else:
        turn = 4 if True in here else 2
    return turn, {"people": 1, "cards": 2}.get(step.kind, 0)


def _swaps_hours(step: Step) -> bool:
    """New hours, or another schedule, may take away as well as give."""
    return step.action != "add" and any(
        one.widens and one.field in ("periods", "schedule") for one in step.differences
    )


def _surprise(booth: SiteBooth, entry: Entry, outcome: str) -> list[str]:
    """What happened at the booth between the plan and its delivery."""
    if outcome == "clash":
        return [f"The ID {entry['key']} was given to someone else at {booth.name}."]
    if outcome == "kept_damaged":
        return [damage.still_lost(booth.name, entry["kind"], entry["key"])]
    return []


def _print(step: Step) -> _Print:
    return step.key, voice_digest(step.record)


def _collect(sources: dict[_Print, tuple[SiteBooth, ...]]) -> dict[_Print, bytes]:
    """Each voiceprint from the first of its booths that gives a good copy."""
    found: dict[_Print, bytes] = {}
    wanted: dict[SiteBooth, list[str]] = defaultdict(list)

    def fetch(booth: SiteBooth) -> None:
        for key, blob in sync.voiceprints(booth.client, wanted[booth]):
            found[key, merge.digest(blob)] = blob

    for turn in range(max(map(len, sources.values()), default=0)):
        wanted.clear()
        for (key, digest), booths in sources.items():
            if (key, digest) not in found and turn < len(booths):
                wanted[booths[turn]].append(key)
        at_each(wanted, fetch)
    return found


def _entry(step: Step, voiceprints: dict[_Print, bytes]) -> Entry:
    entry = Entry(format=FORMAT, kind=step.kind, key=step.key, record=step.record)
    if step.send_voice_from:
        entry["voiceprint"] = voiceprints.get(_print(step))
    return entry


def _pages(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    page: list[Entry] = []
    size = 0
    for entry in entries:
        entry_size = len(json.dumps(entry["record"])) + len(entry.get("voiceprint") or b"")
        if page and (len(page) == _PAGE_ENTRIES or size + entry_size > _PAGE_BYTES):
            yield page
            page, size = [], 0
        page.append(entry)
        size += entry_size
    if page:
        yield page
