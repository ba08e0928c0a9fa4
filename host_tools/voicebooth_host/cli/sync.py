"""`voicebooth sync`: show what each booth lacks, ask, and send it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from voicebooth.errors import NO_BOOTH, BoothError
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import examples, json_option, yes_option
from voicebooth_host.cli.output import confirm, progress, report, say, warn
from voicebooth_host.text.wording import counted, people_count

if TYPE_CHECKING:
    from voicebooth_host.admin.sync.result import BoothSynced, Change, Synced

# In the order shown: what takes something away comes first.
_ACTIONS = {
    "erase": "erase",
    "replace": "erase and add anew",
    "disable": "disable",
    "erase_voice": "erase the voiceprints of",
    "withdraw": "withdraw the unneeded voiceprints of",
    "repair": "repair the damaged records of",
    "enable": "enable",
    "add": "add",
    "update": "update",
    "voiceprint": "send the voiceprints of",
    "date": "bring dates up to date for",
    "tombstone": "note the erasure of",
}
_NOUNS = {
    "keys": "PIN key",
    "schedules": "schedule",
    "holidays": "holiday",
    "groups": "group",
    "cards": "card",
}
_MOST_NAMED = 20


@click.command(
    epilog=examples("sync", "sync --check", "sync --yes", "sync front lab", "sync --same-person 42")
)
@click.argument("names", metavar="[BOOTH]...", nargs=-1)
@click.option("--check", is_flag=True, help="Only show the plan.")
@click.option("--verbose", "-v", is_flag=True, help="Name everyone in the plan, and every change.")
@click.option(
    "--same-person",
    metavar="ID",
    multiple=True,
    help="This ID was added at several booths for one person: join their records. May be repeated.",
)
@click.option("--same-names", is_flag=True, help="Do that wherever the ID and the name are both equal.")
@yes_option
@json_option
def command(
    names: tuple[str, ...],
    check: bool,
    verbose: bool,
    same_person: tuple[str, ...],
    same_names: bool,
    yes: bool,
) -> None:
    """Give every booth the people, voiceprints and schedules that it should have.

    Takes all the booths that this laptop knows but the simulator, or those named. A booth gets the
    people whose groups may use its door: see `voicebooth groups`. The plan marks with + each change that
    gives more access. Where two booths were changed differently, the narrower right holds.

    The laptop keeps a copy of the site, so by cable, run this at each booth in turn.

    Exits with 5 if a booth or a person was left out.
    """
    from voicebooth_host.admin import sync
    from voicebooth_host.client import Client, Home

    home = Home()
    known = sorted({home.booth(name) for name in names}) or home.real_booths()
    if len(known) < 2 and len(home.real_booths()) < 2:
        raise BoothError(NO_BOOTH, "Sync needs two booths or more. Add one with `voicebooth pair`.")
    with ExitStack() as stack:
        is_real = set(known) <= set(home.real_booths())
        copy = stack.enter_context(sync.open_copy(home) if is_real else sync.SiteCopy())
        clients = [stack.enter_context(Client(home, booth.name)) for booth in known]
        plan = sync.prepare(copy, clients, same_person, same_names)
        outcome = shown = sync.preview(plan)
        say(*(line for booth in shown.result["booths"] for line in _plan_lines(booth, verbose)))
        for warning in shown.warnings:
            warn(warning)
        has_changes = plan.has_changes()
        if has_changes and not check:
            confirm("Send these changes?", yes)
        if not check:  # with nothing to send, there may still be voiceprints to take to other booths
            with progress("Syncing") as show:
                outcome = sync.send(plan, show)
            outcome.result["applied"] = has_changes
        waiting = sync.pending(copy)
    for warning in outcome.warnings[len(shown.warnings) :]:
        warn(warning)
    report({**outcome.result, "waiting": waiting}, _ending(outcome.result, has_changes))
    for behind in [] if check else waiting:
        for sentence in filter(None, (behind["alarm"], behind["note"])):
            warn(sentence)
    if not plan.reached():
        raise SystemExit(Exit.UNREACHABLE)
    if plan.conflicts or plan.reached() != plan.booths:
        raise SystemExit(Exit.ATTENTION)


def _plan_lines(booth: "BoothSynced", verbose: bool) -> Iterator[str]:
    if booth["problem"] or not (booth["changes"] or booth["settings"] or booth["joins"] or booth["orders"]):
        yield f"{booth['name']}: {'not reached' if booth['problem'] else 'up to date'}"
        return
    yield f"{booth['name']}:"
    yield from (f"  carry out {order}" for order in booth["orders"])
    if booth["joins"]:
        yield f"  join the site as the door {booth['door']}"
    for name, value in booth["settings"].items():
        yield f"  set {name} to {value}"
    grouped = defaultdict(list)
    for change in booth["changes"]:
        grouped[change["action"], change["kind"]].append(change)
    for (action, kind), changes in sorted(grouped.items(), key=lambda item: list(_ACTIONS).index(item[0][0])):
        count = people_count(len(changes)) if kind == "people" else counted(len(changes), _NOUNS[kind])
        line = f"  {_ACTIONS[action]} {count}"
        if kind == "keys" or (action in ("date", "tombstone") and not verbose):
            yield line
        else:
            yield f"{line}: {_named(changes, verbose or action in ('erase', 'replace'))}"
            yield from _detail_lines(changes, verbose)


def _detail_lines(changes: "list[Change]", verbose: bool) -> Iterator[str]:
    """Every widening is shown, once, with all whom it concerns. Only a crowd of newcomers is cut short."""
    concerned = defaultdict(list)
    for change in changes:
        for text in change["widens"]:
            concerned["+", text].append(change)
        for text in change["other"] if verbose or len(changes) <= _MOST_NAMED else ():
            concerned[" ", text].append(change)
    for (sign, text), some in sorted(concerned.items(), key=lambda item: item[0][0] != "+"):
        if len(some) == len(changes):
            yield f"    {sign} {text}"
        else:
            yield f"    {sign} {text}: {_named(some, verbose or some[0]['action'] != 'add')}"


def _named(changes: "list[Change]", all_of_them: bool) -> str:
    everyone_gains = changes[0]["action"] != "add" and all(change["widens"] for change in changes)
    shown = changes if all_of_them or everyone_gains else changes[:_MOST_NAMED]
    names = "; ".join(f"{change['key']} {change['name']}".strip() for change in shown)
    return (
        names
        if len(shown) == len(changes)
        else f"{names}; and {len(changes) - len(shown):,} more, whom --verbose names"
    )


def _ending(result: "Synced", has_changes: bool) -> Iterator[str]:
    missed = [booth for booth in result["booths"] if booth["problem"]]
    for booth in missed:
        yield f"{booth['name']} was left out, and catches up at the next sync. {booth['problem']}"
    if result["applied"]:
        yield f"Synced {len(result['booths']) - len(missed)} of {len(result['booths'])} booths."
    elif has_changes:
        yield "Nothing was sent."
