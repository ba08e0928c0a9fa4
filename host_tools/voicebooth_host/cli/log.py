"""`voicebooth log`."""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import click

from voicebooth.events import KINDS
from voicebooth_host.admin.log.logbook import Event, Search, csv_of
from voicebooth_host.admin.log.merged import Logbooks
from voicebooth_host.admin.log.sentences import detail_in_words
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import booth_options, chosen, examples, json_option, wants_json, yes_option
from voicebooth_host.cli.output import inert, report, table, warn
from voicebooth_host.client import Client, Home
from voicebooth_host.client.operations import log
from voicebooth_host.text.wording import counted

_USUAL_COUNT = 50
_POLL_SECONDS = 0.5


def _kinds(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [kind for kind in KINDS if kind.startswith(typed)]


@click.group(
    invoke_without_command=True,
    subcommand_metavar="[verify | kinds]",
    epilog=examples(
        "log --person 0042 --since yesterday",
        'log --person "Zoë Example" --since tuesday',
        "log --kind refused,alarm --follow",
        "log --since 2027-03-01 --until 2027-03-31 --csv march.csv",
        "log --all-booths --since 2h",
    ),
)
@click.option("--person", metavar="WHO", default="", help="Only this person's events: an ID, or a name.")
@click.option(
    "--kind", "kinds", metavar="KIND,...", multiple=True, shell_complete=_kinds, help="Only these kinds."
)
@click.option(
    "--since", metavar="TIME", default="", help="From a date, a time, yesterday, tuesday, or 2h (ago)."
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
    **typed: Any,
) -> None:
    """Read, follow, export or verify the log.

    Shows the latest events, or all those since a time. Times are the site's own.
    """
    if context.invoked_subcommand:
        if all_booths:
            raise click.UsageError("Booths are verified one at a time: give --booth.")
        return
    search = Search(**typed)
    if follow and (csv or search.until):
        raise click.UsageError("--follow does not go with --csv or --until.")
    if all_booths and (chosen("booth") or chosen("port")):
        raise click.UsageError("--all-booths does not go with --booth or --port.")
    if csv:
        check_destination(csv, yes)
    count = last or (None if everything or csv or search.since else _USUAL_COUNT)
    with ExitStack() as stack:
        books = Logbooks([stack.enter_context(client) for client in _clients(all_booths)], search, warn)
        events = books.read(count)
        booth_width = max(map(len, books.names)) if all_booths else 0
        if csv:
            _export(events, csv)
        elif follow:
            with suppress(KeyboardInterrupt):
                _follow(books, events, booth_width)
        elif wants_json():
            report(list(events), [])
        else:
            _print(events, booth_width, count if not last else None)
    if books.left_out:
        raise SystemExit(Exit.ATTENTION)


@command.command(epilog=examples("log verify", "log verify --seal SEAL"))
@click.option("--seal", help="The seal from an earlier check, to prove that nothing before it has changed.")
@booth_options
def verify(seal: str | None) -> None:
    """Check the log for damage, tampering and gaps."""
    with connect() as client:
        result = log.verify(client, seal)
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


def _clients(all_booths: bool) -> list[AbstractContextManager[Client]]:
    if not all_booths:
        return [connect()]
    home = Home()
    if not home.booths():
        raise click.ClickException("This laptop knows no booths yet. Run `voicebooth pair`.")
    return [Client(home, booth.name) for booth in home.booths()]


def _export(events: Iterable[Event], file: Path) -> None:
    lines = [line.encode() for line in csv_of(events)]
    save(file, b"".join(lines))
    if file != STANDARD_OUTPUT:
        count = len(lines) - 1
        report({"file": str(file), "events": count}, f"Saved {counted(count, 'event')} to {file}.")


def _follow(books: Logbooks, events: Iterable[Event], booth_width: int) -> None:
    while True:
        for event in events:
            click.echo(json.dumps(event) if wants_json() else _line(event, booth_width))
        time.sleep(_POLL_SECONDS)
        events = books.news()


def _print(events: Iterator[Event], booth_width: int, cut_at: int | None) -> None:
    shown = 0
    while lines := [_line(event, booth_width) for event in islice(events, 500)]:
        click.echo("\n".join(lines))
        shown += len(lines)
    if not shown:
        click.echo("No events match.")
    elif shown == cut_at:
        click.echo(f"These are the latest {shown}. --since or --all shows more.", err=True)


def _line(event: Event, booth_width: int) -> str:
    """In fixed columns, since lines are printed as they arrive."""
    person = f"{event['id']} {event['name']}".strip()
    score = "" if event["score"] is None else f"Score {event['score']:.1f}."
    detail = detail_in_words(event["kind"], event["detail"])
    story = " ".join(filter(None, (person and f"{person}:", event["text"], score, detail)))
    booth = f"{event['booth']:<{booth_width}}  " if booth_width else ""
    when = event["local"][:19] or "(clock not set)"
    return inert(f"{when:<19}  {booth}{event['seq']:>6}  {event['kind']:<18}  {story}")
