"""Importing and exporting staff lists."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from voicebooth.errors import DAMAGED, INVALID, NOT_FOUND, STALE, TOO_LARGE, BoothError
from voicebooth_host.admin.people import cards
from voicebooth_host.admin.people.listing import damage_warnings, everyone
from voicebooth_host.admin.staff_lists import choices
from voicebooth_host.admin.staff_lists.choices import Choices, Problem
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.files import EXPORT_FILE, STANDARD_OUTPUT, check_destination, save
from voicebooth_host.cli.options import EXISTING_FILE, NEW_FILE, booth_options, examples, yes_option
from voicebooth_host.cli.output import confirm, inert, progress, report, report_outcome, say, table, warn
from voicebooth_host.client import Client, Home
from voicebooth_host.text import dates, decoding
from voicebooth_host.text.wording import as_text, people_count

if TYPE_CHECKING:
    from voicebooth_host.admin.staff_lists.importing import Preview
    from voicebooth_host.admin.staff_lists.reading import StaffList

_IGNORE_A_COLUMN = 'To leave a whole column out, give --column "HEADING=ignore".'
# The option that settles each kind of problem or note.
_OPTIONS = {
    choices.COLUMN: f'Say what a column means with --column "HEADING=MEANING". '
    f"The meanings are: {', '.join(choices.MEANINGS)}.",
    choices.CELL: _IGNORE_A_COLUMN,
    choices.STATUS_WORD: 'Say which with --status "WORD=enabled" or --status "WORD=disabled".',
    choices.NO_ID: "To leave such rows out, give --skip-without-id.",
    choices.SHEET: "Choose one with --sheet NAME.",
    dates.AMBIGUOUS: "Or give --dates day-first or --dates month-first.",
    decoding.ENCODING: "Or name its encoding with --encoding.",
    NOT_FOUND: _IGNORE_A_COLUMN,
    "missing": "To shut them out, give --disable-missing.",
    "kept_disabled": "To let them in, give --enable ID or --enable-all.",
    "kept_erased": "To add them again, give --enable ID or --add-erased.",
}


def _pairs(option: click.Parameter, typed: tuple[str, ...], allowed: list[str]) -> dict[str, str]:
    pairs = {}
    for text in typed:
        name, _, value = text.rpartition("=")
        pairs[name.strip()] = value = "_".join(value.lower().replace("-", " ").split())
        if not name.strip() or value not in allowed:
            raise click.BadParameter(
                f"{text!r} must end in = and one of: {', '.join(allowed)}.", param=option
            )
    return pairs


@click.command(
    "import",
    epilog=examples(
        "people import staff.xlsx --check",
        "people import staff.xlsx --new-pins pins.csv --disable-missing",
        'people import staff.csv --column "Fin=valid_until" --column "Casier=ignore"',
    ),
)
@click.argument("file", type=EXISTING_FILE)
@click.option("--check", is_flag=True, help="Only show how the file is read. Needs no booth.")
@click.option("--dry-run", is_flag=True, help="Only show what would change at the booth.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=MEANING",
    callback=lambda _, option, typed: _pairs(option, typed, [*choices.MEANINGS, choices.AUTO]),
    help="What a column means, or ignore. It is remembered for lists with like headings; auto forgets it.",
)
@click.option(
    "--status",
    "statuses",
    multiple=True,
    metavar="WORD=enabled|disabled",
    callback=lambda _, option, typed: _pairs(option, typed, ["enabled", "disabled"]),
    help="What a word in a column of statuses means. It is remembered too.",
)
@click.option(
    "--dates",
    "date_order",
    type=click.Choice([dates.DAY_FIRST, dates.MONTH_FIRST]),
    help="How to read a date such as 03/04/2028.",
)
@click.option("--encoding", metavar="NAME", help="The encoding of a CSV file, such as windows-1250.")
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook, if several hold people.")
@click.option("--skip-without-id", is_flag=True, help="Leave out rows that have no ID.")
@click.option("--disable-missing", is_flag=True, help="Disable those at the booth who are not in the file.")
@click.option(
    "--enable", multiple=True, metavar="ID,...", help="Let these disabled or erased people back in."
)
@click.option("--enable-all", is_flag=True, help="Enable all the disabled whom the file calls active.")
@click.option("--add-erased", is_flag=True, help="Add again all the erased whom the file lists.")
@click.option("--new-pins", type=NEW_FILE, help="Generate a PIN for those who have none, and save them here.")
@yes_option
@booth_options
def import_staff_list(
    file: Path, check: bool, dry_run: bool, new_pins: Path | None, yes: bool, **given: Any
) -> None:
    """Add and change people from a CSV, xlsx, xls or ods file.

    A row names the columns: id, and any of name, enabled, valid_from, valid_until, schedule, groups,
    extra_time, pin_only and pin, or the usual headings of other systems. You are asked about any other column
    that might limit access.

    You see the changes first; then exactly those are made, or none. People and columns that the file leaves
    out stay as they are, and so does anyone who was disabled or erased.
    """
    from voicebooth_host.admin.staff_lists import importing
    from voicebooth_host.admin.staff_lists.plan import Wishes
    from voicebooth_host.text.sheets import MOST_BYTES

    with file.open("rb") as opened:
        data = opened.read(MOST_BYTES + 1)
    chosen = Choices(
        given["columns"],
        {word: meaning == "enabled" for word, meaning in given["statuses"].items()},
        given["date_order"] or "",
        given["encoding"] or "",
        given["sheet"] or "",
        skip_without_id=given["skip_without_id"],
    )
    if check:
        staff = importing.check(data, chosen, Home())
        _stop_or_warn(file, staff, staff.problems)
        _show_people(staff)
        return
    if new_pins and new_pins.exists():
        raise click.ClickException(f"{str(new_pins)!r} is there already, and may hold PINs. Name a new file.")
    if new_pins:
        check_destination(new_pins, replace=False)
    enable = set(",".join(given["enable"]).replace(",", " ").split())
    wishes = Wishes(
        bool(new_pins), given["disable_missing"], enable, given["enable_all"], given["add_erased"]
    )
    with connect() as client:
        shown = importing.preview(client, data, chosen, wishes)
        _stop_or_warn(file, shown.staff, shown.problems)
        _show_plan(shown, dry_run, wishes.disable_missing)
        if not dry_run:
            _apply(client, shown, new_pins, yes)


@click.command("export", epilog=examples("people export staff.xlsx", "people export staff.csv"))
@click.argument("file", type=EXPORT_FILE, default="-")
@yes_option
@booth_options
def export_staff_list(file: Path, yes: bool) -> None:
    """Save everyone as CSV or xlsx, to edit and import.

    It holds no PINs or voiceprints, so it is not a backup. Choose xlsx to edit it in a spreadsheet, which
    would turn 0042 into 42 in a CSV file.
    """
    from voicebooth_host.admin.staff_lists.writing import write_staff_list

    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise click.ClickException("The file's name must end in .xlsx or .csv.")
    check_destination(file, yes)
    damaged: list[str] = []
    with connect() as client:
        people = list(everyone(client, damaged=damaged))
        held = cards.for_export(client)
    for warning in damage_warnings(damaged):
        warn(warning)
    save(file, write_staff_list(people, xlsx=file.suffix.lower() == ".xlsx", cards=held))
    if file != STANDARD_OUTPUT:
        report({"file": str(file), "people": len(people)}, f"Saved {people_count(len(people))} to {file}.")


def _stop_or_warn(file: Path, staff: "StaffList", problems: list[Problem]) -> None:
    """Each problem takes a line, and the last of each kind names the option that settles it."""
    if problems:
        last = {problem.code: problem for problem in problems}
        for problem in problems:
            option = _OPTIONS.get(problem.code, "") if last[problem.code] is problem else ""
            line = f"{file.name}: {problem.message} {option}".strip()
            click.echo(f"{click.style('Error:', fg='red')} {inert(line)}", err=True)
        raise SystemExit(Exit.REFUSED)
    if staff.encoding_note():
        warn(f"{staff.encoding_note()} If it is another, name it with --encoding.")
    for warning in staff.warnings:
        warn(warning)


def _show_people(staff: "StaffList") -> None:
    from voicebooth_host.admin.staff_lists.writing import COLUMNS

    people = [{**person, **({"pin": "(given)"} if "pin" in person else {})} for person in staff.people]
    columns = [column for column in (*COLUMNS, "pin") if any(column in person for person in people)]
    rows = ([as_text(person.get(column)) for column in columns] for person in people)
    report(people, [*table(columns, rows), people_count(len(people))])


def _show_plan(shown: "Preview", dry_run: bool, disable_missing: bool) -> None:
    from voicebooth_host.admin.staff_lists.describing import change_text, summary

    changes = shown.plan.changes
    rows = [
        (one["action"], one["id"], one["name"], change_text(one))
        for one in changes
        if one["action"] != "same"
    ]
    lines = [*table(["Action", "ID", "Name", "Details"], rows), summary(shown.plan)]
    if dry_run:
        report(changes, lines)
    else:
        say(*lines)
    for topic, note in shown.notes.items():
        warn(note if topic == "missing" and disable_missing else f"{note} {_OPTIONS.get(topic, '')}".strip())


def _apply(client: Client, shown: "Preview", new_pins: Path | None, yes: bool) -> None:
    from voicebooth_host.admin.staff_lists import importing

    if not shown.plan.rows:
        report_outcome(importing.apply(client, shown), [])
        return
    confirm("Make these changes?", yes)
    if new_pins and shown.plan.new_pins:
        save(new_pins, shown.pin_sheet())  # first, so that no PIN can be in force and lost
    with progress("Importing") as show:
        try:
            done = importing.apply(client, shown, show)
        except BoothError as error:
            if new_pins and error.code in (
                INVALID,
                NOT_FOUND,
                TOO_LARGE,
                DAMAGED,
                STALE,
            ):  # surely not applied
                new_pins.unlink(missing_ok=True)
            raise
    lines = [f"Added {people_count(done.result['added'])} and changed {done.result['changed']:,}."]
    if shown.plan.new_pins:
        lines.append(f"The new PINs are in {new_pins}. Hand them out, then delete the file.")
    elif done.result["added"]:
        lines.append("Next, `voicebooth enroll ID` records each voice, and makes a PIN where there is none.")
    report_outcome(done, lines)
