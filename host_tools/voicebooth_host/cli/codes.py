"""`voicebooth codes`."""

from pathlib import Path
from tempfile import TemporaryFile

import click

from voicebooth_host.admin.enrollment import codes
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.files import check_destination, save
from voicebooth_host.cli.options import NEW_FILE, booth_options, examples, yes_option
from voicebooth_host.cli.output import report_outcome, table
from voicebooth_host.text.wording import counted, some_of

_EXAMPLES = (
    "codes issue --all --sheet codes.html",
    "codes issue 0042 --for 2d",
    "codes issue 0042 --replace",
    "codes cancel 0042",
)


@click.group(epilog=examples(*_EXAMPLES))
@booth_options
def command() -> None:
    """Let people enroll themselves at a booth, each with a code that works once."""


@command.command(epilog=examples(*_EXAMPLES[:3]))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "to_all", is_flag=True, help="For everyone who has yet to enroll, and has no code.")
@click.option("--group", default="", metavar="NAME", help="The same, for one group.")
@click.option("--again", is_flag=True, help="With --all or --group: also renew codes that still work.")
@click.option("--for", "length", default=codes.USUAL_LENGTH, show_default=True, help="How long they last.")
@click.option("--replace", is_flag=True, help="Also for someone with a voiceprint or a pass, or PIN-only.")
@click.option("--sheet", type=NEW_FILE, help="Write a page to print, with the consent text and instructions.")
@yes_option
@booth_options
def issue(
    ids: tuple[str, ...],
    to_all: bool,
    group: str,
    again: bool,
    length: str,
    replace: bool,
    sheet: Path | None,
    yes: bool,
) -> None:
    """Issue codes. They are shown once, and a person's earlier code stops working.

    At a booth the person types ID and code, agrees, chooses a PIN and repeats the phrases.
    """
    if bool(ids) == bool(to_all or group):
        raise click.UsageError("Give either IDs, or --all or --group.")
    if replace and not ids:
        raise click.UsageError("--replace is for people named by their IDs.")
    if sheet:
        _check_sheet(sheet, yes)
    with connect() as client:
        if ids:
            outcome = codes.issue(client, ids, length, replace)
        else:
            outcome = codes.issue_to_all(client, group, length, renew=again)
    issued = outcome.result
    done = f"Issued {counted(len(issued['codes']), 'code')}, good until {issued['until_text']}."
    if sheet:
        from voicebooth_host.admin.enrollment.sheet import as_html

        save(sheet, as_html(issued).encode())
        lines = [f"{done} Open {sheet} in a browser and print it. Then delete it."]
    else:
        lines = [
            *table(
                ["ID", "Name", "Code"], [(one["id"], one["name"], one["code"]) for one in issued["codes"]]
            ),
            f"{done} At the booth: ID # code #, then 1 to agree to this text, then a new PIN and #, twice.",
            f"  {issued['consent']}",
        ]
    report_outcome(outcome, lines)


@command.command(epilog=examples(_EXAMPLES[3]))
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@booth_options
def cancel(ids: tuple[str, ...]) -> None:
    """End codes, for a sheet that was lost."""
    with connect() as client:
        outcome = codes.cancel(client, ids)
    ended = outcome.result["cancelled"]
    report_outcome(
        outcome, f"Cancelled for {some_of(ended)}." if ended else "They had no code at this booth."
    )


def _check_sheet(sheet: Path, replace: bool) -> None:
    """Before any code is issued, since none can be shown again."""
    if sheet.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("The sheet is a web page, so its name ends in .html.")
    check_destination(sheet, replace)
    TemporaryFile(dir=sheet.parent).close()
