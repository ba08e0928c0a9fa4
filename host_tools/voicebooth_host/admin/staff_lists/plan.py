"""Compares a staff list with the people at a booth, before anything is changed."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.person import FIELDS
from voicebooth.rules.pin_codes import generate_pin
from voicebooth_host.admin.staff_lists.reading import Roster
from voicebooth_host.text.spreadsheets import csv_lines
from voicebooth_host.text.wording import as_text

Row = dict[str, Any]

_NEWCOMER: Row = {name: field.default for name, field in FIELDS.items()} | {"has_pin": False}


@dataclass(frozen=True)
class Plan:
    changes: list[Row]  # for each person: id, name, action (add, change, same), changes {field: [old, new]}
    rows: list[Row]  # for import_people: only what differs
    pin_sheet: bytes  # generated PINs, as CSV to hand out


def plan_roster(present: Iterable[Row], roster: Roster, give_pins: bool = False) -> Plan:
    """`present` is everyone at the booth. With `give_pins`, those who would have no PIN get one."""
    known = {person["id"]: person for person in present}
    _refuse_lost_zeros(known, roster)
    changes, rows = [], []
    pins: list[tuple[str, str, str]] = []
    for person in roster.people:
        old = known.get(person["id"], _NEWCOMER)
        name = (old | person)["name"]
        row = {field: person[field] for field in FIELDS if field in person and person[field] != old[field]}
        differences = {field: [old[field], new] for field, new in row.items()}
        if "pin" in person:  # it cannot be compared with a hash, so it counts as a change
            row["pin"] = person["pin"]
        elif give_pins and not old["has_pin"]:
            row["pin"] = generate_pin(os.urandom, person["id"])
            pins.append((person["id"], name, row["pin"]))
        if "pin" in row:
            differences["pin"] = ["set" if old["has_pin"] else "", "new"]
        action = "add" if old is _NEWCOMER else "change" if row else "same"
        changes.append({"id": person["id"], "name": name, "action": action, "changes": differences})
        if action != "same":
            rows.append({"id": person["id"], **row})
    return Plan(changes, rows, _pin_sheet(pins) if pins else b"")


def change_text(change: Row) -> str:
    shown = {
        field: [as_text(value) or "(empty)" for value in pair] for field, pair in change["changes"].items()
    }
    if change["action"] == "add":
        return "; ".join(f"{field}: {new}" for field, (_, new) in shown.items() if field != "name")
    return "; ".join(f"{field}: {old} -> {new}" for field, (old, new) in shown.items())


def _refuse_lost_zeros(known: dict[str, Row], roster: Roster) -> None:
    """A spreadsheet that opens a CSV file turns 0042 into 42, and the edit would miss its person."""
    listed = {person["id"] for person in roster.people}
    absent = {int(id): person for id, person in known.items() if id.startswith("0") and id not in listed}
    for person in roster.people:
        twin = None if person["id"] in known else absent.get(int(person["id"]))
        if twin and (twin | person)["name"].casefold() == twin["name"].casefold():
            raise BoothError(
                INVALID,
                f"The file has ID {person['id']} where the booth has {twin['id']}: a spreadsheet may have "
                "dropped the zeros. Export to xlsx and edit that, or list both IDs if they are two people.",
            )


def _pin_sheet(pins: list[tuple[str, str, str]]) -> bytes:
    # Written as text, so that a spreadsheet keeps a leading zero.
    rows = [(person_id, name, f"PIN {pin[:3]} {pin[3:]}") for person_id, name, pin in pins]
    return "".join(csv_lines([("id", "name", "new PIN"), *rows])).encode()
