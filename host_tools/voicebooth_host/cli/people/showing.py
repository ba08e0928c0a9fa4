"""Looking people up."""

from typing import TYPE_CHECKING, Any

import click

from voicebooth.events import REASONS
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples
from voicebooth_host.cli.output import details, progress, report, table, warn
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import as_text, counted, people_count, some_of, standing

if TYPE_CHECKING:
    from voicebooth_host.client import Client

_QUICKLY_READ = 500  # people


def read_people(client: "Client", search: str = "") -> list[dict[str, Any]]:
    damaged: list[str] = []
    people = []
    total = 0 if search else client.call("status")["people"]
    with progress("Reading", wanted=total > _QUICKLY_READ) as show_progress:
        for person in everyone(client, search, damaged):
            people.append(person)
            if len(people) % 100 == 0:
                show_progress(len(people), total)
        show_progress(total, total)
    if damaged:
        warn(f"These records are damaged, and left out: {some_of(damaged)}. Restore a backup.")
    return people


@click.command("list", epilog=examples("people list", "people list zoë", "people list cleaners --json"))
@click.argument("search", nargs=-1)
@booth_options
def list_people(search: tuple[str, ...]) -> None:
    """List everyone, or search by name, ID or group."""
    with connect() as client:
        time = SiteTime(client.call("clock.get"))
        people = read_people(client, " ".join(search))
    columns = {
        "ID": [person["id"] for person in people],
        "Name": [person["name"] for person in people],
        "State": [standing(person, time.now, time.today) for person in people],
        "Until": [person["valid_until"] for person in people],
        "Schedule": [person["schedule"] for person in people],
        "Groups": [as_text(person["groups"]) for person in people],
        "Last entry": [person["last_entry"] for person in people],
    }
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    empty = "Nobody matches." if search else "Nobody yet. Add someone with `voicebooth people add`."
    lines = [*table(list(used), zip(*used.values()), empty)]
    report(people, lines + [people_count(len(people))] * bool(people))


@click.command(epilog=examples("people show 0042"))
@id_argument
@booth_options
def show(person_id: str) -> None:
    """Show one person, and whether they may enter now."""
    with connect() as client:
        person = client.call("people.get", id=person_id)
        time = SiteTime(client.call("clock.get"))
    voice = f"enrolled {time.text(person['enrolled_at'])}".strip() + ", adapted since" * person["adapted"]
    missing = (
        "enrolled at another booth: run `voicebooth sync`" if person["enrolled_elsewhere"] else "not enrolled"
    )
    facts = {
        "ID": person["id"],
        "Name": person["name"],
        "State": standing(person, time.now, time.today),
        "Refused now": REASONS.get(person["refusal"], person["refusal"]),
        "PIN": ("set" if person["has_pin"] else "none") + ", with a duress PIN" * person["has_duress_pin"],
        "Voice": voice if person["enrolled"] else missing,
        "Consent": person["consent"],
        "Retention": "the voiceprint will be erased unless they enter" * person["retention_notice"],
        "First day": person["valid_from"],
        "Last day": person["valid_until"],
        "Schedule": person["schedule"] or "any time",
        "Groups": as_text(person["groups"]),
        "Extra door time": "yes" * person["extra_time"],
        "Pass until": time.text(person["pass_until"]) * (person["pass_until"] > time.now),
        "Last entry": person["last_entry"],
    }
    report(person, details(facts))


@click.command(epilog=examples("people review"))
@booth_options
def review() -> None:
    """List who should enroll again, and unused voiceprints."""
    from voicebooth_host.admin.people.review import struggling

    with connect() as client:
        found = {"enroll_again": struggling(client), "notices": client.call("retention.list")["notices"]}
    rows = [
        (person["id"], person["name"], f"Enroll again. {person['advice']}")
        for person in found["enroll_again"]
    ]
    rows += [
        (
            notice["id"],
            notice["name"],
            f"Their unused voiceprint is erased in {counted(notice['days_left'], 'day')}.",
        )
        for notice in found["notices"]
    ]
    report(found, table(["ID", "Name", "Why"], rows, "Nobody needs attention."))
