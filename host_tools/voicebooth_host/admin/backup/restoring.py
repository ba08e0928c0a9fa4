"""Carries out a restore's plan: the records in one commit, and then the log of a booth that is replaced."""

from typing import TypedDict

from voicebooth.errors import BUSY, CONFLICT, DISK, STALE, BoothError
from voicebooth.site.backup_items import checksum
from voicebooth_host.admin.backup import preview
from voicebooth_host.admin.backup.paging import Progress, pages
from voicebooth_host.admin.backup.plan import Plan, make_plan
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client.operations import Booth, backup, door
from voicebooth_host.client.operations.backup import Committed
from voicebooth_host.text.labels import in_words
from voicebooth_host.text.wording import some_of

_PASSES = 5


class Restored(TypedDict):
    added: int
    updated: int
    unchanged: int
    erased: int
    kept_erased: int
    kept_erased_ids: list[str]
    kept_disabled: list[str]
    clash: list[str]
    settings: list[str]
    kept_vocabulary: bool
    people: int
    events: int  # added to the log
    complete: bool  # False if the admin has something left to put right


def restore(booth: Booth, plan: Plan, progress: Progress | None = None) -> Outcome[Restored]:
    """Changes what the plan shows or less, or nothing. Run again, it goes on where it was broken off."""
    done = _merge(booth, plan, progress)
    warnings = preview.warnings(plan)
    settings = [str(name) for name, _, _ in preview.changed_settings(plan)]
    if settings:
        warnings.append(f"Settings put back: {some_of([in_words(name) for name in settings])}.")
    events, log_is_whole = 0, True
    try:
        events = _bring_log(booth, plan, progress) if plan.brings_log else 0
    except BoothError as error:
        log_is_whole = False
        warnings.append(f"Only part of the log was restored; restoring again goes on. {error.message}")

    def ids(outcome: str) -> list[str]:
        return [item.key for item in plan.with_outcome(outcome)]

    counts = done["outcomes"]
    outcomes = {effect["outcome"] for effect in plan.effects.values()}
    has_leftovers = outcomes & {"clash", "kept_damaged", "kept_vocabulary"} or plan.backup.summary["damaged"]
    result: Restored = {
        "added": len(ids("added")),
        "updated": counts.get("updated", 0),
        "unchanged": counts.get("unchanged", 0) + plan.unchanged,
        "erased": len(ids("erased")),
        "kept_erased": len(ids("kept_erased")),
        "kept_erased_ids": ids("kept_erased"),
        "kept_disabled": ids("kept_disabled"),
        "clash": ids("clash"),
        "settings": settings,
        "kept_vocabulary": "kept_vocabulary" in outcomes,
        "people": done["people"],
        "events": events,
        "complete": plan.same_door and log_is_whole and not has_leftovers,
    }
    return Outcome(result, warnings)


def _merge(booth: Booth, shown: Plan, progress: Progress | None) -> Committed:
    plan = shown
    for _ in range(_PASSES):
        _upload(booth, plan, progress)
        if shown.starts_lockdown:  # first, so that no power cut leaves its people free to enter
            door.lockdown(booth, True)
        try:
            digests = checksum(item.digest for item in plan.effects)
            return backup.commit(booth, digests, checksum(plan.tokens), shown.same_door)
        except BoothError as error:
            if error.code not in (CONFLICT, STALE):
                raise
        # The booth may have restarted after the commit, or someone may have changed it.
        keep_settings = not any(item.kind == "settings" for item in shown.effects)
        plan = make_plan(booth, shown.backup, shown.same_door, keep_settings, shown.newer)
        if not plan.tokens <= shown.tokens or plan.same_door != shown.same_door:
            raise stale()
    raise BoothError(BUSY, "The booth's records keep changing, so nothing was restored. Try again.")


def stale() -> BoothError:
    return BoothError(STALE, "The booth has changed since the preview, so nothing was restored. Try again.")


def _upload(booth: Booth, plan: Plan, progress: Progress | None) -> None:
    sent = backup.uploaded(booth)
    if not sent <= {item.digest for item in plan.effects}:
        backup.cancel(booth)
        sent = set()
    needed = sum(item.size for item in plan.effects if item.digest not in sent)
    needed += sum(item.size for item in plan.effects if item.has_voiceprint)  # and again as a record
    if needed > (free := backup.target(booth)["free"]):
        raise BoothError(
            DISK,
            f"The booth's disk is too full. Nothing was restored: that takes at least {needed / 1e6:.1f} MB, "
            f"and {free / 1e6:.1f} MB are free.",
        )
    for page in pages([(item, item.size, item.digest in sent) for item in plan.effects], progress):
        backup.upload(booth, [plan.packed(item) for item in page])


def _bring_log(booth: Booth, plan: Plan, progress: Progress | None) -> int:
    """How many events the booth lacked."""
    saved = plan.backup
    place = backup.target(booth)["replaced"].get(saved.mark, [0, 0])
    # Someone who reached this booth by a sync has another number here.
    numbers = {
        item.number: did["number"] for item, did in plan.effects.items() if item.number and did["number"]
    }
    count = seen = 0
    for run, events in saved.log_pages():
        seen += len(events)
        if new := [event for event in events if [run, event["seq"]] > place]:
            for event in new:
                event["person"] = numbers.get(event["person"], event["person"])
            backup.add_to_log(booth, saved.mark, run, new)
            count += len(new)
            if progress:
                progress(seen, saved.summary["events"])
    if count:
        backup.finish_log(booth, count)
    return count
