"""Carries out a plan. Booths merge what they get, so a plan gone stale or cut short undoes nothing."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from voicebooth.rules import merge
from voicebooth.rules.person import voice_digest
from voicebooth.site.replica import FORMAT
from voicebooth_host.admin.sync.planning import Plan, Step
from voicebooth_host.admin.sync.survey import Booth, Key, at_each, fetch

Entry = dict[str, Any]
_PAGE_ENTRIES = 50
_PAGE_BYTES = 64_000
_URGENT = ("erase", "replace", "disable", "erase_voice")


def deliver(plan: Plan, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """A booth that fails gets its `problem` set, and catches up the next time."""
    booths = [booth for booth in plan.reached() if plan.changes(booth)]
    steps = [step for booth in booths for step in plan.steps[booth]]
    lock, done = threading.Lock(), 0

    def send(booth: Booth) -> None:
        nonlocal done
        if not booth.facts["door"]:
            booth.client.call("groups.name_door", door=booth.door)
        if booth in plan.settings:
            booth.client.call("settings.set", values=plan.settings[booth])
        # Rules go before the people who refer to them, and losses of access before gains.
        ordered = sorted(
            plan.steps[booth], key=lambda step: (step.kind == "people", step.action not in _URGENT)
        )
        entries = (_entry(step, voiceprints) for step in ordered)
        for number, page in enumerate(_pages(entries)):
            outcomes = booth.client.call("sync.apply", entries=page, total=0 if number else len(ordered))
            clashes = [entry["key"] for entry, outcome in zip(page, outcomes) if outcome == "clash"]
            with lock:
                plan.conflicts += [
                    f"The ID {key} was given to someone else at {booth.name}." for key in clashes
                ]
                done += len(page)
                progress(done, len(steps))

    def withdraw(booth: Booth) -> None:
        safe = [step for step in plan.steps[booth] if step.withdraw_if_at and _print(step) in kept]
        for page in _pages(_entry(step, {}) | {"withdraw": True} for step in safe):
            booth.client.call("sync.apply", entries=page)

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


def _print(step: Step) -> tuple[str, str]:
    return step.key, voice_digest(step.record)


def _collect(sources: dict[tuple[str, str], tuple[Booth, ...]]) -> dict[tuple[str, str], bytes]:
    """Voiceprints by ID and digest, each from the first of its booths that gives a good copy."""
    found: dict[tuple[str, str], bytes] = {}
    for turn in range(max(map(len, sources.values()), default=0)):
        wanted: dict[Booth, list[Key]] = defaultdict(list)
        for (key, digest), booths in sources.items():
            if (key, digest) not in found and turn < len(booths):
                wanted[booths[turn]].append(("voiceprints", key))
        found.update({(key, merge.digest(blob)): blob for (_, (_, key)), blob in fetch(wanted).items()})
    return found


def _entry(step: Step, voiceprints: dict[tuple[str, str], bytes]) -> Entry:
    entry: Entry = {"format": FORMAT, "kind": step.kind, "key": step.key, "record": step.record}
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
