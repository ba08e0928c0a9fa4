"""`voicebooth status`."""

from typing import TYPE_CHECKING, NamedTuple

import click

from voicebooth.rules import voice_findings
from voicebooth_host.admin import clock, door
from voicebooth_host.admin.status import Overview, Topic, overview, people_concerns
from voicebooth_host.admin.whole_site.reach import has_other_booths
from voicebooth_host.cli.alarms import story
from voicebooth_host.cli.connection import connect, connect_to_site
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import examples, site_options
from voicebooth_host.cli.output import details, report, table, warn
from voicebooth_host.client import Client
from voicebooth_host.client.several import ask_each
from voicebooth_host.text.labels import in_words
from voicebooth_host.text.wording import duration

if TYPE_CHECKING:
    from voicebooth_host.admin.sync import Waiting

_REMEDIES: dict[Topic, str] = {
    "clock": "clock set",
    "zone": "clock zone",
    "retention": "people review",
    "lockdown": "door lockdown --end",
}


@click.command(epilog=examples("status", "status --booth front-door --json", "status --check"))
@click.option(
    "--check", is_flag=True, help="Also read every record and the log, and exit with 5 if anything is amiss."
)
@site_options
def command(check: bool) -> None:
    """See how every booth is, what has not reached it, and what needs attention.

    With --booth or --port, that booth in detail.
    """
    with connect_to_site() as clients:
        findings = _of_site(clients, check) if clients else _of_one(check)
    attention = findings.attention
    verdict = ["Needs attention:", *(f"  {line}" for line in attention)] if attention else [findings.if_well]
    report({**findings.data, "attention": attention}, [*findings.lines, "", *verdict])
    if not findings.is_reached:
        raise SystemExit(Exit.UNREACHABLE)
    if check and findings.amiss:
        raise SystemExit(Exit.ATTENTION)


class _Findings(NamedTuple):
    data: dict[str, object]
    lines: list[str]
    attention: list[str]
    amiss: bool
    is_reached: bool = True
    if_well: str = "All is well."


def _of_one(check: bool) -> _Findings:
    with connect() as client:
        found = _of_booth(client, overview(client, read_every_record=check))
        if not has_other_booths(client):
            return found
    from voicebooth_host.admin.whole_site import courier

    waiting = courier.waiting(client.home)
    behind = _behind(waiting)
    return _Findings(
        {**found.data, "waiting": waiting}, found.lines, behind + found.attention, found.amiss or bool(behind)
    )


def _of_site(clients: list[Client], check: bool) -> _Findings:
    from voicebooth_host.admin.whole_site import overview as site

    failures, warnings = site.bring_up_to_date(clients)
    for warning in warnings:
        warn(warning)
    states = site.of_each(clients, failures, check)
    seen = {state.name: state.overview for state in states if state.overview}
    each, _ = ask_each(
        [one for one in clients if one.name in seen], lambda one: _of_booth(one, seen[one.name])
    )
    waiting = [state.waiting for state in states]
    attention = _behind(waiting)
    attention += [
        f"{state.name} does not answer. {state.failure.message}"
        for state in states
        if state.is_silent and state.failure
    ]
    amiss = bool(attention) or any(found.amiss for found in each.values())
    attention += [f"{name}: {line}" for name in sorted(each) for line in each[name].attention]
    booths, rows = [], []
    for state in states:
        now, last = state.overview and state.overview.status, site.laptop_time(state.waiting["last_reached"])
        booths.append(
            {"name": state.name, "status": now, "problem": state.failure.message if state.failure else ""}
        )
        words = (
            door.wording(now["door"], now["alarms"])["text"]
            if now
            else f"out of reach (last reached: {last})"
        )
        rows.append((state.name, words, f"{now['people']:,}" if now else "", f"{state.waiting['count']:,}"))
    first = next(iter(each.values()), _Findings({}, [], [], False))
    lines = [*first.lines, ""] if len(each) == 1 else []
    lines += table(["Booth", "Door", "People", "Changes on their way"], rows)
    well = "All is well." if len(each) == len(states) else "All is well at the booths in reach."
    return _Findings(
        {**first.data, "booths": booths, "waiting": waiting}, lines, attention, amiss, bool(each), well
    )


def _behind(waiting: "list[Waiting]") -> list[str]:
    alarms = [f"Alarm: {one['alarm']}" for one in waiting if one["alarm"]]
    return alarms + [one["note"] for one in waiting if one["note"]]


def _of_booth(client: Client, seen: Overview) -> _Findings:
    status, alarms, concerns = seen
    shut_out = people_concerns(client, status["states"])
    attention = [f"Alarm: {story(alarm)} ({alarm['when']})" for alarm in alarms]
    if not status["clock"]["trusted"]:
        attention.append("`voicebooth clock set` gives the booth this laptop's time.")
    for concern in concerns:
        remedy = _REMEDIES.get(concern["topic"])
        attention.append(concern["text"] + (f" See `voicebooth {remedy}`." if remedy else ""))
    amiss = bool(attention) or any(concern["fault"] for concern in shut_out)
    attention += [f"{one['text']} See `voicebooth people list --state {one['filter']}`." for one in shut_out]
    facts = {
        "Booth": f"{client.name}, at {client.port}",
        "This laptop": f"{status['laptop']} ({status['role']})",
        "Version": status["version"],
        "Door": door.wording(status["door"], status["alarms"])["text"],
        "People": f"{status['people']:,} ({status['enrolled']:,} enrolled)",
        "Entry by": in_words(status["mode"]),
        "Vocabulary": status["vocabulary"],
        "Voice check": voice_findings.method(status["voice_check"]),
        "Strangers let in": voice_findings.estimate(status["voice_check"]),
        "Clock": clock.time_text(status["clock"]),
        "Running for": duration(status["uptime"]),
        "Network port": status["tcp"]["port"] or None,
    }
    return _Findings(dict(status), list(details(facts)), attention, amiss)
