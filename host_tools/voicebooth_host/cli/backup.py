"""voicebooth backup, voicebooth restore."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import check_destination
from voicebooth_host.cli.options import EXISTING_FILE, NEW_FILE, booth_options, examples, yes_option
from voicebooth_host.cli.output import confirm, details, progress, report, say, warn

if TYPE_CHECKING:
    from voicebooth_host.admin.backup.transfer import Summary

_HELD_BACK = {
    "kept_erased_ids": "Erased since the backup, and not brought back",
    "kept_disabled": "Still disabled; `voicebooth people enable` lets them in again",
    "clash": "Left out, because someone else here has the ID",
    "settings": "Settings put back",
}


def _passphrase(new: bool) -> str:
    given = os.environ.get("VOICEBOOTH_PASSPHRASE")
    return given or str(click.prompt("Passphrase", hide_input=True, confirmation_prompt=new, err=True))


def _describe(summary: "Summary") -> Iterator[str]:
    return details(
        {
            "Booth": summary.booth,
            "Made": f"{datetime.fromtimestamp(summary.created):%Y-%m-%d %H:%M}",
            "People": summary.people,
            "Voiceprints": summary.voiceprints,
            "Checksum": summary.checksum[:16],
            "Left out, damaged": ", ".join(summary.damaged),
        }
    )


@click.command("backup", epilog=examples("backup office.vbk"))
@click.argument("file", type=NEW_FILE)
@booth_options
@yes_option
def command(file: Path, yes: bool) -> None:
    """Save people, PINs, voiceprints, rules, settings and words to an encrypted file.

    It asks for a passphrase (scripts set VOICEBOOTH_PASSPHRASE), without which nobody can read the file.
    If it is interrupted, run it again and it goes on from there. To keep the log too, export it with
    `voicebooth log`.
    """
    from voicebooth_host.admin.backup import transfer

    check_destination(file, yes)
    with connect() as client:
        passphrase = _passphrase(new=True)
        with progress("Saving") as show:
            summary = transfer.back_up(client, file, passphrase, show)
    report(asdict(summary), [f"Saved and verified {file}.", *_describe(summary)])
    if summary.damaged:
        warn("Some of the booth's records are damaged. Restoring an earlier backup repairs them.")
        raise SystemExit(Exit.ATTENTION)


@click.command(epilog=examples("restore office.vbk", "restore office.vbk --check"))
@click.argument("file", type=EXISTING_FILE)
@click.option("--check", is_flag=True, help="Only test the file and say what it holds. Needs no booth.")
@booth_options
@yes_option
def restore(file: Path, check: bool, yes: bool) -> None:
    """Put a backup onto a booth, all or nothing.

    People and rules are merged: later changes stay, and nobody erased or disabled on that booth comes back.
    Settings become the backup's. If it is interrupted, run it again within a day and it goes on from there.
    """
    from voicebooth_host.admin.backup import transfer

    passphrase = _passphrase(new=False)
    summary = transfer.inspect_backup(file, passphrase)
    if check:
        report(asdict(summary), [f"{file} is complete and undamaged.", *_describe(summary)])
        return
    for line in _describe(summary):
        say(line)
    with connect() as client:
        confirm(f"Restore this onto {client.name}?", yes)
        with progress("Restoring") as show:
            result = transfer.restore(client, file, passphrase, show)
    report(result, _outcome(result))
    if result["clash"] or result["kept_vocabulary"]:
        raise SystemExit(Exit.ATTENTION)


def _outcome(result: dict[str, Any]) -> Iterator[str]:
    counts = ", ".join(f"{result[name]} {name}" for name in ("added", "updated", "unchanged", "erased"))
    yield f"Restored. People: {counts}; {result['people']} on the booth now."
    yield from (f"{label}: {', '.join(result[name])}" for name, label in _HELD_BACK.items() if result[name])
    if result["kept_vocabulary"]:
        yield "The booth keeps its vocabulary. Anyone restored with the backup's words must enroll again."
