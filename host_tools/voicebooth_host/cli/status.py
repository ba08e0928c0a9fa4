"""`voicebooth status`."""

import click

from voicebooth_host.cli.clock import clock_text, clock_warnings
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import details, report
from voicebooth_host.text.wording import counted, door_state, duration

_MODES = {"pin_and_voice": "ID, PIN and voice", "id_and_voice": "ID and voice, with no PIN"}


@click.command(epilog=examples("status", "status --booth front-door --json", "status --check"))
@click.option(
    "--check", is_flag=True, help="Also read every stored record, and exit with 5 if anything is amiss."
)
@booth_options
def command(check: bool) -> None:
    """See how the booth is, and what needs attention."""
    with connect() as client:
        status = client.call("status")
        notices = client.call("retention.list")["notices"] if status["retention_notices"] else []
        damaged = client.call("storage.check")["damaged"] if check else []
    attention = [f"Alarm: {alarm['text']}" for alarm in status["alarms"]]
    attention += clock_warnings(status["clock"])
    attention += [f"The record {record['key']!r} in {record['table']} is damaged." for record in damaged]
    if notices:
        attention.append(
            f"{counted(len(notices), 'unused voiceprint')} will be erased: see `voicebooth people review`."
        )
    if status["tcp"]["fault"]:
        attention.append(status["tcp"]["fault"])
    facts = {
        "Booth": f"{client.name}, at {client.port}",
        "Door": door_state(status["door"]),
        "People": f"{status['people']:,} ({status['enrolled']:,} enrolled)",
        "Entry by": _MODES[status["mode"]],
        "Vocabulary": status["vocabulary"],
        "Clock": clock_text(status["clock"]),
        "Running for": duration(status["uptime"]),
        "Network port": status["tcp"]["port"] or None,
    }
    verdict = ["Needs attention:", *(f"  {line}" for line in attention)] if attention else ["All is well."]
    report(status | {"attention": attention}, [*details(facts), "", *verdict])
    if check and attention:
        raise SystemExit(Exit.ATTENTION)
