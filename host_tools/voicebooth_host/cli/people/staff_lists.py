"""Importing and exporting staff lists."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from voicebooth.errors import INVALID, NOT_FOUND, TOO_LARGE, BoothError
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import EXISTING_FILE, NEW_FILE, booth_options, examples, yes_option
from voicebooth_host.cli.output import confirm, progress, report, report_change, say, table, warn
from voicebooth_host.cli.people.showing import read_people
from voicebooth_host.text import dates
from voicebooth_host.text.wording import as_text, people_count, some_of

if TYPE_CHECKING:
    from voicebooth_host.admin.staff_lists import Roster
    from voicebooth_host.client import Client


@click.command(
    "import",
    epilog=examples(
        "people import staff.xlsx --check",
        "people import staff.xlsx --new-pins pins.csv",
        "people import staff.csv --dates day-first",
    ),
)
@click.argument("file", type=EXISTING_FILE)
@click.option("--check", is_flag=True, help="Only show how the file is read. Needs no booth.")
@click.option("--dry-run", is_flag=True, help="Only show what would change at the booth.")
@click.option(
    "--dates",
    "date_order",
    type=click.Choice([dates.DAY_FIRST, dates.MONTH_FIRST]),
    help="How to read a date such as 03/04/2028.",
)
@click.option("--new-pins", type=NEW_FILE, help="Generate a PIN for those who have none, and save them here.")
@yes_option
@booth_options
def import_roster(
    file: Path, check: bool, dry_run: bool, date_order: str | None, new_pins: Path | None, yes: bool
) -> None:
    """Add and change people from a CSV or xlsx file.

    A row names the columns: id, and any of name, enabled, valid_from, valid_until, schedule, groups,
    extra_time, pin_only and pin. You see the changes first; then all are made, or none. People and columns
    that the file leaves out stay as they are.
    """
    roster = _read(file, date_order or "")
    if roster.ignored:
        warn(f"These columns are ignored: {', '.join(roster.ignored)}.")
    if check:
        _show(roster)
    elif new_pins and new_pins.exists():
        raise click.ClickException(f"{str(new_pins)!r} is there already, and may hold PINs. Name a new file.")
    else:
        _apply(roster, dry_run, new_pins, yes)


@click.command("export", epilog=examples("people export staff.xlsx", "people export staff.csv"))
@click.argument("file", type=EXPORT_FILE, default="-")
@yes_option
@booth_options
def export_roster(file: Path, yes: bool) -> None:
    """Save everyone as CSV or xlsx, to edit and import.

    It holds no PINs or voiceprints, so it is not a backup. Choose xlsx to edit it in a spreadsheet, which
    would turn 0042 into 42 in a CSV file.
    """
    from voicebooth_host.admin.staff_lists.writing import write_roster

    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise click.ClickException("The file's name must end in .xlsx or .csv.")
    check_destination(file, yes)
    with connect() as client:
        people = read_people(client)
    save(file, write_roster(people, xlsx=file.suffix.lower() == ".xlsx"))
    if file != STANDARD_OUTPUT:
        report({"file": str(file), "people": len(people)}, f"Saved {people_count(len(people))} to {file}.")


def _read(file: Path, date_order: str) -> "Roster":
    from voicebooth_host.admin.staff_lists import cells, read_roster

    with file.open("rb") as opened:
        data = opened.read(cells.MOST_BYTES + 1)
    try:
        return read_roster(data, date_order)
    except BoothError as error:
        option = " Or give --dates day-first or --dates month-first." * (error.code == dates.AMBIGUOUS)
        raise BoothError(error.code, f"{file.name}: {error.message}{option}") from None


def _show(roster: "Roster") -> None:
    from voicebooth_host.admin.staff_lists.writing import COLUMNS

    people = [person | ({"pin": "(given)"} if "pin" in person else {}) for person in roster.people]
    columns = [column for column in (*COLUMNS, "pin") if any(column in person for person in people)]
    rows = ([as_text(person.get(column)) for column in columns] for person in people)
    report(people, [*table(columns, rows), people_count(len(people))])


def _apply(roster: "Roster", dry_run: bool, new_pins: Path | None, yes: bool) -> None:
    from voicebooth_host.admin.staff_lists.plan import plan_roster

    if new_pins:
        check_destination(new_pins, replace=False)
    with connect() as client:
        _require_rules(client, roster)
        plan = plan_roster(read_people(client), roster, give_pins=bool(new_pins))
        if dry_run:
            report(plan.changes, _lines(plan.changes))
            return
        say(*_lines(plan.changes))
        if not plan.rows:
            report({"added": 0, "changed": 0, "unchanged": len(roster.people), "warnings": []}, [])
            return
        confirm("Make these changes?", yes)
        if new_pins and plan.pin_sheet:
            save(new_pins, plan.pin_sheet)  # first, so that no PIN can be in force and lost
        with progress("Importing") as show:
            try:
                result = import_people(client, plan.rows, show)
            except BoothError as error:
                if new_pins and error.code in (INVALID, NOT_FOUND, TOO_LARGE):  # surely not applied
                    new_pins.unlink(missing_ok=True)
                raise
    result["unchanged"] += len(roster.people) - len(plan.rows)
    lines = [f"Added {people_count(result['added'])} and changed {result['changed']:,}."]
    if plan.pin_sheet:
        lines.append(f"The new PINs are in {new_pins}. Hand them out, then delete the file.")
    elif result["added"]:
        lines.append("Next, `voicebooth enroll ID` records each voice, and makes a PIN where there is none.")
    report_change(result, lines)


def _require_rules(client: "Client", roster: "Roster") -> None:
    """The booth would refuse these too, but only after the plan was agreed, and one at a time."""
    named = {
        "schedules": {person.get("schedule", "") for person in roster.people} - {""},
        "groups": {group for person in roster.people for group in person.get("groups", ())},
    }
    for kind, names in named.items():
        if missing := names - {rule["name"] for rule in client.call(f"{kind}.list")[kind]}:
            raise BoothError(
                NOT_FOUND,
                f"The file names {kind} that the booth lacks: {some_of(sorted(missing))}. "
                f"Make them with `voicebooth {kind}`, or rename that column.",
            )


def _lines(changes: list[dict[str, Any]]) -> list[str]:
    from voicebooth_host.admin.staff_lists.plan import change_text

    rows = [
        (row["action"], row["id"], row["name"], change_text(row))
        for row in changes
        if row["action"] != "same"
    ]
    counts = Counter(row["action"] for row in changes)
    summary = f"{counts['add']:,} to add, {counts['change']:,} to change, {counts['same']:,} unchanged."
    return [*table(["Action", "ID", "Name", "Details"], rows), summary]
