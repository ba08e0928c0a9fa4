"""The job of importing a staff list: check the file, preview it against a booth, and apply that preview."""

from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.cards import held_by_id
from voicebooth_host.admin.people.importing import PAGE_ROWS, Progress, import_people
from voicebooth_host.admin.people.listing import damage_warnings
from voicebooth_host.admin.staff_lists.choices import Choices, Problem
from voicebooth_host.admin.staff_lists.describing import notes
from voicebooth_host.admin.staff_lists.plan import AtBooth, Plan, Wishes, plan_import
from voicebooth_host.admin.staff_lists.reading import StaffList, read_staff_list
from voicebooth_host.admin.staff_lists.remembered import Remembered
from voicebooth_host.admin.staff_lists.rows import on_lines
from voicebooth_host.client import Client, Home
from voicebooth_host.client.operations import Booth, cards, clock, groups, importing, schedules
from voicebooth_host.client.operations.importing import Imported
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.spreadsheets import csv_lines


class Preview(NamedTuple):
    staff: StaffList
    plan: Plan
    problems: list[Problem]  # all that would stop the import
    notes: dict[str, str]  # by topic: whom the plan leaves out, or gives more

    def pin_sheet(self) -> bytes:
        """The generated PINs, as CSV to hand out."""
        # Written as text, so that a spreadsheet keeps a leading zero.
        rows = [(id, name, f"PIN {pin[:3]} {pin[3:]}") for id, name, pin in self.plan.new_pins]
        return "".join(csv_lines([("id", "name", "new PIN"), *rows])).encode() if rows else b""


def check(data: bytes, choices: Choices, home: Home) -> StaffList:
    """Needs no booth, so a time that names its zone is shown in the laptop's."""
    asked = []

    def local(moment: int) -> datetime:
        asked.append(moment)
        return datetime.fromtimestamp(moment, UTC).astimezone()

    staff = read_staff_list(data, choices, local, Remembered(home.folder))
    if asked:
        staff.warnings.append("Times are shown in this laptop's zone. The import uses the booth's.")
    return staff


def preview(client: Client, data: bytes, choices: Choices, wishes: Wishes) -> Preview:
    """Changes nothing at the booth."""
    site_time = cache(lambda: SiteTime(clock.get(client)))
    remembered = Remembered(client.home.folder)
    staff = read_staff_list(data, choices, lambda moment: site_time().local(moment), remembered)
    if staff.problems and not staff.people:
        return Preview(staff, Plan(), staff.problems, {})
    booth = _at_booth(client, with_cards=any("cards" in person for person in staff.people))
    plan = plan_import(staff, booth, wishes)
    problems = staff.problems + plan.problems + _refused_pins(client, staff, plan, booth)
    staff.warnings += damage_warnings(list(booth.damaged))
    return Preview(staff, plan, problems, notes(plan, wishes))


def apply(client: Client, shown: Preview, progress: Progress | None = None) -> Outcome[Imported]:
    """Makes exactly the changes that were shown. If one of those people has changed since, it makes none."""
    if shown.problems:
        raise BoothError(*shown.problems[0])
    plan = shown.plan
    result = Imported(added=0, changed=0, unchanged=0, warnings=[])
    if plan.rows:
        result = import_people(client, plan.rows, progress)
    result["unchanged"] += len(plan.changes) - len(plan.rows)
    return Outcome(result, result["warnings"])


def _at_booth(booth: Booth, with_cards: bool) -> AtBooth:
    every_card = list(cards.get_all(booth)) if with_cards else []
    people, damaged = importing.stored_people(booth)
    return AtBooth(
        {person.id: person for person in people},
        dict.fromkeys(damaged),
        importing.erased_ids(booth),
        [schedule["name"] for schedule in schedules.get_all(booth)["schedules"]],
        [group["name"] for group in groups.get_all(booth)["groups"]],
        {card["card"]: card for card in every_card},
        held_by_id(every_card),
    )


def _refused_pins(client: Booth, staff: StaffList, plan: Plan, booth: AtBooth) -> list[Problem]:
    """Only the booth can tell that a PIN is someone's duress PIN."""
    guarded = {id for id, person in booth.people.items() if person.has_duress_pin}
    rows = [row for row in plan.rows if "pin" in row and row["id"] in guarded]
    return [
        Problem(INVALID, on_lines([staff.lines[id]], f"ID {id}: {reason}"))
        for start in range(0, len(rows), PAGE_ROWS)
        for id, reason in importing.refusals(client, rows[start : start + PAGE_ROWS]).items()
    ]
