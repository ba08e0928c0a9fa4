"""`voicebooth log`."""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from voicebooth.events import KINDS
from voicebooth_host.cli.connection import call, connect
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import booth_options, chosen, examples, json_option, wants_json, yes_option
from voicebooth_host.cli.output import inert, report, table, warn
from voicebooth_host.text.wording import counted

if TYPE_CHECKING:
    from voicebooth_host.admin.log.logbook import Entry
    from voicebooth_host.admin.log.merged import Logbooks
    from voicebooth_host.client import Client

_USUAL_COUNT = 50
_POLL_SECONDS = 0.5


def _kinds(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [kind for kind in KINDS if kind.startswith(typed)]


@click.group(
    invoke_without_command=True,
    subcommand_metavar="[verify | kinds]",
    epilog=examples(
        "log --person 0042 --since yesterday",
        "log --kind refused,alarm --follow",
        "log --since 2027-03-01 --until 2027-03-31 --csv march.csv",
        "log --all-booths --since 2h",
    ),
)
@click.option("--person", "person_id", metavar="ID", default="", help="Only this person's events.")
@click.option(
    "--kind", "kinds", metavar="KIND,...", multiple=True, shell_complete=_kinds, help="Only these kinds."
)
@click.option(
    "--since", metavar="TIME", default="", help="From a date, a time, today, yesterday, or 2h (ago)."
)
@click.option("--until", metavar="TIME", default="", help="Up to then. A date includes its whole day.")
@click.option("--last", "-n", type=click.IntRange(1), metavar="COUNT", help="Only the latest events.")
@click.option("--all", "everything", is_flag=True, help=f"Every event, not just the latest {_USUAL_COUNT}.")
@click.option("--follow", "-f", is_flag=True, help="Keep showing new events, until Ctrl-C.")
@click.option("--csv", type=EXPORT_FILE, is_flag=False, flag_value="-", help="Save all that match as CSV.")
@click.option("--all-booths", is_flag=True, help="Merge the logs of every booth that this laptop knows.")
@yes_option
@booth_options
@click.pass_context
def command(
    context: click.Context,
    /,
    last: int | None,
    everything: bool,
    follow: bool,
    csv: Path | None,
    all_booths: bool,
    yes: bool,
    **filters: Any,
) -> None:
    """Read, follow, export or verify the log.

    Shows the latest events, or all those since a time. Times are the site's own.
    """
    from voicebooth_host.admin.log.merged import Logbooks

    if context.invoked_subcommand:
        if all_booths:
            raise click.UsageError("Booths are verified one at a time: give --booth.")
        return
    if follow and (csv or filters["until"]):
        raise click.UsageError("--follow does not go with --csv or --until.")
    if all_booths and (chosen("booth") or chosen("port")):
        raise click.UsageError("--all-booths does not go with --booth or --port.")
    if csv:
        check_destination(csv, yes)
    count = last or (None if everything or csv or filters["since"] else _USUAL_COUNT)
    with ExitStack() as stack:
        books = Logbooks([stack.enter_context(client) for client in _clients(all_booths)], warn, **filters)
        entries = books.read(count)
        booth_width = max(map(len, books.names)) if all_booths else 0
        if csv:
            _export(entries, csv)
        elif follow:
            with suppress(KeyboardInterrupt):
                _follow(books, entries, booth_width)
        elif wants_json():
            report(list(entries), [])
        else:
            _print(entries, booth_width, count if not last else None)
    if books.left_out:
        raise SystemExit(Exit.ATTENTION)


@command.command(epilog=examples("log verify", "log verify --seal SEAL"))
@click.option("--seal", help="The seal from an earlier check, to prove that nothing before it has changed.")
@booth_options
def verify(seal: str | None) -> None:
    """Check the log for damage, tampering and gaps."""
    result = call("log.verify", seal=seal)
    events, problems = counted(result["events"], "event"), result["problem_count"]
    lines = [problem["message"] for problem in result["problems"]]
    lines.append(f"Checked {events}: {counted(problems, 'problem') if problems else 'the log is whole'}.")
    report(result, [*lines, f"Keep this seal away from the booth, for the next check: {result['seal']}"])
    if problems:
        raise SystemExit(Exit.ATTENTION)


@command.command("kinds")
@json_option
def list_kinds() -> None:
    """List the kinds of event, for --kind."""
    meanings = {name: kind.help for name, kind in KINDS.items()}
    report(meanings, table(["Kind", "Meaning"], meanings.items()))


def _clients(all_booths: bool) -> list["Client"]:
    from voicebooth_host.client import Client, Home

    if not all_booths:
        return [connect()]
    home = Home()
    if not home.booths():
        raise click.ClickException("This laptop knows no booths yet. Run `voicebooth pair`.")
    return [Client(home, booth.name) for booth in home.booths()]


def _export(entries: Iterable["Entry"], file: Path) -> None:
    from voicebooth_host.admin.log.logbook import csv_of

    lines = [line.encode() for line in csv_of(entries)]
    save(file, b"".join(lines))
    if file != STANDARD_OUTPUT:
        count = len(lines) - 1
        report({"file": str(file), "events": count}, f"Saved {counted(count, 'event')} to {file}.")


def _follow(books: "Logbooks", entries: Iterable["Entry"], booth_width: int) -> None:
    while True:
        for entry in entries:
            click.echo(json.dumps(entry) if wants_json() else _line(entry, booth_width))
        time.sleep(_POLL_SECONDS)
        entries = books.news()


def _print(entries: Iterator["Entry"], booth_width: int, cut_at: int | None) -> None:
    shown = 0
    while lines := [_line(entry, booth_width) for entry in islice(entries, 500)]:
        click.echo("\n".join(lines))
        shown += len(lines)
    if not shown:
        click.echo("No events match.")
    elif shown == cut_at:
        click.echo(f"These are the latest {shown}. --since or --all shows more.", err=True)


def _line(entry: "Entry", booth_width: int) -> str:
    """In fixed columns, since lines are printed as they arrive."""
    person = f"{entry['id']} {entry['name']}".strip()
    score = "" if entry["score"] is None else f"Score {entry['score']:.1f}."
    story = " ".join(filter(None, (person and f"{person}:", entry["text"], score, entry["detail"])))
    booth = f"{entry['booth']:<{booth_width}}  " if booth_width else ""
    when = entry["local"][:19] or "(clock not set)"
    return inert(f"{when:<19}  {booth}{entry['seq']:>6}  {entry['kind']:<18}  {story}")
