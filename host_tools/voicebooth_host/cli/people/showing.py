"""Looking people up."""

from collections.abc import Sequence

import click

from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.access import (
    access_lines,
    code_text,
    conflict_warnings,
    pass_text,
    why_refused,
)
from voicebooth_host.admin.people.cards import state_text
from voicebooth_host.admin.people.listing import damage_warnings, everyone
from voicebooth_host.admin.people.states import FILTERS, wording
from voicebooth_host.cli.connection import connect, connect_for
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import details, progress, report, report_outcome, table, warn
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.client.operations import Booth, clock, status
from voicebooth_host.client.operations.people import Summary, get
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import as_text, people_count

_QUICKLY_READ = 500  # people


def _read_people(client: Booth, search: str, states: Sequence[str]) -> list[Summary]:
    damaged: list[str] = []
    people = []
    total = 0 if search or states else status.get(client)["people"]
    with progress("Reading", wanted=total > _QUICKLY_READ) as show_progress:
        for person in everyone(client, search, damaged, states):
            people.append(person)
            if len(people) % 100 == 0:
                show_progress(len(people), total)
        show_progress(total, total)
    for warning in damage_warnings(damaged):
        warn(warning)
    return people


@click.command("list", epilog=examples("people list", "people list zoë", "people list --state not-enrolled"))
@click.argument("search", nargs=-1)
@click.option(
    "--state",
    type=click.Choice(FILTERS, case_sensitive=False),
    metavar="STATE",
    help=f"Only those who are: {', '.join(FILTERS)}.",
)
@booth_options
def list_people(search: tuple[str, ...], state: str | None) -> None:
    """List everyone, or search by name, ID or group."""
    with connect() as client:
        people = _read_people(client, " ".join(search), FILTERS[state].states if state else ())
    columns = {
        "ID": [person["id"] for person in people],
        "Name": [person["name"] for person in people],
        "State": [wording(person["state"])["label"] for person in people],
        "Until": [person["valid_until"] for person in people],
        "Schedule": [person["schedule"] for person in people],
        "Groups": [as_text(person["groups"]) for person in people],
        "Last entry": [person["last_entry"] for person in people],
    }
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    empty = "Nobody matches." if search or state else "Nobody yet. Add someone with `voicebooth people add`."
    lines = [*table(list(used), zip(*used.values()), empty)]
    report(people, lines + [people_count(len(people))] * bool(people))


@click.command(epilog=examples("people show 0042"))
@id_argument
@booth_options
def show(person_id: str) -> None:
    """Show one person, and whether they may enter now."""
    with connect_for(person_id) as client:
        person = get(client, person_id)
        doors = access_lines(client, person)
        time = SiteTime(clock.get(client))
    voice = f"enrolled {time.text(person['enrolled_at'])}".strip() + ", adapted since" * person["adapted"]
    missing = (
        "enrolled at another booth: run `voicebooth sync`" if person["enrolled_elsewhere"] else "not enrolled"
    )
    facts = {
        "ID": person["id"],
        "Name": person["name"],
        "State": wording(person["state"])["label"],
        "Refused now": why_refused(person),
        "PIN": ("set" if person["has_pin"] else "none") + ", with a duress PIN" * person["has_duress_pin"],
        "Cards": [f"{card['card']} ({state_text(card['state'])})" for card in person.get("cards", [])],
        "Voice": voice if person["enrolled"] else missing,
        "Enrollment code": code_text(person, time),
        "Consent": person["consent"],
        "Retention": "the voiceprint will be erased unless they enter" * person["retention_notice"],
        "First day": person["valid_from"],
        "Last day": person["valid_until"],
        "Doors and hours": doors,
        "Groups": as_text(person["groups"]),
        "Extra door time": "yes" * person["extra_time"],
        "Pass": pass_text(person, time),
        "Last entry": person["last_entry"],
    }
    report_outcome(Outcome(person, conflict_warnings(person)), details(facts))


@click.command("review", epilog=examples("people review"))
@booth_options
def review_people() -> None:
    """List who is shut out, who should enroll again, and unused voiceprints."""
    from voicebooth_host.admin.people import review  # no other command waits for its imports

    with connect() as client:
        outcome = review.review(client)
    found = outcome.result
    rows = [(one["id"], one["name"], wording(one["state"])["reason"]) for one in found["shut_out"]]
    advice = review.voice_advice(found["enroll_again"], found["notices"])
    rows += [(one["id"], one["name"], f"{one['label']}. {one['text']}") for one in advice]
    report_outcome(
        outcome, table(["ID", "Name", "Why"], rows, "" if outcome.warnings else "Nobody needs attention.")
    )
