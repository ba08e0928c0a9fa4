"""A person's voiceprint, and their right to their data."""

import json
from pathlib import Path

import click

from voicebooth_host.admin.people import changes
from voicebooth_host.cli.connection import connect, connect_for
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import booth_options, examples, yes_option
from voicebooth_host.cli.output import confirm, report, report_outcome, warn
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.text.wording import counted, who


@click.command(epilog=examples("people reset-voice 0042"))
@id_argument
@booth_options
def reset_voice(person_id: str) -> None:
    """Put a voiceprint back as it was enrolled.

    This undoes what the booth has learned from the person's entries since.
    """
    with connect() as client:
        outcome = changes.reset_voice(client, person_id)
    report_outcome(outcome, f"The voiceprint of {who(outcome.result)} is as it was enrolled.")


@click.command(epilog=examples("people erase-voice 0042"))
@id_argument
@yes_option
@booth_options
def erase_voice(person_id: str, yes: bool) -> None:
    """Erase a voiceprint, but keep the person.

    For someone who withdraws their consent. To let them in without it: people edit ID --pin-only.
    """
    with connect_for(person_id) as client:
        name = changes.name_and_id(client, person_id)
        confirm(f"Erase the voiceprint of {name} for good?", yes)
        report_outcome(changes.erase_voice(client, person_id), f"Erased the voiceprint of {name}.")


@click.command(epilog=examples("people export-data 0042 zoe.json"))
@id_argument
@click.argument("file", type=EXPORT_FILE, default="-")
@yes_option
@booth_options
def export_data(person_id: str, file: Path, yes: bool) -> None:
    """Save all that the site's booths hold about one person.

    The file is JSON: their details, consent, voiceprint and events. It holds no PIN.
    """
    from voicebooth_host.admin.whole_site.personal_data import from_every_booth

    check_destination(file, yes)
    with connect_for(person_id) as client:
        data, warnings = from_every_booth(client, person_id)
    for warning in warnings:
        warn(warning)
    save(file, json.dumps(data, indent=2, ensure_ascii=file == STANDARD_OUTPUT).encode() + b"\n")
    if file != STANDARD_OUTPUT:
        events = len(data["log"])
        text = f"Saved the data of {who(data['person'])}, with {counted(events, 'event')}, to {file}."
        report({"file": str(file), "events": events}, text)
