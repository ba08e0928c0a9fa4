"""`voicebooth sync`: show what each booth lacks, ask, and send it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import click

from voicebooth.errors import NO_BOOTH, BoothError
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import examples, json_option, wants_json, yes_option
from voicebooth_host.cli.output import confirm, progress, report, say, warn
from voicebooth_host.text.wording import counted, people_count

if TYPE_CHECKING:
    from voicebooth_host.admin.sync import Booth, Plan

# In the order shown: what takes something away comes first.
_ACTIONS = {
    "erase": "erase",
    "replace": "erase and add anew",
    "disable": "disable",
    "erase_voice": "erase the voiceprints of",
    "withdraw": "withdraw the unneeded voiceprints of",
    "enable": "enable",
    "add": "add",
    "update": "update",
    "voiceprint": "send the voiceprints of",
    "date": "bring dates up to date for",
    "tombstone": "note the erasure of",
}
_NOUNS = {"keys": "PIN key", "schedules": "schedule", "holidays": "holiday", "groups": "group"}
_MOST_NAMED = 5


@click.command(epilog=examples("sync", "sync --check", "sync --yes", "sync front lab"))
@click.argument("names", metavar="[BOOTH]...", nargs=-1)
@click.option("--check", is_flag=True, help="Only show the plan.")
@click.option("--verbose", "-v", is_flag=True, help="Name everyone in the plan.")
@yes_option
@json_option
def command(names: tuple[str, ...], check: bool, verbose: bool, yes: bool) -> None:
    """Give every booth the people, voiceprints and schedules that it should have.

    Takes all the booths that this laptop knows but the simulator, or those named. A booth gets the
    people whose groups may use its door: see `voicebooth groups`.

    Exits with 5 if a booth or a person was left out.
    """
    from voicebooth_host.admin.sync import deliver, make_plan, survey
    from voicebooth_host.client import Client, Home

    home = Home()
    known = sorted({home.booth(name) for name in names}) or home.real_booths()
    if len(known) < 2:
        raise BoothError(NO_BOOTH, "Sync needs two booths or more. Add one with `voicebooth pair`.")
    with ExitStack() as stack:
        plan = make_plan(survey([stack.enter_context(Client(home, booth.name)) for booth in known]))
        for booth in plan.booths:
            for line in _plan_lines(plan, booth, verbose):
                say(line)
        for warning in plan.warnings + plan.conflicts:
            warn(warning)
        shown = len(plan.conflicts)
        applied = not check and any(plan.changes(booth) for booth in plan.reached())
        if applied:
            confirm("Send these changes?", yes)
            with progress("Syncing") as show:
                deliver(plan, show)
    for conflict in plan.conflicts[shown:]:
        warn(conflict)
    report(_as_data(plan, applied) if wants_json() else None, _ending(plan, applied))
    if not plan.reached():
        raise SystemExit(Exit.UNREACHABLE)
    if plan.conflicts or plan.reached() != plan.booths:
        raise SystemExit(Exit.ATTENTION)


def _plan_lines(plan: "Plan", booth: "Booth", verbose: bool) -> Iterator[str]:
    if booth.problem or not plan.changes(booth):
        yield f"{booth.name}: {'not reached' if booth.problem else 'up to date'}"
        return
    yield f"{booth.name}:"
    if not booth.facts["door"]:
        yield f"  join the site as the door {booth.door}"
    for name, value in plan.settings.get(booth, {}).items():
        yield f"  set {name} to {value}"
    grouped = defaultdict(list)
    for step in plan.steps[booth]:
        grouped[step.action, step.kind].append(f"{step.key} {step.name}".strip())
    for (action, kind), who in sorted(grouped.items(), key=lambda item: list(_ACTIONS).index(item[0][0])):
        count = people_count(len(who)) if kind == "people" else counted(len(who), _NOUNS[kind])
        line = f"  {_ACTIONS[action]} {count}"
        if kind == "keys" or (action in ("date", "tombstone") and not verbose):
            yield line
        elif verbose or len(who) <= _MOST_NAMED or action in ("erase", "replace"):
            yield f"{line}: {'; '.join(who)}"
        else:
            yield f"{line}: {'; '.join(who[:_MOST_NAMED])}; ..."


def _ending(plan: "Plan", applied: bool) -> Iterator[str]:
    for booth in plan.booths:
        if booth.problem:
            yield f"{booth.name} was left out, and catches up at the next sync. {booth.problem}"
    if applied:
        yield f"Synced {len(plan.reached())} of {len(plan.booths)} booths."
    elif any(plan.changes(booth) for booth in plan.reached()):
        yield "Nothing was sent."


def _as_data(plan: "Plan", applied: bool) -> dict[str, Any]:
    booths = [
        {
            "name": booth.name,
            "door": booth.door,
            "problem": booth.problem,
            "settings": plan.settings.get(booth, {}),
            "changes": [{"action": s.action, "kind": s.kind, "key": s.key} for s in plan.steps[booth]],
        }
        for booth in plan.booths
    ]
    return {"applied": applied, "booths": booths, "warnings": plan.warnings, "conflicts": plan.conflicts}
