"""`voicebooth groups`: who may use which doors, and when."""

from typing import TYPE_CHECKING, Any

import click

from voicebooth_host.cli.connection import call, connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import report, report_change, say, table, warn

if TYPE_CHECKING:
    from voicebooth_host.client import Client


command = topic(
    "Say who may use which doors, and when.\n\n"
    "A lone booth needs no groups: a person may use the booth where they were added. Once they have joined "
    "a group, they may use only the doors granted to their groups. Other booths learn of changes at the "
    "next `voicebooth sync`.",
    "list",
    "groups grant staff front lab --schedule office",
    "groups join staff 0042 1007",
    "groups revoke staff lab",
)


def _show(result: dict[str, Any]) -> None:
    rows = [
        (group["name"], door, schedule or ("any time" if group["doors"] else ""))
        for group in result["groups"]
        for door, schedule in sorted(group["doors"].items()) or [("(none)", "")]
    ]
    report_change(result, table(["Group", "Door", "When"], rows, empty="No groups yet."))
    if result["door"]:
        say(f"This booth's door is {result['door']}.")


@command.command("list")
@booth_options
def list_groups() -> None:
    """Show each group's doors."""
    _show(call("groups.list"))


@command.command(epilog=examples("groups grant staff", "groups grant cleaners front lab --schedule evenings"))
@click.argument("group")
@click.argument("doors", metavar="[DOOR]...", nargs=-1)
@click.option("--schedule", default="", metavar="NAME", help="Only during this schedule.")
@booth_options
def grant(group: str, doors: tuple[str, ...], schedule: str) -> None:
    """Let a group use these doors, or this booth's. A new name makes a group.

    A door is called what its booth was called when it was first given a group or synced.
    """
    from voicebooth.rules.person import check_label

    with connect() as client:
        here = client.call("groups.list")["door"] or client.call("groups.name_door", door=client.name)["door"]
        known = {here} | {booth.name.lower() for booth in client.home.booths()}
        granted = [check_label(door) for door in doors] or [here]
        result = client.call("groups.grant", name=group, door=granted, schedule=schedule)
    for door in granted:
        if door.lower() not in known:
            warn(f"This laptop knows no booth called {door}.")
    _show(result)


@command.command(epilog=examples("groups revoke staff lab"))
@click.argument("group")
@click.argument("doors", metavar="DOOR...", nargs=-1, required=True)
@booth_options
def revoke(group: str, doors: tuple[str, ...]) -> None:
    """Take doors from a group."""
    _show(call("groups.revoke", name=group, door=doors))


@command.command(epilog=examples("groups remove contractors"))
@click.argument("group")
@booth_options
def remove(group: str) -> None:
    """Remove a group that has no members."""
    _show(call("groups.remove", name=group))


@command.command(epilog=examples("groups door front"))
@click.argument("name")
@booth_options
def door(name: str) -> None:
    """Rename this booth's door. It then admits the groups that are granted the new name."""
    _show(call("groups.name_door", door=name))


@command.command(epilog=examples("groups join staff 0042 1007", "groups join staff --everyone"))
@click.argument("group")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--everyone", is_flag=True, help="All the people at this booth.")
@booth_options
def join(group: str, ids: tuple[str, ...], everyone: bool) -> None:
    """Put people in a group."""
    if bool(ids) == everyone:
        raise click.UsageError("Give some IDs, or --everyone.")
    with connect() as client:
        _set_membership(client, group, ids, member=True)


@command.command(epilog=examples("groups leave staff 0042"))
@click.argument("group")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@booth_options
def leave(group: str, ids: tuple[str, ...]) -> None:
    """Take people out of a group."""
    with connect() as client:
        _set_membership(client, group, ids, member=False)


def _set_membership(client: "Client", group: str, ids: tuple[str, ...], member: bool) -> None:
    """For these people, or everyone: all or nothing."""
    from voicebooth.rules.person import check_label
    from voicebooth_host.admin.people.importing import import_people
    from voicebooth_host.admin.people.listing import everyone

    group = check_label(group)
    people = [client.call("people.get", id=one) for one in dict.fromkeys(ids)] or list(everyone(client))
    rows = [
        {"id": person["id"], "groups": sorted({*person["groups"], group} - (set() if member else {group}))}
        for person in people
    ]
    result = import_people(client, rows)
    report(result, f"{result['changed']:,} of {len(rows):,} {'joined' if member else 'left'} {group}.")
    listing = client.call("groups.list")
    admitted = {one["name"] for one in listing["groups"] if listing["door"] in one["doors"]}
    grouped = [row for row, person in zip(rows, people) if row["groups"] or person["groups"]]
    if shut_out := [row["id"] for row in grouped if not admitted.intersection(row["groups"])]:
        warn(f"No group of {len(shut_out):,} of them (such as {shut_out[0]}) may use this door.")
