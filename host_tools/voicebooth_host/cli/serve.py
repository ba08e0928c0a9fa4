"""`voicebooth serve`."""

import logging
import signal
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from voicebooth_host.admin.backup.saving import SHORTEST_PASSPHRASE
from voicebooth_host.admin.log.logbook import csv_of
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.alerts import receiver_lines
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import (
    EXISTING_FOLDER,
    booth_names,
    chosen,
    examples,
    json_option,
    yes_option,
)
from voicebooth_host.cli.output import details, inert, report, report_outcome, table, warn
from voicebooth_host.cli.secrets import ask_secret
from voicebooth_host.client import Home
from voicebooth_host.service import archives
from voicebooth_host.service.backups import Backups
from voicebooth_host.service.database import Database
from voicebooth_host.service.standing import standing
from voicebooth_host.service.unit import unit_text
from voicebooth_host.text.wording import counted

_KEEP_IT = "No backup can be read without it, so keep a copy away from this computer."


class _InertLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return inert(super().formatMessage(record))


@click.group(
    invoke_without_command=True,
    epilog=examples(
        "serve", "serve status", "serve backups --folder /mnt/backups", "serve unit", "alerts add"
    ),
)
@click.pass_context
def command(context: click.Context) -> None:
    """Keep the booths in step, send alerts, archive the logs and back up each night, until Ctrl-C.

    It attends every booth that this computer knows by a network address, and must be an owner of each. It
    listens on no port. Changes to booths, receivers and backups take effect while it runs.
    """
    if context.invoked_subcommand:
        return
    if chosen("booth") or chosen("port"):
        raise click.UsageError("The service attends all booths: leave out --booth and --port.")
    from voicebooth_host.service.service import Service  # Apprise is slow to import

    handler = logging.StreamHandler()
    handler.setFormatter(_InertLines("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log = logging.getLogger("voicebooth_host.service")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Service(Home()):
        log.info("Serving. Backups are encrypted: keep what `voicebooth serve passphrase` shows.")
        while True:
            time.sleep(3600)


@command.command()
@json_option
def status() -> None:
    """See whether the service runs, and how its booths and receivers are. Exits with 5 if not all is well."""
    home = Home()
    with Database(home.folder) as database:
        outcome = standing(home, database)
    rows = [
        (one["booth"], one["address"], one["sealed"] or "not yet", one["backed_up"] or "not yet")
        for one in outcome.result["booths"]
    ]
    lines = [*table(["Booth", "Address", "Log sealed", "Backed up"], rows), ""] * bool(rows)
    lines += receiver_lines(outcome.result["receivers"])
    report_outcome(outcome, lines + ["", "The service is running, and all is well."] * (not outcome.warnings))
    if outcome.warnings:
        raise SystemExit(Exit.ATTENTION)


@command.command(epilog=examples("serve backups", "serve backups --folder /mnt/backups --at 03:00 --weeks 8"))
@click.option("--folder", type=EXISTING_FOLDER, help="Where they go. Earlier ones stay where they are.")
@click.option("--at", type=click.DateTime(["%H:%M"]), metavar="HH:MM", help="When, by this computer's clock.")
@click.option("--nights", type=click.IntRange(1, 366), help="How many of the latest to keep.")
@click.option("--weeks", type=click.IntRange(0, 520), help="How many older ones to keep, one a week.")
@json_option
def backups(folder: Path | None, at: datetime | None, nights: int | None, weeks: int | None) -> None:
    """See or change where and when the nightly backups are made, and how many are kept."""
    given = {
        "folder": folder and str(folder.resolve()),
        "at": at and f"{at:%H:%M}",
        "nights": nights,
        "weeks": weeks,
    }
    home = Home()
    with Database(home.folder) as database:
        nightly = Backups(database, home.folder)
        nightly.change_routine({name: value for name, value in given.items() if value is not None})
        routine = nightly.routine()
    kept = f"the latest {routine.nights}, and one a week for {counted(routine.weeks, 'week')} before them"
    report(routine._asdict(), details({"Folder": routine.folder, "Each night at": routine.at, "Kept": kept}))


@command.command(epilog=examples("serve passphrase", "serve passphrase --change"))
@click.option("--change", is_flag=True, help="Ask for a new one. Earlier backups keep theirs.")
@json_option
def passphrase(change: bool) -> None:
    """Show or change the passphrase of the nightly backups."""
    home = Home()
    with Database(home.folder) as database:
        nightly = Backups(database, home.folder)
        if not change:
            report({"passphrase": nightly.passphrase()}, nightly.passphrase())
            click.echo(_KEEP_IT, err=True)
            return
        if len(new := ask_secret("The new passphrase")) < SHORTEST_PASSPHRASE:
            raise click.ClickException(f"A passphrase needs at least {SHORTEST_PASSPHRASE} characters.")
        nightly.set_passphrase(new)
    report({"changed": True}, f"Changed. Earlier backups still need the old one. {_KEEP_IT}")


@command.command(epilog=examples("serve archive", "serve archive front --csv front.csv"))
@click.argument("booth", required=False, shell_complete=booth_names)
@click.option("--csv", type=EXPORT_FILE, help="Save that booth's archive as CSV.")
@yes_option
@json_option
def archive(booth: str | None, csv: Path | None, yes: bool) -> None:
    """Check the archived logs against their seals, or export one. Exits with 5 if one has changed."""
    home, name = Home(), booth or chosen("booth")
    booths = [home.booth(name)] if name else home.real_booths()
    if csv and len(booths) != 1:
        raise click.UsageError("Say which booth's archive to save.")
    with Database(home.folder) as database:
        outcome = archives.check(home, database, booths)
        if csv:
            check_destination(csv, yes)
            events, warnings = archives.events(home, database, booths[0])
            save(csv, "".join(csv_of(events)).encode())
            if csv != STANDARD_OUTPUT:
                count = len(events)
                report({"file": str(csv), "events": count}, f"Saved {counted(count, 'event')} to {csv}.")
            for warning in (*warnings, *outcome.warnings):
                warn(warning)
        else:
            _show_archives(outcome)
    if outcome.warnings:
        raise SystemExit(Exit.ATTENTION)


def _show_archives(outcome: Outcome[list[archives.Checked]]) -> None:
    rows = [
        (
            one["booth"],
            f"{one['events']:,}",
            one["seals"],
            "intact" if one["intact"] else "CHANGED",
            one["seal"],
        )
        for one in outcome.result
    ]
    headings = ["Booth", "Events", "Seals", "Archive", "Latest seal"]
    report_outcome(outcome, table(headings, rows, "No log has been archived yet."))


@command.command(epilog=examples("serve unit"))
def unit() -> None:
    """Print a systemd unit that runs the service as you, from this installation.

    \b
    Save it as /etc/systemd/system/voicebooth-serve.service, and then run:
      sudo systemctl enable --now voicebooth-serve
    """
    click.echo(unit_text(Home().folder), nl=False)
