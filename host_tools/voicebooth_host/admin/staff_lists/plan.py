"""Compares a staff list with the people at a booth, before anything is changed.

A list never lifts a disabling or undoes an erasure by itself: it may be older than the admin's act. For the
same reason it gives only cards that nobody ever had.
"""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypedDict, cast

from voicebooth.errors import DAMAGED, INVALID, NOT_FOUND, TOO_LARGE, BoothError
from voicebooth.rules.card_owners import HELD
from voicebooth.rules.person import FIELDS, LONGEST_ID, MAX_PEOPLE, check_validity
from voicebooth.rules.pin_codes import generate_pin
from voicebooth.rules.previews import ERASED, NOBODY, USUAL
from voicebooth_host.admin.people.cards import state_text
from voicebooth_host.admin.staff_lists.choices import Problem
from voicebooth_host.admin.staff_lists.reading import StaffList
from voicebooth_host.admin.staff_lists.rows import Listed, on_lines
from voicebooth_host.client.operations.cards import Card
from voicebooth_host.client.operations.importing import Row, Stored
from voicebooth_host.text.sheets import tidy
from voicebooth_host.text.wording import some_of, who


@dataclass(frozen=True)
class Wishes:
    """What the admin wants done beyond what the file says."""

    new_pins: bool = False  # for those who are enabled and have none
    disable_missing: bool = False
    enable: Collection[str] = ()  # IDs that may come back, whether disabled or erased
    enable_all: bool = False  # all the disabled whom the file calls active
    add_erased: bool = False


class AtBooth(NamedTuple):
    people: Mapping[str, Stored]
    damaged: Collection[str]
    erased: Collection[str]
    schedules: Collection[str]
    groups: Collection[str]
    cards: Mapping[str, Card] = {}  # by number. Read only for a list that has any, like the next.
    held_cards: Mapping[str, list[str]] = {}  # by ID


class Change(TypedDict):
    id: str
    name: str
    action: Literal["add", "change", "same"]
    changes: dict[str, list[object]]  # field: [old, new]


class Named(TypedDict):
    id: str
    name: str


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # what is sent: only what differs
    new_pins: list[tuple[str, str, str]] = field(default_factory=list)  # ID, name and PIN
    missing: list[Named] = field(default_factory=list)  # enabled at the booth, and not in the file
    kept_disabled: list[Named] = field(default_factory=list)
    kept_erased: list[Named] = field(default_factory=list)
    kept_cards: list[Named] = field(default_factory=list)  # each name says which card stands in the way
    problems: list[Problem] = field(default_factory=list)


def plan_import(staff: StaffList, booth: AtBooth, wishes: Wishes) -> Plan:
    plan = Plan(problems=[*_unknown_rules(staff, booth), *_lost_zeros(staff, booth)])
    for person in staff.people:
        try:
            _plan_person(plan, person, booth, wishes)
        except BoothError as error:
            plan.problems.append(_problem(staff, person["id"], error.code, error.message))
    for old in booth.people.values():
        if old.id not in staff.lines and _fields_of(old)["enabled"]:
            plan.missing.append(_named(old))
            if wishes.disable_missing:
                _plan_person(plan, {"id": old.id, "enabled": False}, booth, wishes)
    if wishes.disable_missing and not staff.lines:
        plan.problems.append(Problem(INVALID, "The file has no people, so everyone would be disabled."))
    gone = {person["id"] for person in staff.people if person.get("enabled") is False}
    if unfit := sorted(id for id in wishes.enable if id not in staff.lines or id in gone):
        message = f"Only those whom the file lists as active can be enabled, and not: {some_of(unfit)}."
        plan.problems.append(Problem(INVALID, message))
    total = len(booth.people) + len(booth.damaged) + sum(one["action"] == "add" for one in plan.changes)
    if total > MAX_PEOPLE:
        plan.problems.append(
            Problem(TOO_LARGE, f"That makes {total:,} people. A booth holds {MAX_PEOPLE:,}.")
        )
    return plan


def _fields_of(stored: Stored | None) -> Mapping[str, object]:
    return {**USUAL, **stored.was} if stored else USUAL


def _named(stored: Stored) -> Named:
    return {"id": stored.id, "name": str(_fields_of(stored)["name"])}


def _plan_person(plan: Plan, person: Listed, booth: AtBooth, wishes: Wishes) -> None:
    person_id = person["id"]
    stored = booth.people.get(person_id)
    old = _fields_of(stored)
    name = person.get("name", str(old["name"]))
    if person_id in booth.damaged:
        raise BoothError(DAMAGED, "Their record at the booth is damaged. Restore a backup, or erase them.")
    erased = not stored and person_id in booth.erased
    # They may also be listed without the zeros that their ID began with.
    padded = (person_id.zfill(length) for length in range(len(person_id), LONGEST_ID + 1))
    gone = not stored and booth.erased and any(one in booth.erased for one in padded)
    if gone and not wishes.add_erased and person_id not in wishes.enable:
        plan.kept_erased.append({"id": person_id, "name": name})
        return
    fields = {key: value for key, value in person.items() if key in FIELDS and value != old[key]}
    if stored and "name" in fields and name == tidy(str(old["name"])):
        del fields["name"]  # the same letters, stored another way
    if not old["enabled"] and person_id in wishes.enable:
        fields["enabled"] = True
    elif fields.get("enabled") and not wishes.enable_all:
        del fields["enabled"]
        plan.kept_disabled.append({"id": person_id, "name": name})
    if stored and ("valid_from" in fields or "valid_until" in fields):
        check_validity(*(str(fields.get(day, old[day])) for day in ("valid_from", "valid_until")))
    changes = {key: [old[key], new] for key, new in fields.items()}
    if cards := _card_change(plan, person, name, booth):
        fields["cards"] = changes["cards"] = cards
    has_pin = bool(old.get("has_pin"))
    if "pin" in person:  # it cannot be compared with a hash, so it counts as a change
        fields["pin"] = person["pin"]
    elif wishes.new_pins and not has_pin and fields.get("enabled", old["enabled"]):
        fields["pin"] = pin = generate_pin(os.urandom, person_id)
        plan.new_pins.append((person_id, name, pin))
    if "pin" in fields:
        changes["pin"] = ["set" if has_pin else "", "new"]
    action: Literal["add", "change", "same"] = "add" if not stored else "change" if fields else "same"
    plan.changes.append({"id": person_id, "name": name, "action": action, "changes": changes})
    if action != "same":
        was = stored.was if stored else ERASED if erased else NOBODY
        plan.rows.append(cast(Row, {"id": person_id, **fields, "was": was}))


def _card_change(plan: Plan, person: Listed, name: str, booth: AtBooth) -> list[object]:
    """Old and new, or nothing. A row that is out of date must not take away a lost card's replacement."""
    held = sorted(booth.held_cards.get(person["id"], []))
    wanted = person.get("cards", held)
    for number in wanted:
        if number not in held and (card := booth.cards.get(number)):
            why = f"belongs to ID {card['ids'][0]}" if card["state"] == HELD else state_text(card["state"])
            plan.kept_cards.append({"id": person["id"], "name": f"{name} [{number}: {why}]".strip()})
            return []
    return [] if wanted == held else [held, wanted]


def _problem(staff: StaffList, person_id: str, code: str, message: str) -> Problem:
    return Problem(code, on_lines([staff.lines[person_id]], f"ID {person_id}: {message}"))


def _unknown_rules(staff: StaffList, booth: AtBooth) -> list[Problem]:
    schedules, groups = set(), set()
    for person in staff.people:
        old = _fields_of(booth.people.get(person["id"]))
        if person.get("schedule") and old["schedule"] != person["schedule"]:
            schedules.add(person["schedule"])
        groups.update(set(person.get("groups", ())).difference(cast(list[str], old["groups"])))
    lacking = {"schedules": schedules - set(booth.schedules), "groups": groups - set(booth.groups)}
    return [
        Problem(
            NOT_FOUND,
            f"The file names {kind} that the booth lacks: {some_of(sorted(names), most=200)}. "
            "Make them first, or ignore that column.",
        )
        for kind, names in lacking.items()
        if names
    ]


def _lost_zeros(staff: StaffList, booth: AtBooth) -> list[Problem]:
    """A spreadsheet turns 0042 into 42. The row would miss its person, and give a leaver a second ID."""
    absent = {int(id): _named(old) for id, old in booth.people.items() if id not in staff.lines}
    return [
        Problem(
            INVALID,
            f"On line {line}: The file has ID {id} where the booth has {who(absent[int(id)])}: a spreadsheet "
            "may have dropped the zeros. Export to xlsx and edit that, or list both if they are two people.",
        )
        for id, line in staff.lines.items()
        if id not in booth.people and int(id) in absent
    ]
