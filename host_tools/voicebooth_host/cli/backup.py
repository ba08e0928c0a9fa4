"""voicebooth backup, voicebooth restore."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect, connect_without_syncing
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import EXISTING_FILE, NEW_FILE, booth_options, examples, yes_option
from voicebooth_host.cli.output import confirm, details, progress, report, report_outcome, say, warn
from voicebooth_host.text.wording import counted

if TYPE_CHECKING:
    from voicebooth_host.admin.backup.contents import Backup
    from voicebooth_host.admin.backup.preview import Preview
    from voicebooth_host.admin.backup.restoring import Restored

_ANOTHER_BOOTH = "If this booth is to take that one's place, restore with --replace."


def _passphrase(new: bool) -> str:
    given = os.environ.get("VOICEBOOTH_PASSPHRASE")
    return given or str(click.prompt("Passphrase", hide_input=True, confirmation_prompt=new, err=True))


@click.command("backup", epilog=examples("backup office.vbk"))
@click.argument("file", type=NEW_FILE)
@booth_options
@yes_option
def command(file: Path, yes: bool) -> None:
    """Save people, PINs, voiceprints, rules, settings, words and the log to an encrypted file.

    It asks for a passphrase (scripts set VOICEBOOTH_PASSPHRASE), without which nobody can read the file.
    If it is interrupted, run it again and it goes on from there. If the booth has damaged records, an
    earlier backup in FILE is kept, and the new one is saved beside it.
    """
    from voicebooth_host.admin.backup import contents, saving

    check_destination(file, yes)
    with connect() as client:
        passphrase = _passphrase(new=True)
        with progress("Saving") as show:
            outcome = saving.back_up(client, file, passphrase, client.home.folder, show)
    saved = outcome.result
    heading = "Saved an incomplete backup as" if saved["damaged"] else "Saved and verified"
    report_outcome(outcome, [f"{heading} {saved['file']}.", *details(contents.facts(saved))])
    if saved["damaged"] or saved["file"] != str(file):
        raise SystemExit(Exit.ATTENTION)


@click.command(
    epilog=examples(
        "restore office.vbk",
        "restore office.vbk --dry-run",
        "restore office.vbk --booth spare --replace",
        "restore office.vbk --check",
    )
)
@click.argument("file", type=EXISTING_FILE)
@click.option("--check", is_flag=True, help="Only test the file and say what it holds. Needs no booth.")
@click.option("--log-csv", type=EXPORT_FILE, help="Only save the backup's log as CSV. Needs no booth.")
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
@click.option("--replace", is_flag=True, help="This booth takes the place of the one that was backed up.")
@click.option("--keep-settings", is_flag=True, help="Leave the booth's settings as they are.")
@booth_options
@yes_option
def restore(
    file: Path,
    check: bool,
    log_csv: Path | None,
    dry_run: bool,
    replace: bool,
    keep_settings: bool,
    yes: bool,
) -> None:
    """Put a backup onto a booth, all or nothing, after showing what will change.

    People and rules are merged: later changes stay, and nobody erased or disabled on that booth comes back.
    Nor does anyone of whom this laptop knows so, and the booth gets all that was changed since the backup.
    Settings become the backup's. A new booth of the same name takes the old one's door, people and log; any
    other booth gets only copies of the people and rules. If it is interrupted, run it again within a day.
    """
    from voicebooth_host.admin.backup import contents, preview
    from voicebooth_host.admin.whole_site import replacement

    if log_csv:
        check_destination(log_csv, yes)
    with contents.open_backup(file, _passphrase(new=False)) as saved:
        if log_csv:
            return _export_log(saved, log_csv)
        if check:
            return _check(saved, file)
        with connect_without_syncing() as client:
            planned = replacement.plan_restore(client, saved, replace, keep_settings)
            shown = preview.preview(planned)
            warnings = [*shown.warnings, *[_ANOTHER_BOOTH] * (not planned.same_door)]
            if dry_run:
                return report_outcome(Outcome(shown.result, warnings), _preview_lines(shown.result))
            say(*_preview_lines(shown.result))
            for warning in warnings:
                warn(warning)
            confirm(f"Restore this onto {client.name}?", yes)
            with progress("Restoring") as show:
                done = replacement.restore(client, planned, show)
    new_warnings = [warning for warning in done.warnings if warning not in warnings]
    report_outcome(Outcome(done.result, new_warnings), _result_lines(done.result))
    if not done.result["complete"]:
        raise SystemExit(Exit.ATTENTION)
    return None


def _check(saved: "Backup", file: Path) -> None:
    from voicebooth_host.admin.backup.contents import facts, incompleteness

    warnings = incompleteness(saved.summary)
    heading = f"{file} is undamaged, but incomplete." if warnings else f"{file} is complete and undamaged."
    report_outcome(Outcome(saved.summary, warnings), [heading, *details(facts(saved.summary))])
    if warnings:
        raise SystemExit(Exit.ATTENTION)


def _export_log(saved: "Backup", file: Path) -> None:
    from voicebooth_host.admin.backup.saved_log import events_of
    from voicebooth_host.admin.log.logbook import csv_of

    save(file, "".join(csv_of(events_of(saved))).encode())
    if file != STANDARD_OUTPUT:
        count = saved.summary["events"]
        report({"file": str(file), "events": count}, f"Saved {counted(count, 'event')} to {file}.")


def _preview_lines(shown: "Preview") -> Iterator[str]:
    yield from details(shown["backup"])
    for widens, heading in ((True, "Changes that may let someone in:"), (False, "Other changes:")):
        if texts := [change["text"] for change in shown["changes"] if change["widens"] == widens]:
            yield from ["", heading, *(f"  {text}" for text in texts)]
    if not shown["changes"]:
        yield from ["", "No person, rule or setting changes."]


def _result_lines(done: "Restored") -> Iterator[str]:
    counts = {name: done[name] for name in ("added", "updated", "unchanged", "erased")}
    tally = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    yield f"Restored. People: {tally}; {done['people']:,} on the booth now."
    if done["events"]:
        yield f"Added {counted(done['events'], 'event')} to the log."
