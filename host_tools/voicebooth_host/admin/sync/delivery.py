"""Carries out a plan. Booths merge what they get, so a plan gone stale or cut short undoes nothing."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator

from voicebooth.errors import FORBIDDEN, BoothError
from voicebooth.rules.person import voice_digest
from voicebooth.site.replica import FORMAT
from voicebooth_host.admin.sync import damage
from voicebooth_host.admin.sync.hearing import hear
from voicebooth_host.admin.sync.plan import Plan, Step
from voicebooth_host.admin.sync.review import review
from voicebooth_host.admin.sync.site_booth import SiteBooth, at_each
from voicebooth_host.client.operations import groups, settings, sync
from voicebooth_host.client.operations.sync import Entry

_PAGE_ENTRIES = 50
_PAGE_BYTES = 64_000


def deliver(plan: Plan, progress: Callable[[int, int], None]) -> None:
    """A booth that fails gets its `failure` set, and catches up the next time."""
    copy, lock = plan.copy, threading.Lock()
    total = sum(len(plan.steps[booth]) for booth in plan.reached())

    def send(booth: SiteBooth) -> None:
        has_changes = plan.changes(booth)
        plan.warnings += copy.orders.carry_out(booth.id, booth.client, urgent=True)
        _set_up(plan, booth)
        ordered = sorted(plan.steps[booth], key=lambda step: _turn(step, booth.door))
        entries = (entry for step in ordered for entry in _entries(plan, step))
        for number, page in enumerate(_pages(entries)):
            outcomes = sync.apply(booth.client, page, 0 if number else len(ordered))
            with lock:
                for entry, outcome in zip(page, outcomes):
                    plan.conflicts += _surprise(booth, entry, outcome)
                plan.sent += len(page)
                progress(plan.sent, total)
        plan.warnings += copy.orders.carry_out(booth.id, booth.client, urgent=False)
        if has_changes:
            hear(plan, booth)

    def confirm(booth: SiteBooth) -> None:
        if not copy.carried.confirm(booth):
            hear(plan, booth)

    def guard(booth: SiteBooth) -> None:
        copy.carried.guard(booth, {step.key: voice_digest(step.record) for step in _spare(plan, booth)})

    if plan.united:
        with copy.database.transaction():
            for person_id, record in plan.united.items():
                copy.records.absorb("people", person_id, [record])
    review(copy)
    for work in (lambda booth: _collect(plan, booth), send, guard, confirm, lambda one: _withdraw(plan, one)):
        at_each(plan.reached(), work)
        review(copy)


def _collect(plan: Plan, booth: SiteBooth) -> None:
    taken, missed = plan.copy.carried.collect(booth)
    plan.learned |= bool(taken)
    plan.conflicts += [f"The voiceprint of {key} could not be read at {booth.name}." for key in missed]
    if missed:
        hear(plan, booth)


def _set_up(plan: Plan, booth: SiteBooth) -> None:
    for name, value in plan.settings.get(booth, {}).items():
        try:
            settings.change(booth.client, {name: value})
        except BoothError as error:
            if error.code != FORBIDDEN:
                raise
            plan.warnings.append(f"{booth.name} keeps its own {name}. {error.message}")
    if booth in plan.door_names:
        groups.name_door(booth.client, booth.door)


def _spare(plan: Plan, booth: SiteBooth) -> list[Step]:
    """A voiceprint leaves a booth only once one that needs it has it."""
    has_keeper = plan.copy.carried.has_keeper
    return [
        one for one in plan.steps[booth] if one.withdraw and has_keeper(one.key, voice_digest(one.record))
    ]


def _withdraw(plan: Plan, booth: SiteBooth) -> None:
    if steps := _spare(plan, booth):
        for page in _pages({**_entry(step), "withdraw": True} for step in steps):
            sync.apply(booth.client, page)
        hear(plan, booth)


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


def _entry(step: Step) -> Entry:
    return Entry(format=FORMAT, kind=step.kind, key=step.key, record=step.record)


def _entries(plan: Plan, step: Step) -> list[Entry]:
    """None for a step that is only about a voiceprint, until the laptop has that."""
    if step.voice and (voiceprint := plan.copy.carried.get(step.key, step.voice)):
        return [{**_entry(step), "voiceprint": voiceprint}]
    return [_entry(step)] * step.is_news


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
