"""`voicebooth reports`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.reports.absence import A_MONTH, MOST_DAYS, absence
from voicebooth_host.admin.reports.attendance import attendance
from voicebooth_host.admin.reports.door_access import door_access
from voicebooth_host.admin.reports.reach import whole_site
from voicebooth_host.admin.reports.report import Report, cells, csv_of
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import Decorated, booth_options, chosen, examples, yes_option
from voicebooth_host.cli.output import report, table, warn
from voicebooth_host.client import Client
from voicebooth_host.text.wording import counted


@click.group(epilog=examples("reports day yesterday", "reports absent --csv absent.csv", "reports door lab"))
@booth_options
def command() -> None:
    """See who came, who stays away, and who may open a door.

    A report covers every booth, unless you give --booth. If one is out of reach, it says so and exits with 5.
    """


def _report_options(function: Decorated) -> Decorated:
    csv = click.option("--csv", type=EXPORT_FILE, is_flag=False, flag_value="-", help="Save it as CSV.")
    return csv(yes_option(booth_options(function)))


@command.command(
    epilog=examples("reports day", "reports day tuesday", "reports day 2027-03-25 --csv day.csv")
)
@click.argument("day", nargs=-1)
@_report_options
def day(day: tuple[str, ...], csv: Path | None, yes: bool) -> None:
    """Who came in on a day (today, if none is given), with first and last entry and door."""
    _show(lambda booths: attendance(booths, " ".join(day)), csv, yes)


@command.command(epilog=examples("reports absent", "reports absent --days 90"))
@click.option("--days", type=click.IntRange(1, MOST_DAYS), default=A_MONTH, help=f"Instead of {A_MONTH}.")
@_report_options
def absent(days: int, csv: Path | None, yes: bool) -> None:
    """Who has not come for a month, or ever."""
    _show(lambda booths: absence(booths, days), csv, yes)


@command.command(epilog=examples("reports door lab", "reports door lab --csv lab.csv"))
@click.argument("door", nargs=-1)
@_report_options
def door(door: tuple[str, ...], csv: Path | None, yes: bool) -> None:
    """Who may open a door, and why."""
    _show(lambda booths: door_access(booths, " ".join(door)), csv, yes)


def _show(make: Callable[[Sequence[Client]], Outcome[Report]], csv: Path | None, yes: bool) -> None:
    if csv:
        check_destination(csv, yes)
    with Client(booth=chosen("booth"), port=chosen("port")) as client:
        if client.name or client.port:
            client.open()
            made, warnings = make([client])
        else:
            with whole_site(client) as booths:
                made, warnings = make(booths)
    if csv:
        save(csv, "".join(csv_of(made)).encode())
        if csv != STANDARD_OUTPUT:
            count = len(made["rows"])
            facts = {"file": str(csv), "rows": count, "complete": made["complete"]}
            report(facts, f"{made['summary']} Saved {counted(count, 'row')} to {csv}.")
    else:
        report(made, [*table(list(made["columns"].values()), cells(made)), made["summary"]])
    for warning in warnings:
        warn(warning)
    if not made["complete"]:
        raise SystemExit(Exit.ATTENTION)
