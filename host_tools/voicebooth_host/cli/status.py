"""`voicebooth status`."""

import click

from voicebooth.rules import voice_findings
from voicebooth_host.admin import clock, door
from voicebooth_host.admin.status import Topic, overview, people_concerns
from voicebooth_host.cli.alarms import story
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import details, report
from voicebooth_host.text.labels import in_words
from voicebooth_host.text.wording import duration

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
@booth_options
def command(check: bool) -> None:
    """See how the booth is, and what needs attention."""
    with connect() as client:
        status, alarms, concerns = overview(client, read_every_record=check)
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
    verdict = ["Needs attention:", *(f"  {line}" for line in attention)] if attention else ["All is well."]
    report({**status, "attention": attention}, [*details(facts), "", *verdict])
    if check and amiss:
        raise SystemExit(Exit.ATTENTION)
